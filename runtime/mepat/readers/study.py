"""study.toml: what only the lab knows, and how its files are to be read."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mepat.readers.tables import read_text
from mepat_protocol.errors import Refusal

SECTIONS = (
    "about",
    "food_or_sensor",
    "procedure",
    "acquisition",
    "population",
    "operator",
    "inputs",
    "labels",
)


@dataclass(frozen=True)
class Study:
    """The file's sections, without the entries that were left empty."""

    sections: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    path: Path | None = None

    def __getitem__(self, section: str) -> Mapping[str, Any]:
        return self.sections.get(section, {})

    @property
    def options(self) -> dict[str, Any]:
        """Defaults for the options of a call, such as `dpi`, `column` and `labels`."""
        return {**self["inputs"], **({"labels": dict(self["labels"])} if self["labels"] else {})}


def read_study(path: str | os.PathLike[str] | None) -> Study:
    """The study in a TOML file, or an empty one for None."""
    if path is None:
        return Study()
    path = Path(path)
    import tomllib

    try:
        sections = tomllib.loads(read_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        remedy = 'Put text in straight double quotes, as in title = "My study".'
        raise Refusal(f"{path}: {error}.", remedy, code="bad-study") from error
    for name, section in sections.items():
        if name not in SECTIONS or not isinstance(section, dict):
            known = ", ".join(f"[{each}]" for each in SECTIONS)
            raise Refusal(
                f"{path}: '{name}' is not a section.",
                f"Put entries under one of {known}.",
                code="bad-study",
            )
    filled = {
        name: {key: value for key, value in section.items() if value not in ("", [])}
        for name, section in sections.items()
    }
    return Study(filled, path)
