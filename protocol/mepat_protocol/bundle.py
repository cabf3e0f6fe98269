"""A bundle as frozen dataclasses, one for each part of the file."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

NOT_STATED = "not stated"

Facts = Mapping[str, str]
Parameter = tuple[float, ...] | tuple[str, ...]


@dataclass(frozen=True)
class About:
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
    procedure: tuple[str, ...]
    acquisition: Facts
    population: Facts

    @property
    def device(self) -> str:
        return self.acquisition.get("device", NOT_STATED)


@dataclass(frozen=True)
class Step:
    """One word of the vocabulary, with every parameter spelled out."""

    name: str
    version: int
    parameters: Mapping[str, Parameter]
    line: int | None = field(default=None, compare=False, repr=False)

    def numbers(self, name: str) -> tuple[float, ...]:
        return tuple(float(value) for value in self.parameters[name])

    def number(self, name: str) -> float:
        return self.numbers(name)[0]

    def integer(self, name: str) -> int:
        return int(self.number(name))

    def texts(self, name: str) -> tuple[str, ...]:
        return tuple(str(value) for value in self.parameters[name])

    def text(self, name: str) -> str:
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
    stages: tuple[Stage, ...]
    decision: Step
    domain: Step | None = None  # the range of inputs that it may judge

    @property
    def outputs(self) -> tuple[str, ...]:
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
        return self.p < 0.05


@dataclass(frozen=True)
class Performance:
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
    arrays: Mapping[str, Array]
    features: Expectations
    scores: Expectations
    results: Expectations
    line: int | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Bundle:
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
    # These three describe the file that was read, and are never written from here.
    digest: str = field(default="", compare=False)
    signer: str | None = field(default=None, compare=False)  # the key of a signature that holds
    uploaded: str | None = field(default=None, compare=False)
