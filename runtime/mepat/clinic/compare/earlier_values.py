"""Bland and Altman's comparison of results with a column of the user's earlier values."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from scipy.stats import linregress

from mepat.clinic.compare.limits_of_agreement import Agreement, independent_limits, repeated_limits
from mepat.clinic.result_files import MISSING, Entry
from mepat.core.files import check_free, write_file
from mepat.core.options import AnyPath
from mepat.documents.sections import Picture, Section, Table, check_html_name, page
from mepat.readers.tables import column_key, parse_number
from mepat_protocol.errors import Refusal, WrongCall

FEWEST_PAIRS = 3
ADVISED_PAIRS = 30
TITLE = "Against earlier values"
NO_EQUIVALENCE = (
    "This does not show that the two measure the same thing. Programs differ in formula and "
    "outline, so a cut-off from one does not carry over to the other."
)


@dataclass(frozen=True)
class BlandAltman:
    """How `quantity` differs from the column `against`: mepat's value less the earlier one."""

    quantity: str
    against: str
    limits: Agreement
    people: int | None  # where some have several pairs
    trend_p: float | None  # of the differences against the means
    left_out: Sequence[str]  # each with its reason
    values: np.ndarray = field(repr=False)  # mepat's and the earlier ones, as 2 × pairs

    def as_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        own = {k: v for k, v in vars(self).items() if k not in ("limits", "values")}
        return own | {"pairs": self.values.shape[1]} | asdict(self.limits)

    def sections(self, pictures: Sequence[Picture] = ()) -> list[Section]:
        """The comparison in words and a table."""
        limits, pairs = self.limits, self.values.shape[1]
        text = [
            f"In {pairs} specimens, mepat’s {self._name} was {abs(limits.bias.value):.3g} "
            f"{'lower' if limits.bias.value < 0 else 'higher'} than “{self.against}” on average. "
            f"Expect 95% of differences from {limits.lower.value:.3g} to {limits.upper.value:.3g}."
        ]
        if self.people:
            text.append(f"They are of {self.people} people, and the limits allow for that.")
        if self.trend_p is not None and self.trend_p < 0.05:
            text.append(
                f"The difference changes with the size of the value (p = {self.trend_p:.2g}), so "
                "one pair of limits describes it poorly. Check that both are on one scale: a "
                "variance and its root are not."
            )
        if pairs < ADVISED_PAIRS:
            text.append(f"With under {ADVISED_PAIRS} specimens the limits are uncertain.")
        figures = {
            "mean difference (bias)": limits.bias,
            "lower limit of agreement": limits.lower,
            "upper limit of agreement": limits.upper,
        }
        rows = [[name, each.value, each.low, each.high] for name, each in figures.items()]
        table = Table(["mepat less earlier", "value", "95% interval from", "to"], rows)
        found = [Section("Bland–Altman comparison", [*text, NO_EQUIVALENCE], [table], pictures)]
        return found + [Section("Left out", self.left_out)] * bool(self.left_out)

    def save(self, path: AnyPath, *, force: bool = False) -> None:
        """Write the comparison with its plot, as HTML."""
        check_html_name(Path(path))
        check_free(Path(path), force=force)
        write_file(Path(path), page(TITLE, self.sections([self._plot()])))

    @property
    def _name(self) -> str:
        return self.quantity.replace("_", " ")

    def _plot(self) -> Picture:
        from mepat.documents import plots

        figure, axes = plots.new_figure()
        plots.bland_altman(
            axes, *self.values, self.limits.bias, self.limits.lower, self.limits.upper
        )
        axes.set(xlabel="mean of the two values", ylabel="mepat less earlier")
        caption = (
            "Each specimen, with the bias (solid) and the 95% limits of agreement (dashed), each "
            "in the band of its 95% confidence interval."
        )
        return plots.picture(figure, caption)


def bland_altman_of(entries: Sequence[Entry], against: str, quantity: str) -> BlandAltman:
    """The comparison of two columns of `entries`. Refused results and empty cells are listed."""
    renamed = f"sheet_{against}"  # as a sheet's column is, if a result has its name
    columns = (quantity, renamed if any(entry.text(renamed) for entry in entries) else against)
    if column_key(columns[0]) == column_key(columns[1]):
        cause = f"The column '{against}' would be compared with itself."
        raise WrongCall(cause, "Name the column of your earlier values with {against}.")
    for column in columns:
        if not any(entry.text(column) for entry in entries):
            raise Refusal(
                f"No result has a value in the column '{column}'.",
                "List the scans in a sheet with a column of earlier values, measure that sheet, "
                "and name the column with {against}.",
                code="missing-column",
            )
    pairs, subjects, left_out = [], [], []
    for entry in entries:
        if empty := [column for column in columns if entry.text(column).casefold() in MISSING]:
            left_out.append(f"{entry.place}: {entry.text('reason') or f'no {empty[0]}.'}")
        else:
            pairs.append([_number(entry, column) for column in columns])
            subjects.append(entry.text("subject") or entry.place)
    people = len(set(subjects))
    if people < FEWEST_PAIRS:
        cause = f"It takes both values of {FEWEST_PAIRS} people or more, and {people} have them."
        raise Refusal(cause, f"Add specimens; {ADVISED_PAIRS} are advised.", code="too-few-people")
    values = np.array(pairs).T
    differences, means, repeats = values[0] - values[1], values.mean(axis=0), people < len(pairs)
    limits = (
        repeated_limits(differences, np.array(subjects))
        if repeats
        else independent_limits(differences)
    )
    trend_p = _trend_p(means, differences, subjects)
    return BlandAltman(
        quantity, against, limits, people if repeats else None, trend_p, left_out, values
    )


def _trend_p(means: np.ndarray, differences: np.ndarray, subjects: Sequence[str]) -> float | None:
    """The p-value of the differences' slope on the means, with one point for each person."""
    codes = np.unique(subjects, return_inverse=True)[1]
    x, y = (np.bincount(codes, each) / np.bincount(codes) for each in (means, differences))
    return float(linregress(x, y).pvalue) if np.ptp(x) > 0 and np.ptp(y) > 1e-12 else None


def _number(entry: Entry, column: str) -> float:
    try:
        return parse_number(entry.text(column))
    except ValueError as fault:
        raise Refusal(f"{entry.place}, column {column}: {fault}.", code="bad-number") from fault
