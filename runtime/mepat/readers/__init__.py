"""Bytes to arrays: images, audio, signals, annotations and sheets."""
