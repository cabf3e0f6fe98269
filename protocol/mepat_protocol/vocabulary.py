"""How a test declares the steps that its bundles may name, and the range of each parameter."""

import numbers
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from mepat_protocol.bundle import Parameter, Step, predates
from mepat_protocol.errors import Problem
from mepat_schema import FORMAT

Role = Literal["recipe", "decision", "domain"]


@dataclass(frozen=True)
class Numbers:
    """`count` (fewest, most) numbers from `low` to `high`; by default exactly one.

    The range is a limit too: no value inside it may exhaust memory or time.
    """

    low: float
    high: float
    default: float | Sequence[float] | None = None
    count: tuple[int, int] = (1, 1)
    whole: bool = False
    rising: bool = False  # each is larger than the one before

    def admits(self, values: Sequence[Any]) -> bool:
        """Whether a parameter may have these values."""
        return (
            self.count[0] <= len(values) <= self.count[1]
            and all(not isinstance(each, str) and self.low <= each <= self.high for each in values)
            and (not self.whole or all(each == int(each) for each in values))
            and (not self.rising or list(values) == sorted(set(values)))
        )

    def __str__(self) -> str:
        kind = "rising " * self.rising + "whole " * self.whole + "number"
        return f"{_counted(self.count, kind)} from {self.low:g} to {self.high:g}"


@dataclass(frozen=True)
class Texts:
    """`count` (fewest, most) different texts, out of `choices` if there are any."""

    choices: tuple[str, ...] = ()
    default: str | Sequence[str] | None = None
    count: tuple[int, int] = (1, 1)

    def admits(self, values: Sequence[Any]) -> bool:
        """Whether a parameter may have these values."""
        return (
            self.count[0] <= len(values) == len(set(values)) <= self.count[1]
            and all(isinstance(each, str) for each in values)
            and (not self.choices or set(values) <= set(self.choices))
        )

    def __str__(self) -> str:
        choices = f" out of {', '.join(self.choices)}" if self.choices else ""
        return _counted(self.count, "text") + choices


def _counted(count: tuple[int, int], noun: str) -> str:
    fewest, most = count
    return f"{most if fewest == most else f'{fewest} to {most}'} {noun}{'s' * (most > 1)}"


@dataclass(frozen=True)
class StepDefinition:
    """A step of the vocabulary. Calling it makes the Step, with defaults filled in."""

    name: str
    parameters: Mapping[str, Numbers | Texts]
    role: Role = "recipe"
    version: int = 1
    since: str = "1.0"  # the first format whose bundles may name it

    def __call__(self, **given: Any) -> Step:
        values = {name: kind.default for name, kind in self.parameters.items()} | given
        return Step(self.name, self.version, {k: _parameter(v) for k, v in values.items()})


def _parameter(value: Any) -> Parameter:
    values = [value] if isinstance(value, str | numbers.Real) else list(value)
    if any(isinstance(each, str) for each in values):
        return tuple(str(each) for each in values)
    return tuple(float(each) for each in values)


def step_problems(
    step: Step, role: Role, vocabulary: Iterable[StepDefinition], bundle_format: str = FORMAT
) -> Iterator[Problem]:
    """Where `step` departs from its definition, or that the bundle's format has none."""
    known = {(each.name, each.version): each for each in vocabulary if each.role == role}
    definition = known.get((step.name, step.version))
    if definition is None:
        message = (
            f"this mepat has no {role} step '{step.name}', version {step.version}. "
            "If the bundle is newer, upgrade mepat."
        )
        yield Problem("step", message, step.line)
        return
    if predates(bundle_format, definition.since):
        message = (
            f"step '{step.name}', version {step.version}, needs format {definition.since}, "
            f"but the bundle states {bundle_format}. Get a fresh copy."
        )
        yield Problem("step", message, step.line)
        return
    for name in sorted(step.parameters.keys() - definition.parameters.keys()):
        yield Problem("parameter", f"'{step.name}' has no parameter '{name}'.", step.line)
    for name, kind in definition.parameters.items():
        if name not in step.parameters or not kind.admits(step.parameters[name]):
            yield Problem("parameter", f"'{step.name}' needs '{name}' as {kind}.", step.line)
