"""From what a caller names (files, folders or a sheet, and options) to checked cases."""

import math
import numbers
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from mepat.core.assay import assay_of
from mepat.core.cases import EVERY_SHEET, TEST_DATE, Case, Column, Default, Purpose, files_in
from mepat.core.options import Input
from mepat.core.pipeline import Pipeline
from mepat.core.sources import InMemory, as_source, is_data
from mepat.readers.days import stated_date, stated_day
from mepat.readers.sheets import read_sheet
from mepat.readers.study import read_study
from mepat.readers.tables import parse_number
from mepat_protocol.errors import WrongCall


def requested_cases(
    pipeline: Pipeline[Any],
    purpose: Purpose,
    inputs: Sequence[Input | Iterable[Input]],
    sheet: Input | None,
    options: Mapping[str, Any],
) -> list[Case]:
    """The cases of one call, or WrongCall if its inputs and options do not fit the test."""
    given = [one for each in inputs for one in _single_inputs(each)]
    if bool(given) == (sheet is not None):
        raise WrongCall(
            "A call takes inputs or a sheet.", "Give files or folders, or else {sheet}."
        )
    options = _checked_options(pipeline.name, options, for_sheet=sheet is not None)
    if sheet is not None:
        for option in assay_of(pipeline.name).own_options:
            if option.in_sheet == "never" and option.name in options:
                raise WrongCall("A sheet has columns for that.", f"Leave out {{{option.name}}}.")
        columns = (*pipeline.columns, *EVERY_SHEET)
        cases = read_sheet(as_source(sheet, "sheet"), columns, purpose, options)
        return pipeline.checked_together(cases)
    cases = _cases_of_inputs(pipeline, given, options)
    for column in pipeline.columns:
        sound = (case for case in cases if case.problem is None)
        if purpose in column.needed_to and any(case.get(column.name) is None for case in sound):
            raise WrongCall(
                f"The {pipeline.name} test has no value for '{column.name}'.",
                f"It needs {{{column.name}}}, or a sheet with that column.",
            )
    return pipeline.checked_together(cases)


def _single_inputs(given: Any) -> list[Input]:
    """One input, or those in a list or another collection."""

    def is_input(value: object) -> bool:
        return isinstance(value, str | os.PathLike) or is_data(value)

    is_column = getattr(given, "ndim", None) == 1 and hasattr(given, "dtype")
    may_be_text = is_column and getattr(given.dtype, "kind", "O") in "OUT"
    if may_be_text and any(isinstance(each, str | os.PathLike) for each in given):
        given = list(given)
    found = [given] if is_input(given) or not isinstance(given, Iterable) else list(given)
    for each in (each for each in found if not is_input(each)):
        remedy = "Give a path, a NumPy array, a PIL image or a DataFrame."
        raise WrongCall(f"An input cannot be of the type {type(each).__name__}.", remedy)
    return found


def _cases_of_inputs(
    pipeline: Pipeline[Any], inputs: Sequence[Input], options: Mapping[str, Any]
) -> list[Case]:
    """The test groups inputs by their names; those in memory then take their names' places."""
    in_memory: dict[Path, InMemory] = {}
    names: list[str] = []
    for number, given in enumerate(inputs, 1):
        source = as_source(given, f"input{number}")
        if isinstance(source, InMemory):
            if in_memory.setdefault(Path(source.name), source) is not source:
                raise WrongCall(f"Two inputs are named {source.name}.", "Give each its own name.")
            names.append(source.name)
        else:
            names += _files(pipeline, str(given)) if source.is_dir() else [str(given)]

    def filled(value: Any) -> Any:
        return in_memory.get(value, value) if isinstance(value, Path) else value

    return [
        replace(case, values={name: filled(value) for name, value in case.values.items()})
        for case in pipeline.cases(names, options)
    ]


def _files(pipeline: Pipeline[Any], folder: str) -> list[str]:
    if found := list(files_in(folder, pipeline.takes)):
        return found
    kinds = ", ".join(sorted(pipeline.suffixes))
    raise WrongCall(f"{folder}: the folder holds no file of this test ({kinds}).")


def _checked_options(test: str, given: Mapping[str, Any], *, for_sheet: bool) -> dict[str, Any]:
    """The call's options over those of its study.toml, each as the test declares it."""
    assay = assay_of(test)
    declared = {each.name: each for each in (*assay.own_options, *assay.files, *EVERY_SHEET)}
    declared["features"] = Column("features", "switch")
    options = {k: value for k, value in given.items() if value is not None and value is not False}
    defaults = read_study(options.pop("study", None)).options
    checked = {}
    for name, value in (defaults | options).items():
        if name not in declared:
            raise WrongCall(f"The {test} test has no option '{name}'.", "Leave it out.")
        if declared[name].kind == "pairs":
            value = defaults.get(name, {}) | value
        if declared[name].kind in ("text", "date") and not _as_typed(value):
            continue  # as an empty cell of a sheet
        checked[name] = checked_value(declared[name], value)
        if isinstance(checked[name], float) and (for_sheet or name not in options):
            checked[name] = Default(checked[name])
    return checked


def checked_value(column: Column, value: Any) -> Any:
    """An option's value as its kind, or WrongCall."""
    if column.kind == "number":
        try:
            return column.checked(parse_number(str(value)))
        except ValueError as fault:
            raise WrongCall(f"{fault}.", f"Correct {{{column.name}}}.") from fault
    if column.kind == "file":
        source = as_source(value, column.name)
        if isinstance(source, Path) and not source.exists():
            raise WrongCall(f"There is no {value}.", f"Check the path of {{{column.name}}}.")
        return value if isinstance(source, Path) else source
    if column.kind == "date":
        try:
            if column is TEST_DATE:
                return stated_date(_as_typed(value))
            stated_day(_as_typed(value))
        except ValueError as fault:
            raise WrongCall(f"{fault}.", f"Correct {{{column.name}}}.") from fault
    return _as_typed(value) if column.kind in ("text", "date") else value


def _as_typed(value: object) -> str:
    """Text as a sheet would hold it: 7.0 is "7", and NaN is empty."""
    if isinstance(value, numbers.Real):
        return "" if math.isnan(value) else str(value).removesuffix(".0")
    return str(value)
