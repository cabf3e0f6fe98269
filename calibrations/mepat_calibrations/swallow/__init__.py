"""Calibrating the swallow test."""
