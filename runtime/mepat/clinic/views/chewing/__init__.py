"""How the chewing test's results are worded and drawn."""
