"""What a bundle and its report say of a lab's own estimator."""

from dataclasses import replace

from mepat.documents.sections import Section, Table
from mepat.sharing.catalogue import LEAF_COUNT, LEAF_ROWS
from mepat_calibrations.interface.calibration import Findings
from mepat_calibrations.validation.estimator import Estimator


def described(findings: Findings, estimator: Estimator) -> Findings:
    """With the estimator named in the bundle's scheme, and a section on it in the report."""
    scheme = (
        f"{findings.performance.scheme} The model is the lab's own ({estimator}), and mepat's "
        "default method stands beside it on the same folds."
    )
    fitted = findings.estimators
    text = [
        f"{estimator}, exported with skl2onnx. In every fold, the exported model was checked to "
        "give scikit-learn's scores.",
        "These figures hold if the estimator and its features were settled before this study was "
        "looked at. The best of several tries on one sheet looks better than it is; a search "
        "inside the estimator, such as GridSearchCV, is validated with it.",
        *warnings_of(findings),
    ]
    rows = [
        [name, " ".join(repr(each.model).split()), ", ".join(each.stage.inputs)]
        for name, each in fitted.items()
    ]
    section = Section("Your estimator", text, [Table(["score", "as fitted", "features"], rows)])
    performance = replace(findings.performance, scheme=scheme)
    if rows_in_leaf := _smallest_leaf(findings):
        performance = replace(performance, counts={**performance.counts, LEAF_COUNT: rows_in_leaf})
    return replace(findings, performance=performance, sections=[section, *findings.sections])


def warnings_of(findings: Findings) -> list[str]:
    """What scikit-learn warned of in the final fits, each once; and of too small leaves."""
    said = dict.fromkeys(w for each in findings.estimators.values() for w in each.warnings)
    warnings = [f"scikit-learn warned: {each}" for each in said]
    if not findings.personal and (rows := _smallest_leaf(findings)) and rows < LEAF_ROWS:
        warnings.append(
            f"Keep this bundle in the lab: a leaf of its trees holds only {rows} of the study's "
            "rows, so a participant's values could be read from it, and it cannot be published. "
            f"To share it, calibrate with min_samples_leaf={LEAF_ROWS} or more."
        )
    return warnings


def _smallest_leaf(findings: Findings) -> int | None:
    sizes = (each.smallest_leaf for each in findings.estimators.values())
    return min(filter(None, sizes), default=None)
