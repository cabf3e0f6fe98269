"""A test's options, declared once for Python's keywords, flags, sheet columns and page fields."""

import dataclasses
import datetime
import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Protocol

from mepat.core.cases import PURPOSES, Column, Kind, Purpose
from mepat.core.sources import InMemory
from mepat_protocol.errors import as_flag


class _Array(Protocol):  # a NumPy array or a DataFrame
    def __array__(self) -> Any: ...


class _Image(Protocol):  # a PIL image
    @property
    def __array_interface__(self) -> Any: ...


AnyPath = str | os.PathLike[str]
Input = AnyPath | _Array | _Image | tuple[_Array, float] | InMemory  # the pair: samples and Hz
RUNNING: tuple[Purpose, ...] = ("run", "measure")


@dataclass(frozen=True)
class Option(Column):
    """A keyword of the Python API. With `help` it is a flag too, and with `label` a page field."""

    help: str = ""
    flags: tuple[str, ...] = ()  # in place of --NAME
    metavar: str | None = None
    flag_of: tuple[Purpose, ...] = PURPOSES  # the commands that have the flag
    # With a sheet it is a column, or holds for all rows, or makes no sense.
    in_sheet: Literal["column", "all", "never"] = "column"
    label: str = ""
    hint: str = ""
    chosen: bool = False  # on the page it is picked from a refusal's `choices`, and never typed
    meanings: tuple[str, ...] = ()  # of pairs: what each of those choices may stand for
    unmapped: str | None = None  # of pairs: the result's key that lists further ones to ask about

    @property
    def spellings(self) -> tuple[str, ...]:
        """Its flags on the command line."""
        return self.flags or (as_flag(self.name),)


def option(kind: Kind, help: str = "", **details: Any) -> Any:
    """A field of a dataclass of options. `details` are further fields of Option."""
    return field(default=None, metadata={"option": Option("", kind, help=help, **details)})


def options_of(declaration: Any) -> tuple[Option, ...]:
    """The options that a dataclass declares with `option`."""
    fields = (each for each in dataclasses.fields(declaration) if each.metadata)
    return tuple(replace(each.metadata["option"], name=each.name) for each in fields)


@dataclass(kw_only=True)
class Options:
    """The keywords of `run`, `measure` and `report` that every test has. A test adds its own."""

    sheet: Input | None = None  # lists the inputs, in their place
    study: AnyPath | None = None  # a study.toml, with defaults for the test's options
    subject: str | None = None
    visit: str | None = None
    date: str | datetime.date | None = None  # of the test; by default, from a recording's clock
    features: bool = False  # add each unit's features to a result
    side_files: Sequence[str] = ()  # the kinds, such as "pictures", to put in `Result.files`
    jobs: int | None = None  # workers; by default, all cores once a batch is long enough


@dataclass(kw_only=True)
class SignalOptions(Options):
    """The options of any test that reads a sensor's signal, and annotations of it."""

    annotations: Input | None = option(
        "file", "The recording's annotations.", unique=True, flag_of=RUNNING
    )
    column: str | None = option("text", "The sensor's column.", label="Sensor column", chosen=True)
    rate: float | None = option(
        "number",
        "Samples a second, where there is no time column.",
        low=0.001,
        high=1e6,
        label="Sampling rate (Hz)",
        hint="Only where a file has no time column",
    )
    timezone: str | None = option(
        "text",
        "The time zone of the days, such as America/Chicago.",
        metavar="ZONE",
        label="Time zone",
        hint="For times since 1970 or a night when the clocks change, such as Europe/Madrid",
    )
    labels: dict[str, str] | None = option(
        "pairs",
        "Read a label of the annotations as bite, chew or swallow, such as Kauen=chew.",
        flags=("--label", "--labels"),
        metavar="OWN=KIND",
        in_sheet="all",
        label="Your own labels",
        chosen=True,
        meanings=("bite", "chew", "swallow", "ignore"),
        unmapped="unknown_labels",
    )
