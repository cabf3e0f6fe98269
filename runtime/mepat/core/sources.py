"""Where an input comes from: a file, or an array, image or DataFrame that is already in memory."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True, eq=False)
class InMemory:
    """An input given as data. Results, messages and side files call it by its `name`."""

    data: Any = field(repr=False)
    name: str = "input"
    suffix = ""  # as a Path has

    @property
    def stem(self) -> str:
        """What its side files are named after."""
        return self.name

    def __str__(self) -> str:
        return self.name


Source = Path | InMemory


def is_data(value: object) -> bool:
    """Whether `value` is one input in memory: an array, PIL image, DataFrame or (samples, rate)."""
    if isinstance(value, tuple) and len(value) == 2 and getattr(value[1], "real", None) is not None:
        return is_data(value[0]) and not getattr(value[1], "ndim", 0)
    return isinstance(value, InMemory) or any(
        hasattr(type(value), name) for name in ("__array__", "__array_interface__")
    )


def as_source(value: Any, name: str = "input") -> Source:
    """A path as a Path, and anything else as InMemory under `name`."""
    if isinstance(value, str | os.PathLike):
        return Path(value)
    return value if isinstance(value, InMemory) else InMemory(value, name)
