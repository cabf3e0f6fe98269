"""How the gum test's results are worded and drawn."""
