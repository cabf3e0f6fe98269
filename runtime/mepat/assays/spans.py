"""Events as results list them, turned into arrays."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np


def spans_of(events: Iterable[Mapping[str, Any]]) -> np.ndarray:
    """A row of (start, end) for each event, in seconds."""
    return np.array([(each["start"], each["end"]) for each in events], float).reshape(-1, 2)
