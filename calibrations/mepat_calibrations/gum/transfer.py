"""When a gum bundle holds for another scanner and gum lot."""

from collections.abc import Iterator
from dataclasses import astuple, replace

from mepat.documents.quoted import quoted
from mepat_calibrations.gum.evaluation import levels
from mepat_calibrations.interface.transfer import Check, Fault, TransferRules
from mepat_protocol.bundle import Bundle, Figure, Figures, Performance

# In standard deviations among people. The mean of five people or more seldom moves this far.
CLEAR_SHIFT = 1.5
REMOVABLE = 0.25  # strokes of error; the adaptation's own noise hides about as much again
SPOILED = 0.1  # the share of scans that may be lost without blaming the bundle


def _checks(bundle: Bundle, found: Performance, margin: float) -> Iterator[Check]:
    for level, classes in levels(bundle.classifier).items():
        name, strokes = f"bias_at_{level}", round(margin * float(classes.mean()), 2)
        people = found.counts[f"people_at_{level}"]
        yield Check(name, found.figures.get(name), people, 0, -strokes, strokes)


def _faults(found: Performance) -> Iterator[Fault]:
    """People differ so much that a bias takes many to show. A scanner shows in the features."""
    if found.figures["answered"].value == 0:
        yield Fault("answered", found.figures["answered"], "nearly all", "It refuses every scan.")
    shift, gain = map(found.figures.get, ("feature_shift", "error_that_adapting_removes"))
    if shift and gain and shift.value > CLEAR_SHIFT and gain.value > REMOVABLE:
        yield Fault(
            "feature_shift",
            shift,
            f"at most {CLEAR_SHIFT:g} standard deviations",
            f"The scans are unlike the calibration's (a feature has moved by {shift.value:.1f} "
            f"standard deviations), and correcting for that lowers the error by {gain.value:.2f} "
            "strokes.",
        )


def _stated(bundle: Bundle, found: Performance) -> Figures:
    """The bundle's figures, with the error raised where the sheet has more high strokes."""
    figures = dict(quoted(bundle.performance).figures)
    if answered := figures.get("answered"):
        figures["answered"] = replace(answered, low=(answered.low or answered.value) - SPOILED)
    here, there = _mean_root(found), _mean_root(bundle.performance)
    if "mae" in figures and here > there > 0:
        ends = (each for each in astuple(figures["mae"]) if each is not None)
        figures["mae"] = Figure(*(each * here / there for each in ends))
    return figures


def _mean_root(performance: Performance) -> float:
    """Of a study's strokes. Errors grow about as that root, on which the model is fitted."""
    rows = performance.confusion.rows if performance.confusion else {}
    counts = {int(name): sum(row) for name, row in rows.items() if name.isdecimal()}
    roots = sum(strokes**0.5 * count for strokes, count in counts.items())
    return roots / max(sum(counts.values()), 1)


TRANSFER = TransferRules(
    0.2,
    "a bias of {margin}% of the mean calibrated strokes, in the lower and in the upper half",
    _checks,
    "Check the procedure and the scanner's settings; then `mepat adapt` fits a bundle of the "
    "default method to this scanner and gum lot.",
    faults=_faults,
    stated=_stated,
)
