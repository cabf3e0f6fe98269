"""Whether two files can be a recording and its annotations."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from pathlib import Path, PurePosixPath

from mepat.assays.meal.records import SIGNAL_SUFFIXES

SAMPLE_ROWS = slice(200, 300)  # past any recorder's header
LONGEST_ROW = 4096
# Words in a name that say what a file holds, and not whose meal it is.
_ROLES = re.compile(
    r"annotations?|bouts?|labels?|events?|cod(?:ed|es|ing)|recordings?|signals?|sensors?"
)


def same_stems(names: Sequence[str]) -> list[tuple[str, str]]:
    """Each two names, and no more, that differ only in their suffix."""
    by_stem = defaultdict(list)
    for name in names:
        by_stem[PurePosixPath(name.lower()).with_suffix("")].append(name)
    return [(each[0], each[1]) for each in by_stem.values() if len(each) == 2]


def second_first(first: Path, second: Path) -> bool:
    """Whether the second is the recording: a binary file or, of two tables, by far the longer."""

    def rank(path: Path) -> tuple[bool, int]:
        return path.suffix.lower() in SIGNAL_SUFFIXES, path.stat().st_size

    return rank(second) > rank(first)


def pair_fault(first: Path, second: Path) -> str | None:
    """Why two files cannot be a pair: both are recordings, or both are annotations."""
    kinds = {_is_recording(first), _is_recording(second)}
    if kinds in ({True}, {False}):
        return f"both are {'recordings' if True in kinds else 'annotations'}"
    return None


def pair_doubt(first: str, second: str, occasions: str = "meals") -> str | None:
    """Why two names, with their folders, seem to be of different `occasions`."""
    return None if _meal(first) == _meal(second) else f"their names are of different {occasions}"


def _meal(name: str) -> list[str]:
    words = re.findall(r"\d+|[^\W\d_]+", str(PurePosixPath(name.lower()).with_suffix("")))
    return [word.lstrip("0") for word in words if not _ROLES.fullmatch(word)]


def _is_recording(path: Path) -> bool | None:
    """A table is a recording if it is long and its rows hold no label. None for a workbook."""
    if path.suffix.lower() in SIGNAL_SUFFIXES:
        return True
    if path.suffix.lower() == ".boris":
        return False
    if path.suffix.lower() == ".xlsx":
        return None
    with path.open(encoding="latin-1") as file:
        lines = iter(lambda: file.readline(LONGEST_ROW), "")
        rows = list(islice(lines, SAMPLE_ROWS.start, SAMPLE_ROWS.stop))
    rows = [row.partition(" -> ")[0] for row in rows]  # an Arduino may name its numbers
    labelled = sum(
        bool(re.search(r"(?!nan)\b[a-z]{3}", row.replace("\0", ""), re.I)) for row in rows
    )
    return labelled < len(rows) / 5
