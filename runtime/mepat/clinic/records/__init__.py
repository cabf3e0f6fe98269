"""A clinic's records: patients, dated visits, results and corrections, in one folder."""
