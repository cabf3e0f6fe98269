"""Results that the first release stored, which have no `test` key, as today's results."""

from collections.abc import Container

# The keys that tell each test's results apart. They are those of that release, and never change.
# Meal comes before chewing because a meal from a sensor also has `chews`.
TELLING_KEYS = {
    "meal": ("mass", "energy"),
    "swallow": ("swallows", "high_to_low_ratio"),
    "chewing": ("chews", "chewing_seconds", "chewing_rate"),
    "gum": ("efficiency", "efficiency_bound", "stroke_class", "VhH"),
}


def unstated_test(keys: Container[str]) -> str | None:
    """The test of a result with these keys or columns and no `test`; None if it is no result."""
    return next((test for test, own in TELLING_KEYS.items() if any(k in keys for k in own)), None)
