"""Calibrating the chewing test."""
