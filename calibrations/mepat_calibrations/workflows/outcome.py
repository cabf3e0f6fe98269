"""What a calibration or an evaluation reports."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mepat.documents.overview import performance_dict
from mepat.documents.sections import Section
from mepat_calibrations.interface.calibration import calibration_of
from mepat_calibrations.interface.transfer import Transfer
from mepat_protocol.bundle import Bundle, Performance


@dataclass(frozen=True)
class Outcome:
    """What came of `calibrate`, `adapt` or `evaluate`."""

    status: str  # "ok", "unproven" or "worse"
    reason: str | None
    bundle: Bundle
    performance: Performance
    refused: Sequence[str]  # the reason for each input that was left out
    path: Path | None = None  # of the bundle, if one was written
    report: Path | None = None
    transfer: Transfer | None = None  # the verdict of `evaluate`
    estimators: Mapping[str, Any] = field(default_factory=dict)  # the lab's own, fitted, by stage
    warnings: Sequence[str] = ()  # about those: scikit-learn's, and of small leaves
    to_check: Sequence[Section] = ()  # the report's lists of likely mistakes in the inputs

    def as_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        promised = calibration_of(self.bundle.test).promised
        return {
            "status": self.status,
            "reason": self.reason,
            **performance_dict(self.performance, promised),
            "refused": list(self.refused),
            **({"warnings": list(self.warnings)} if self.estimators else {}),
            "marks": list(self.bundle.about.marks),
            "path": self.path and str(self.path),
            "report": self.report and str(self.report),
            **({"transfer": self.transfer.as_dict()} if self.transfer else {}),
        }
