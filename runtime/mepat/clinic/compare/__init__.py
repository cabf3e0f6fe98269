"""Before and after: one patient's change, and a study's statistics."""
