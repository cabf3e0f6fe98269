"""The mixing test: how well two colours of gum are mixed after a number of strokes."""
