"""What a test's figures of performance mean. Every screen and report words them from here."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from mepat.core.registry import is_test, part_of

Better = Literal["lower", "higher", "nearer 0", "nearer 90%"]
_NUMBER = re.compile(r"(?<=_)\d+(\.\d+)?(?=_|$)")

CONSTANT = "same answer for all"
# What may stand beside any test's figures, by the name that a bundle stores.
BASELINES = {
    "constant": CONSTANT,
    "best_constant": CONSTANT,
    "default_method": "mepat's default method",
    "paper": "the paper's method",
    "paper_method": "the paper's method",
    "parent_as_it_is": "before adapting",
}


@dataclass(frozen=True)
class Definition:
    """One figure: its name in words, its unit, and which way is better."""

    title: str
    unit: str  # "%" for a share, which is stored from 0 to 1
    better: Better
    decimals: int = 0
    clause: str = ""  # for a report's opening sentences, with {} for the value and its unit
    absent: str = ""  # a sentence for those, if a bundle does not state the figure
    term: str = ""  # with its article, if a paper's methods section reports it
    unproven_above: float = math.inf  # also for a bundle that was made before this limit

    @property
    def heading(self) -> str:
        """Such as "Healthy people wrongly flagged (lower is better)"."""
        return f"{self.title} ({self.better} is better)"

    def number(self, value: float, *, unit: bool = True) -> str:
        """A stored value as people read it, such as "86%" or "−1.2 strokes"."""
        share = self.unit == "%"
        rounded = round(value * (100 if share else 1), self.decimals) + 0.0
        text = f"{rounded:.{self.decimals}f}".replace("-", "−")
        return f"{text}%" if share else f"{text} {self.unit * unit}".strip()

    def variant(self, words: str) -> "Definition":
        """The same figure under a condition, such as "from one side", for tables only."""
        return replace(self, title=f"{self.title}, {words}", clause="", absent="", term="")


@dataclass(frozen=True)
class Glossary:
    """A test's figures and baselines by their stored names, in the order in which to show them.

    A {} in a name stands for any number there, which then fills the title's {}.
    """

    figures: Mapping[str, Definition]
    headline: tuple[str, ...]  # what `evaluate` holds a bundle to; the main one first
    baselines: Mapping[str, str]  # beyond BASELINES

    def _key(self, name: str) -> str:
        return name if name in self.figures else _NUMBER.sub("{}", name)

    def __contains__(self, name: str) -> bool:
        return self._key(name) in self.figures

    def __getitem__(self, name: str) -> Definition:
        found, number = self.figures[self._key(name)], _NUMBER.search(name)
        return replace(found, title=found.title.format(number[0])) if number else found

    def position(self, name: str) -> int:
        """Where a defined figure stands in the order of showing."""
        return list(self.figures).index(self._key(name))

    def baseline(self, name: str) -> str | None:
        """A baseline in words; None if the test does not define it."""
        return self.baselines.get(name, BASELINES.get(name))


def glossary_of(test: str) -> Glossary:
    """The named test's GLOSSARY. A test that is not installed defines nothing."""
    return part_of(test, "glossary") if is_test(test) else Glossary({}, (), {})
