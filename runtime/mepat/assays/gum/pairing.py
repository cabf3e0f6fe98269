"""What file names say of sides and strokes. They are used to catch mistakes, never to guess."""

import re
from collections.abc import Sequence
from pathlib import Path

from mepat_protocol.errors import Refusal

Group = tuple[tuple[str, ...], Refusal | None]  # a specimen's scans, and why they cannot be used

_SIDE = re.compile(
    r"(?<![a-z])(?:side[ _-]?(?P<numbered>[12ab])|(?P<named>front|back))(?![a-z0-9])"
    r"|(?<=[0-9 _-])(?P<letter>[ab])$"
)
_NUMBERED_SIDE = re.compile(r"(.*)[ _-][12]")
_STROKES = re.compile(
    r"(?<![0-9])([0-9]+)"
    r"(?:chews?|strokes?|cycles?|[ _-](?:chews|strokes|cycles)(?![ _-]?[0-9]))"
)


def pair_sides(paths: Sequence[str]) -> list[Group]:
    """Pairs of scans, and alone with the reason each scan that cannot be paired safely.

    Scans whose names mark a side pair with the same name's other side; the rest pair in order.
    """
    marked: dict[tuple[Path, str], list[tuple[bool, str]]] = {}
    plain = []
    for path in paths:
        stem = Path(path).stem.lower()
        if match := _SIDE.search(stem):
            second = match[match.lastgroup or 0] in ("2", "b", "back")
            key = (Path(path).parent, _SIDE.sub("", stem))
            marked.setdefault(key, []).append((second, path))
        else:
            plain.append(path)
    groups: list[Group] = []
    for sides in marked.values():
        if sorted(second for second, _ in sides) == [False, True]:
            groups.append((tuple(path for _, path in sorted(sides)), None))
        else:
            groups += [_unpaired(path, "its other side is missing") for _, path in sides]
    if doubt := _doubt_about_order([Path(path) for path in plain]):
        groups += [_unpaired(path, doubt) for path in plain]
    else:
        groups += [(pair, None) for pair in zip(plain[::2], plain[1::2], strict=True)]
    place = {path: index for index, path in enumerate(paths)}
    return sorted(groups, key=lambda group: place[group[0][0]])


def _unpaired(path: str, cause: str) -> Group:
    remedy = "Add the missing scan, or list the pairs in a sheet with the columns image, image_b."
    return (path,), Refusal(f"{path}: {cause}.", remedy, code="side-missing")


def _doubt_about_order(paths: Sequence[Path]) -> str | None:
    """One missing side shifts every later pair, so a doubt about one pair holds for all."""
    if len(paths) % 2:
        return "an odd number of scans cannot be paired"
    for one, other in zip(paths[::2], paths[1::2], strict=True):
        first, second = (_NUMBERED_SIDE.fullmatch(path.stem.lower()) for path in (one, other))
        strangers = first and second and first[1] != second[1]
        apart = one.parent != other.parent and one.name != other.name and len(paths) > 2
        if strangers or apart:
            return f"in this order {one} would be paired with {other}, so a side seems missing"
    return None


def strokes_conflict(paths: Sequence[str], strokes: float | None) -> Refusal | None:
    """The refusal of a name such as 3_10chews.png, if other `strokes` were given."""
    for path in paths:
        match = _STROKES.search(Path(path).stem.lower())
        if match and strokes is not None and int(match[1]) != strokes:
            cause = f"{path}: the name says {match[1]} strokes, and {strokes:g} were given."
            remedy = "Correct {strokes}, or give each scan's strokes in a sheet, with {sheet}."
            return Refusal(cause, remedy, code="strokes-conflict")
    return None
