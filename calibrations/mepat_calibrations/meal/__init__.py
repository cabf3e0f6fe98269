"""Calibration of the meal test."""
