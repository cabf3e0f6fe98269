"""Sentences that stand on several kinds of output."""

from collections.abc import Iterable

DISCLAIMER = "This is research software, not a certified medical device."

MARKS = {
    "generated": "calibrated on generated data, not on people",
    "personal": "calibrated for one person only",
    "unproven": "unproven calibration",
}


def marked(line: str, marks: Iterable[str]) -> str:
    return " ".join([line, *(f"[{MARKS[mark]}]" for mark in marks)])
