"""Held-out validation that every test shares: folds, metrics and significance."""
