"""A comparison's statistical methods, as a paragraph for a paper."""

from collections.abc import Iterator
from importlib.metadata import version

from mepat.clinic.compare.figures import QuantityFigures, StudyFigures
from mepat.clinic.compare.noise import BUNDLE, DIFFERENT_DAYS, SAME_VISIT
from mepat.documents.wording import joined

_REPEATS = {
    DIFFERENT_DAYS: "repeated measurements on different days",
    SAME_VISIT: "repeated measurements within a visit, which exclude day-to-day variation",
    BUNDLE: "repeated measurements in the calibration study",
}


def statistical_methods(comparison: StudyFigures) -> str:
    """What was done to these results, and nothing that was not."""
    return " ".join(_sentences(comparison, list(comparison.quantities.values())))


def _sentences(comparison: StudyFigures, figures: list[QuantityFigures]) -> Iterator[str]:
    names = joined([each.quantity.in_text for each in figures])
    several = len(figures) > 1
    yield f"The outcome{'s were' if several else ' was'} {names}."
    if any(each.repeatability for each in figures):
        yield "Repeated measurements of a participant at one visit were averaged."
    if comparison.extrapolated:
        yield "Results beyond the calibrated range entered the means at their extrapolated values."
    if comparison.design and any(each.groups for each in figures):
        design = comparison.design
        covariates = joined(["the baseline value", *design.covariates])
        yield (
            "The arms were compared by analysis of covariance (ANCOVA) of the follow-up value, "
            f"adjusted for {covariates}, with the {design.arms[0]} arm as the reference."
        )
        yield (
            "The effect size is Hedges' g: the adjusted difference divided by the pooled standard "
            "deviation at follow-up. As a sensitivity analysis, the changes from baseline were "
            "compared by the Mann–Whitney U test."
        )
        if any(len(each.groups) > 1 for each in figures):
            yield (
                "Each follow-up visit was analysed in its own model, and Holm's method adjusted "
                "the p-values for the number of comparisons between arms within each outcome."
            )
        if any(each.left_out for each in figures):
            yield "Participants with missing data were excluded from the comparison concerned."
    elif any(each.changes for each in figures):
        yield (
            "Changes from the first visit were tested by the paired t-test, among participants "
            "with results at both visits."
        )
    if kinds := {row["noise"] for each in figures for row in each.patients if row["verdict"]}:
        yield (
            "An individual's change was counted when it exceeded both the smallest detectable "
            "change (1.96 × √2 × the standard error of measurement) and its counterpart from "
            "Student's t distribution; the standard error of measurement came from "
            f"{joined([_REPEATS[kind] for kind in sorted(kinds)])}."
        )
    if any(each.changes for each in figures):
        yield "Tests were two-sided, and intervals are 95% confidence intervals."
    yield f"The analysis was made with mepat {version('mepat')}."
