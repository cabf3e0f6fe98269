"""A case is one job for the engine: a row of a sheet, or files named on the command line."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from mepat_protocol.errors import WrongCall

Purpose = Literal["run", "measure", "calibrate"]
ALWAYS: tuple[Purpose, ...] = ("run", "measure", "calibrate")


@dataclass(frozen=True)
class Column:
    """A column of a test's sheets. An option of the same name fills it where it is empty."""

    name: str
    kind: Literal["file", "number", "text"]
    needed_to: tuple[Purpose, ...] = ()
    unique: bool = False  # a file that may stand in one row only
    is_input: bool = True  # a file that the result lists in `inputs`
    carried: bool = False  # copied from a case to its results, refused ones too
    low: float = 0
    high: float = 1e9
    whole: bool = False

    def checked(self, number: float) -> float:
        """`number`, or ValueError with the cause."""
        if not self.low <= number <= self.high or (self.whole and number != int(number)):
            kind = "a whole number" if self.whole else "a number"
            raise ValueError(f"{number:g} is not {kind} from {self.low:g} to {self.high:g}")
        return int(number) if self.whole else number


EVERY_SHEET = (
    Column("subject", "text", ("calibrate",), carried=True),
    Column("visit", "text", carried=True),
    Column("generated", "number", high=1, whole=True),  # 1 marks a bundle made from this row
)


@dataclass(frozen=True)
class Case:
    """`values` holds columns and options by name: files as Path, numbers as float."""

    inputs: tuple[str, ...]
    values: Mapping[str, Any]
    problem: str | None = None  # why the case is refused without being read

    @classmethod
    def of(
        cls, columns: Sequence[Column], values: Mapping[str, Any], problem: str | None = None
    ) -> "Case":
        files = [column for column in columns if column.kind == "file" and column.name in values]
        inputs = tuple(os.fspath(values[column.name]) for column in files if column.is_input)
        paths = {column.name: Path(values[column.name]) for column in files}
        return cls(inputs, {**values, **paths}, problem)

    def __getitem__(self, name: str) -> Any:
        return self.values[name]

    def get(self, name: str, default: Any = None) -> Any:
        return self.values.get(name, default)

    @property
    def files(self) -> list[Path]:
        return [value for value in self.values.values() if isinstance(value, Path)]

    @property
    def stem(self) -> str:
        """What the case's side files are named after."""
        return Path(self.inputs[0]).stem


def expand_folders(inputs: Iterable[str], suffixes: Collection[str]) -> Iterator[str]:
    """Each file as given, and in each folder's place its files, with 2 before 10."""
    for given in inputs:
        if not Path(given).is_dir():
            yield given
            continue
        found = [
            path
            for path in Path(given).rglob("*")
            if path.suffix.lower() in suffixes
            and not any(part.startswith(".") for part in path.relative_to(given).parts)
            and not path.name.startswith("~$")
            and ".overlay" not in path.name  # mepat's own drawing on a scan
            and not path.is_dir()
        ]
        if not found:
            kinds = ", ".join(sorted(suffixes))
            raise WrongCall(f"{given}: the folder holds no file of this test ({kinds}).")
        yield from sorted(map(str, found), key=natural_order)


def natural_order(text: str) -> list[str | int]:
    parts = re.split(r"([0-9]+)", text.lower())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)] + [0, text]
