"""The local page: a thin server over the Python API, and the static files that call it."""
