"""What a test supplies to be calibrated, evaluated and demonstrated."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mepat.core.registry import part_of
from mepat_protocol.errors import WrongCall

if TYPE_CHECKING:
    from mepat.core.cases import Case
    from mepat.core.pipeline import Record
    from mepat.documents.sections import Section
    from mepat_calibrations.interface.transfer import TransferRules
    from mepat_calibrations.validation.work import Work
    from mepat_protocol.bundle import Bundle, Classifier, Performance, Recipe


@dataclass(frozen=True)
class Findings:
    """All that a calibration found. No part but `sections` may hold anything of a participant."""

    recipe: Recipe
    classifier: Classifier
    performance: Performance
    self_tests: Sequence[Record]  # small and generated
    sections: Sequence[Section] = ()  # the test's own part of the report
    acquisition: Mapping[str, str] = field(default_factory=dict)  # facts read off the data
    unmet: Sequence[str] = ()  # gates that it failed; any makes it unproven
    personal: bool = False
    estimators: Mapping[str, Any] = field(default_factory=dict)  # the lab's own, Exported, by stage


@dataclass(frozen=True)
class Evaluation:
    """A bundle's performance on labelled cases. `sections` draws the test's part of the report."""

    performance: Performance
    sections: Callable[[], Sequence[Section]] = tuple


@dataclass(frozen=True)
class Demo:
    """A generated study, and a new patient to run its bundle on."""

    sheet: Path
    inputs: Sequence[Path]
    run_options: Mapping[str, Any] = field(default_factory=dict)
    calibrate_options: Mapping[str, Any] = field(default_factory=dict)
    study: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # as in study.toml


class Calibration(ABC):
    """One test's side of the workflows. Its `calibration` module holds one, as CALIBRATION.

    Its own options of `calibrate` stand in `calibration_options`, which is quick to import.
    """

    name: str
    sheet_header: tuple[str, ...]  # what `init` writes
    food_or_sensor: Mapping[str, str]  # the facts that study.toml asks for, each with a hint
    procedure: tuple[str, ...]  # steps that `init` suggests and the demo states
    promised: tuple[str, ...]  # figures that the JSON always has, if only as null
    transfer: TransferRules
    takes_estimator = False  # whether `calibrate` fits `work.estimator` where there is one

    @abstractmethod
    def calibrate(self, cases: Sequence[Case], work: Work) -> Findings:
        """Validate the method on held-out people, then fit it on all. May raise Refusal."""

    @abstractmethod
    def evaluate(self, bundle: Bundle, cases: Sequence[Case], work: Work) -> Evaluation:
        """The bundle's performance on labelled cases, with nothing fitted but the baselines.

        Every case that the bundle refuses is added to `work.refused`.
        """

    @abstractmethod
    def generate(self, folder: Path, seed: int) -> Demo:
        """Write a small generated study into `folder`."""

    def generate_trial(self, folder: Path, seed: int) -> Path:
        """Write a generated trial that the demo's bundle can run, and give its sheet's path."""
        raise WrongCall(f"The {self.name} test has no generated trial.", "Leave out {trial}.")

    def adapt(self, parent: Bundle, cases: Sequence[Case], work: Work) -> Findings:
        """The parent fitted to a local device, and validated with each volunteer held out."""
        raise NotImplementedError

    @property
    def can_adapt(self) -> bool:
        """Whether this test has an `adapt` of its own."""
        return type(self).adapt is not Calibration.adapt


def calibration_of(test: str) -> Calibration:
    """The named test's calibration, whether it is built in or another package's."""
    return part_of(test, "calibration")
