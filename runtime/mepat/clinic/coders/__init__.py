"""Agreement between two coders of the same recordings, or between a coder and mepat."""
