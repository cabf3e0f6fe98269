"""A bundle as frozen dataclasses, one for each part of the file."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from mepat_schema import FORMAT, FORMATS

NOT_STATED = "not stated"

Facts = Mapping[str, str]
Parameter = tuple[float, ...] | tuple[str, ...]


def predates(version: str, since: str) -> bool:
    """Whether format `version` lacks what format `since` brought in."""
    return FORMATS.index(version) < FORMATS.index(since)


@dataclass(frozen=True)
class About:
    """What a bundle is for, its terms of use, its ancestry and its marks."""

    title: str = NOT_STATED
    intended_use: str = NOT_STATED
    licence: str = NOT_STATED
    citation: str = NOT_STATED
    supersedes: str | None = None  # a UID
    parent: str | None = None  # the digest of the bundle that this one was adapted from
    generated: bool = False
    personal: bool = False
    unproven: bool = False

    @property
    def marks(self) -> tuple[str, ...]:
        """What every result of this bundle has to carry."""
        return tuple(mark for mark in ("generated", "personal", "unproven") if getattr(self, mark))


@dataclass(frozen=True)
class Settings:
    """How the test is carried out and recorded, and on whom it was calibrated."""

    procedure: tuple[str, ...]
    acquisition: Facts
    population: Facts

    @property
    def device(self) -> str:
        """The scanner or sensor that the calibration's inputs came from."""
        return self.acquisition.get("device", NOT_STATED)


@dataclass(frozen=True)
class Step:
    """One step of a test's vocabulary, with every parameter spelled out."""

    name: str
    version: int
    parameters: Mapping[str, Parameter]
    line: int | None = field(default=None, compare=False, repr=False)

    def numbers(self, name: str) -> tuple[float, ...]:
        """A parameter's values as floats."""
        return tuple(float(value) for value in self.parameters[name])

    def number(self, name: str) -> float:
        """A parameter's single value as a float."""
        return self.numbers(name)[0]

    def integer(self, name: str) -> int:
        """A parameter's single value as an integer."""
        return int(self.number(name))

    def texts(self, name: str) -> tuple[str, ...]:
        """A parameter's values as texts."""
        return tuple(str(value) for value in self.parameters[name])

    def text(self, name: str) -> str:
        """A parameter's single value as text."""
        return self.texts(name)[0]


@dataclass(frozen=True)
class Recipe:
    """The characterization: how an input becomes named features."""

    steps: tuple[Step, ...]
    features: tuple[str, ...]
    detector: Bundle | None = None
    line: int | None = field(default=None, compare=False, repr=False)

    def __contains__(self, name: str) -> bool:
        return any(step.name == name for step in self.steps)

    def __getitem__(self, name: str) -> Step:
        return {step.name: step for step in self.steps}[name]


@dataclass(frozen=True)
class Stage:
    """An ONNX model from a row of features to a row of scores."""

    name: str
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    onnx: bytes = field(repr=False)
    line: int | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Classifier:
    """The models, and the step that turns their scores into a result."""

    stages: tuple[Stage, ...]
    decision: Step
    domain: Step | None = None  # the range of inputs that it may judge

    @property
    def outputs(self) -> tuple[str, ...]:
        """The names of all stages' scores, in order."""
        return tuple(name for stage in self.stages for name in stage.outputs)


@dataclass(frozen=True)
class Figure:
    """A measured value with its 95% confidence interval, where it has one."""

    value: float
    low: float | None = None
    high: float | None = None


Figures = Mapping[str, Figure]


@dataclass(frozen=True)
class Confusion:
    """For each true class, how often each answer was given."""

    answers: tuple[str, ...]
    rows: Mapping[str, tuple[int, ...]]


@dataclass(frozen=True)
class Significance:
    """The one-sided test against the best constant answer, and its outcome in words."""

    p: float
    statement: str

    @property
    def holds(self) -> bool:
        """Whether the calibration beats that answer, at p < 0.05."""
        return self.p < 0.05


@dataclass(frozen=True)
class Performance:
    """The figures of the validation beside their baselines; `scheme` says how it was done."""

    scheme: str
    counts: Mapping[str, int]
    figures: Figures
    baselines: Mapping[str, Figures]
    proof: Significance
    confusion: Confusion | None = None
    line: int | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Array:
    """Little-endian numbers in row-major order."""

    type: str
    shape: tuple[int, ...]
    data: bytes = field(repr=False)


@dataclass(frozen=True)
class Expectations:
    """JSON values by name. Numbers agree within `absolute + relative * abs(expected)`."""

    values: Mapping[str, Any]
    relative: float
    absolute: float


@dataclass(frozen=True)
class SelfTest:
    """A generated record, with the features, scores and results that it must give."""

    arrays: Mapping[str, Array]
    features: Expectations
    scores: Expectations
    results: Expectations
    line: int | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Bundle:
    """One calibrated test: all that its file holds."""

    test: str
    method: str
    uid: str
    created: str
    about: About
    food_or_sensor: Facts
    settings: Settings
    recipe: Recipe
    classifier: Classifier
    operator: Facts
    performance: Performance
    self_tests: tuple[SelfTest, ...]
    format: str = FORMAT  # a bundle that was read is written again in its own format
    # These three describe the file that was read, and are never written from here.
    digest: str = field(default="", compare=False)
    signer: str | None = field(default=None, compare=False)  # the key of a signature that holds
    uploaded: str | None = field(default=None, compare=False)
