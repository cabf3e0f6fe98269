"""Calibrating the gum test: the paper's method, the default one, and a generator."""
