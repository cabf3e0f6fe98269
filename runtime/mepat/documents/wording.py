"""Sentences that stand on several kinds of output."""

from collections.abc import Iterable, Sequence

DISCLAIMER = "This is research software, not a certified medical device."

MOST_LISTED = 10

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


def listed(names: Sequence[str]) -> str:
    """The first few of `names`, and how many more there are."""
    more = len(names) - MOST_LISTED
    return ", ".join(names[:MOST_LISTED]) + (f" and {more} more" if more > 0 else "")


def joined(parts: Sequence[str]) -> str:
    """All of `parts` in a sentence, as in "a, b and c"."""
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def counted(count: int, noun: str) -> str:
    """A count with its noun, as in "1 chew" and "1,204 chews"."""
    return f"{count:,} {noun}{'s' * (count != 1)}"
