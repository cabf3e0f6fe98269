"""What every test validates with: one dataset, one cross-validation, baselines and metrics."""
