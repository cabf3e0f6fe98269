"""What a run gives for one specimen, recording or meal: values, or the reason for none."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Any


@dataclass(frozen=True)
class Result:
    """The test's own values read as attributes or items: `result.tag`, `result["tag"]`."""

    inputs: tuple[str, ...]
    reason: str | None
    values: Mapping[str, Any]
    bundle: str | None = None  # its digest
    marks: tuple[str, ...] = ()
    # Side files by kind and name; a case's first result holds them all.
    files: Mapping[str, Mapping[str, bytes]] = field(default_factory=dict, repr=False)

    @property
    def status(self) -> str:
        return "ok" if self.reason is None else "refused"

    def __getitem__(self, name: str) -> Any:
        return self.as_dict()[name]

    def __getattr__(self, name: str) -> Any:
        try:
            return self.__dict__["values"][name]
        except KeyError:
            raise AttributeError(name) from None

    def as_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        return {
            "inputs": list(self.inputs),
            "status": self.status,
            "reason": self.reason,
            **self.values,
            "bundle": self.bundle,
            "marks": list(self.marks),
        }

    @classmethod
    def from_dict(cls, line: Mapping[str, Any]) -> "Result":
        own = ("inputs", "status", "reason", "bundle", "marks")
        values = {name: value for name, value in line.items() if name not in own}
        marks = tuple(line["marks"])
        return cls(tuple(line["inputs"]), line["reason"], values, line["bundle"], marks)


def without_folders(text: str, paths: Iterable[str]) -> str:
    """`text` with only the file names of `paths` and of a sheet. A folder may name a patient."""
    for path in sorted(paths, key=len, reverse=True):
        name = PureWindowsPath(path).name or path  # it knows both separators
        text = text.replace(path, name).replace(str(Path(path)), name)
    return re.sub(r"(?m)^.*[/\\](?=[^/\\\n]+, row \d)", "", text)


def plain(value: Any) -> Any:
    """`value` in JSON's types. A number that is not finite is absent."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {name: plain(each) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
