"""How the swallow test's results are worded and drawn."""
