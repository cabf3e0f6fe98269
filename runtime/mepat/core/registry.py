"""Finding a test's parts by its name: in mepat's own folders, or through an entry point."""

import functools
import importlib
import pkgutil
from typing import Any, Literal

from mepat_protocol.errors import WrongCall

ENTRY_POINTS = "mepat.tests"  # NAME = "package"

Part = Literal[
    "assay", "glossary", "pipeline", "view", "outcomes", "calibration", "calibration_options"
]

# Where a built-in test keeps each part. Any other test keeps it in PACKAGE.PART.
_BUILT_IN: dict[Part, str] = {
    "assay": "mepat.assays.{}",
    "glossary": "mepat.assays.{}.glossary",
    "pipeline": "mepat.assays.{}.pipeline",
    "view": "mepat.clinic.views.{}.view",
    "outcomes": "mepat.clinic.views.{}.outcomes",
    "calibration": "mepat_calibrations.{}.calibration",
    "calibration_options": "mepat_calibrations.{}.calibration_options",
}


@functools.cache
def built_in_tests() -> tuple[str, ...]:
    """The names of the tests that come with mepat."""
    folders = importlib.import_module("mepat.assays").__path__
    return tuple(each.name for each in pkgutil.iter_modules(folders) if each.ispkg)


def installed_tests() -> tuple[str, ...]:
    """The names of all tests, other packages' too. Those are slow to find, so ask only at need."""
    return tuple(dict.fromkeys([*built_in_tests(), *_other_packages()]))


def is_test(name: str) -> bool:
    """Whether a test of this name is installed."""
    return name in built_in_tests() or name in _other_packages()


def part_of(test: str, part: Part) -> Any:
    """One part of a test, importing no other: PIPELINE in its pipeline module, and so on.

    The "assay" stands in the test's package itself, under the test's name in capitals.
    """
    if not is_test(test):
        known = ", ".join(installed_tests())
        raise WrongCall(f"There is no test '{test}'.", f"Choose one of: {known}.")
    if test in built_in_tests():
        module = _BUILT_IN[part].format(test)
    else:
        module = _other_packages()[test] + ("" if part == "assay" else f".{part}")
    return getattr(importlib.import_module(module), (test if part == "assay" else part).upper())


@functools.cache
def _other_packages() -> dict[str, str]:
    from importlib.metadata import entry_points

    return {entry.name: entry.module for entry in entry_points(group=ENTRY_POINTS)}
