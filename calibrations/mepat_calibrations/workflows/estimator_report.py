"""What a bundle and its report say of a lab's own estimator."""

from dataclasses import replace

from mepat.documents.sections import Section, Table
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
        *(f"scikit-learn warned: {each}" for each in warnings_of(findings)),
    ]
    rows = [
        [name, " ".join(repr(each.model).split()), ", ".join(each.stage.inputs)]
        for name, each in fitted.items()
    ]
    section = Section("Your estimator", text, [Table(["score", "as fitted", "features"], rows)])
    performance = replace(findings.performance, scheme=scheme)
    return replace(findings, performance=performance, sections=[section, *findings.sections])


def warnings_of(findings: Findings) -> list[str]:
    """What scikit-learn warned of while it fitted the bundle's estimators, each once."""
    return [*dict.fromkeys(w for each in findings.estimators.values() for w in each.warnings)]
