"""Fitted models as ONNX stages, and stages as a bundle."""
