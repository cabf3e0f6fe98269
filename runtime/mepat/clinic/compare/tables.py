"""A comparison as tables for other programs: long, with each change, and wide, with each person."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from mepat.clinic.compare.changes import first_date
from mepat.clinic.compare.figures import StudyFigures
from mepat.clinic.compare.visits import ENTRY
from mepat.clinic.result_files import Row
from mepat.core.results import without_clashes

LONGEST_NAME = 60  # bytes; SPSS takes 64, and a number may be added
_SPSS_WORDS = {"all", "and", "by", "eq", "ge", "gt", "le", "lt", "ne", "not", "or", "to", "with"}


def patient_rows(comparison: StudyFigures) -> Iterator[dict[str, Any]]:
    """A row for each quantity, person and later visit, with the sheet's columns at that visit."""
    for name, each in comparison.quantities.items():
        for change in each.patients:
            visits = comparison.sorted_results.everyone[change["subject"]]
            own = _own_cells(visits[change["from"]]) | _own_cells(visits[change["to"]])
            row = {"quantity": name, **change, "test": comparison.test, **_identity(comparison)}
            arm = _arm(comparison, change["subject"])
            yield row | without_clashes(arm | own, row)


def wide_rows(comparison: StudyFigures) -> list[dict[str, Any]]:
    """A row for each person, those left out too, under names that SPSS and R take as they are.

    A sheet's column that varies within anyone gets a column for each visit.
    """
    results = comparison.sorted_results
    cells = {
        person: {visit: _own_cells(rows) for visit, rows in visits.items()}
        for person, visits in results.everyone.items()
    }
    names = dict.fromkeys(name for own in cells.values() for at in own.values() for name in at)
    varying = {
        name
        for own in cells.values()
        for name in names
        if len({at[name] for at in own.values() if name in at}) > 1
    }
    rows = []
    for person, own in cells.items():
        fixed = {n: next((at[n] for at in own.values() if n in at), None) for n in names}
        fixed = _arm(comparison, person) | {n: v for n, v in fixed.items() if n not in varying}
        row: list[tuple[str, Any]] = [("subject", person), *fixed.items()]
        for name, each in comparison.quantities.items():
            row += [(f"{name}_{v}", each.values.get(v, {}).get(person)) for v in results.order]
        for visit in results.order:
            row.append((f"date_{visit}", first_date(results.everyone[person].get(visit, []))))
            row += [(f"{n}_{visit}", own.get(visit, {}).get(n)) for n in names if n in varying]
        rows.append([*row, *_identity(comparison).items()])
    header = _variable_names([name for name, _ in rows[0]])
    return [dict(zip(header, (cell for _, cell in row), strict=True)) for row in rows]


def _identity(comparison: StudyFigures) -> dict[str, str]:
    return {"bundle": " + ".join(comparison.bundles), "marks": " + ".join(comparison.marks)}


def _arm(comparison: StudyFigures, person: str) -> dict[str, Any]:
    """The arm and covariates, for columns that were added to the results' table by hand."""
    if not (design := comparison.design):
        return {}
    known = {design.group: design.arm_of, **design.covariates}
    return {name: own.get(person) for name, own in known.items() if name in design.added}


def _own_cells(rows: Sequence[Row]) -> dict[str, str]:
    """The sheet's own columns at one visit. Where its results differ, each value is given."""
    cells: dict[str, dict[str, None]] = {}
    for row in rows:
        for name, text in row[ENTRY].own_columns.items():
            cells.setdefault(name, {})[text] = None
    return {name: " + ".join(texts) for name, texts in cells.items()}


def _variable_names(headings: Sequence[str]) -> list[str]:
    names: dict[str, str] = {}
    for heading in headings:
        stem = re.sub(r"\W+", "_", heading).strip("_")
        if not stem[:1].isalpha() or stem.lower() in _SPSS_WORDS:
            stem = f"x_{stem}"
        name = stem = stem.encode()[:LONGEST_NAME].decode(errors="ignore")
        while name.lower() in names:
            name = f"{stem}_{len(names) + 1}" if name == stem else f"{name}x"
        names[name.lower()] = name
    return list(names.values())
