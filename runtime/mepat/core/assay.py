"""What a test takes and gives. Declaring it imports no numerical library."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, ParamSpec

from mepat.core.cases import Column
from mepat.core.options import Option, Options, options_of
from mepat.core.registry import part_of
from mepat.core.results import ResultType

Keywords = ParamSpec("Keywords")

PICTURES = Option(
    "pictures", "file", help="Write pictures to this folder.", flags=("--pictures", "--overlays")
)
LABEL_FILES = Option(
    "labels",
    "file",
    help="Write Audacity and ELAN labels to this folder.",
    flags=("--label-files",),
)


@dataclass(frozen=True)
class Assay(Generic[Keywords, ResultType]):
    """A test's name with its types. Give one to `load` or `measure` to have them checked."""

    name: str
    options: Callable[Keywords, Options]  # the dataclass
    result: type[ResultType]
    # A sheet's file columns, each in place of an option of its name. A bare input is the first.
    files: tuple[Column, ...]
    side_files: tuple[Option, ...] = ()  # the kinds that its view can write, each to a folder
    # Its results' lists of events, the main one first, with the keys that every such event has.
    events: Mapping[str, tuple[str, ...]] = field(default_factory=dict, compare=False)

    @cached_property
    def own_options(self) -> tuple[Option, ...]:
        """Its options beyond those of every test."""
        return options_of(self.options)

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        """Its own columns of a sheet."""
        files = {each.name for each in self.files}
        rest = (each for each in self.own_options if each.name not in files)
        return (*self.files, *(each for each in rest if each.in_sheet == "column"))


def assay_of(test: str) -> Assay[..., Any]:
    """The named test's declaration."""
    return part_of(test, "assay")
