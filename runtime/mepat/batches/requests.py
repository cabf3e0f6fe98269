"""From what a caller names (files, folders or a sheet, and options) to checked cases."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from mepat.core.cases import EVERY_SHEET, Case, Purpose, expand_folders
from mepat.core.pipeline import Pipeline
from mepat.readers.sheets import read_sheet
from mepat.readers.study import read_study
from mepat.readers.tables import parse_number
from mepat_protocol.errors import WrongCall

AnyPath = str | os.PathLike[str]


def requested_cases(
    pipeline: Pipeline[Any],
    purpose: Purpose,
    inputs: Sequence[AnyPath],
    sheet: AnyPath | None,
    options: Mapping[str, Any],
) -> list[Case]:
    inputs = [path for each in inputs for path in (each if isinstance(each, list) else [each])]
    if bool(inputs) == (sheet is not None):
        raise WrongCall("Give files or folders, or else --sheet FILE, but not both.")
    options = _checked_options(pipeline, options)
    if sheet is not None:
        if options.get("pair"):
            raise WrongCall("--pair is for files. In a sheet, give the second side a column.")
        columns = (*pipeline.columns, *EVERY_SHEET)
        return pipeline.checked_together(read_sheet(Path(sheet), columns, purpose, options))
    paths = list(expand_folders([os.fspath(each) for each in inputs], pipeline.suffixes))
    cases = list(pipeline.cases(paths, options))
    for column in pipeline.columns:
        sound = (case for case in cases if case.problem is None)
        if purpose in column.needed_to and any(case.get(column.name) is None for case in sound):
            raise WrongCall(
                f"The {pipeline.name} test needs --{column.name}, or a sheet with that column."
            )
    return pipeline.checked_together(cases)


def _checked_options(pipeline: Pipeline[Any], given: Mapping[str, Any]) -> dict[str, Any]:
    columns = {column.name: column for column in (*pipeline.columns, *EVERY_SHEET)}
    options = {k: value for k, value in given.items() if value is not None and value is not False}
    study = read_study(options.pop("study", None))
    labels = study.options.get("labels", {}) | options.get("labels", {})
    options = study.options | options | ({"labels": labels} if labels else {})
    for name, value in options.items():
        if name not in columns and name not in (*pipeline.options, "features"):
            raise WrongCall(f"The {pipeline.name} test has no option '{name}'. Leave it out.")
        if name in columns and columns[name].kind == "number":
            try:
                options[name] = columns[name].checked(parse_number(str(value)))
            except ValueError as fault:
                raise WrongCall(f"--{name}: {fault}.") from fault
        elif name in columns and columns[name].kind == "file" and not Path(value).exists():
            raise WrongCall(f"--{name}: there is no {value}. Check the path.")
        elif name in columns and columns[name].kind == "text":
            options[name] = str(value)
    return options
