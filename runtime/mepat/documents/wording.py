"""Sentences that stand on several kinds of output."""

from collections.abc import Iterable

DISCLAIMER = "This is research software, not a certified medical device."

MARKS = {
    "generated": "calibrated on generated data, not on people",
    "personal": "calibrated for one person only",
    "unproven": "unproven calibration",
}


def marked(line: str, marks: Iterable[str]) -> str:
    """`line`, followed by each of a bundle's marks in words and in brackets."""
    return " ".join([line, *(f"[{MARKS[mark]}]" for mark in marks)])


def mark_warnings(marks: Iterable[str]) -> list[str]:
    """Each of a bundle's marks as a warning to stand by itself."""
    return [MARKS[mark].capitalize() for mark in marks]


def counted(count: int, noun: str) -> str:
    """A count with its noun, as in "1 chew" and "1,204 chews"."""
    return f"{count:,} {noun}{'s' * (count != 1)}"
