"""How the meal test's results are worded and drawn."""
