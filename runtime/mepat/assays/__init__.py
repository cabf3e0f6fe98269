"""Each test's computation: arrays in, values out."""
