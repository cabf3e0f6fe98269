"""The swallow test: find swallows in a recording, and say what each one sounds like."""
