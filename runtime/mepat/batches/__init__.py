"""Many cases at once: workers, clusters, the journal and result tables."""
