"""A case is one job for the engine: a row of a sheet, or files named on the command line."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from mepat.core.sources import as_source, is_data
from mepat_protocol.errors import Refusal

Purpose = Literal["run", "measure", "calibrate"]
PURPOSES: tuple[Purpose, ...] = ("run", "measure", "calibrate")
Kind = Literal["file", "number", "text", "date", "switch", "pairs"]  # pairs: a dict of texts


@dataclass(frozen=True)
class Column:
    """A column of a test's sheets. An option of the same name fills it where it is empty."""

    name: str
    kind: Kind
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


TEST_DATE = Column("date", "date", carried=True)  # held as YYYY-MM-DD
OWN_COLUMNS = "own_columns"  # in a case's values: the cells of a sheet's other columns, by heading
EVERY_SHEET = (
    Column("subject", "text", ("calibrate",), carried=True),
    Column("visit", "text", carried=True),
    TEST_DATE,
    Column("generated", "number", high=1, whole=True),  # 1 marks a bundle made from this row
)


class Default(float):
    """A number given for a whole sheet or study. It yields to what a file states of itself."""


@dataclass(frozen=True)
class Case:
    """`values` holds columns and options by name: files as Path or InMemory, numbers as float."""

    inputs: tuple[str, ...]
    values: Mapping[str, Any]
    problem: Refusal | None = None  # why the case is refused without being read

    @classmethod
    def of(
        cls, columns: Sequence[Column], values: Mapping[str, Any], problem: Refusal | None = None
    ) -> "Case":
        """The case for `values`, whose `inputs` are the files in the order of `columns`."""
        files = [column for column in columns if column.kind == "file" and column.name in values]
        sources = {column.name: as_source(values[column.name], column.name) for column in files}
        given = [column.name for column in files if column.is_input]
        inputs = tuple(str(sources[k] if is_data(values[k]) else values[k]) for k in given)
        return cls(inputs, {**values, **sources}, problem)

    def __getitem__(self, name: str) -> Any:
        return self.values[name]

    def get(self, name: str, default: Any = None) -> Any:
        """A column's or option's value, if it was given."""
        return self.values.get(name, default)

    @property
    def files(self) -> list[Path]:
        """Every file or folder that the case names."""
        return [value for value in self.values.values() if isinstance(value, Path)]

    @property
    def stem(self) -> str:
        """What the case's side files are named after."""
        return Path(self.inputs[0]).stem


def files_in(folder: str, takes: Callable[[Path], bool]) -> Iterator[str]:
    """The files below `folder` that a test `takes`, in natural order, without hidden ones."""
    found = (
        str(path)
        for path in Path(folder).rglob("*")
        if takes(path)
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
        and not path.name.startswith("~$")  # Office's lock on an open file
        and not path.is_dir()
    )
    yield from sorted(found, key=natural_order)


def natural_order(text: str) -> list[str | int]:
    """A key for sorting that puts scan2 before scan10."""
    parts = re.split(r"([0-9]+)", text.lower())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)] + [0, text]
