"""Results to files: atomic writing, tables and the journal of a batch."""
