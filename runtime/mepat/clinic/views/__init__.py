"""How each test's results are worded and drawn."""
