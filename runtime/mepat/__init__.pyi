from .batches.clusters import cluster
from .batches.tables import Results
from .clinic.api import CalibratedTest, load, measure, validate
from .clinic.coders.agreement import agreement
from .clinic.records.folder import Records
from .clinic.studies import compare, export_fhir, export_methods, export_table, plan
from .clinic.without_bundle import bland_altman, report
from .core.errors import InvalidBundle, MepatError, Refusal, WrongCall
from .core.results import Result
from .core.sources import InMemory
from .sharing.catalogue import publish
from .sharing.differences import diff
from .sharing.fetching import pull
from .sharing.signing import keygen, sign

__all__ = [
    "CalibratedTest",
    "InMemory",
    "InvalidBundle",
    "MepatError",
    "Records",
    "Refusal",
    "Result",
    "Results",
    "WrongCall",
    "agreement",
    "bland_altman",
    "cluster",
    "compare",
    "diff",
    "export_fhir",
    "export_methods",
    "export_table",
    "keygen",
    "load",
    "measure",
    "plan",
    "publish",
    "pull",
    "report",
    "sign",
    "validate",
]
