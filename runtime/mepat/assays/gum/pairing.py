"""What file names say of sides and strokes. They are used to catch mistakes, never to guess."""

import re
from collections.abc import Sequence
from pathlib import Path

from mepat.core.cases import natural_order
from mepat_protocol.errors import Refusal

Group = tuple[tuple[str, ...], Refusal | None]  # a specimen's scans, and why they cannot be used

_FIRST = ("1", "a", "front", "top", "recto", "obverse")
_WORD = (
    r"side[ _-]?(?P<numbered>[12ab])|(?P<named>front|back|top|bottom|recto|verso|obverse|reverse)"
)
_SIDE = re.compile(rf"(?<![a-z])(?:{_WORD})(?![a-z0-9])|(?<=[0-9 _-])(?P<letter>[ab])$")
_SIDE_FOLDER = re.compile(f"(?:{_WORD})s?")
_NUMBERED_SIDE = re.compile(r"(.*)[ _-][12]")
_COUNTER = re.compile(r"(.*?)(?: ?\(([0-9]+)\)|[ _-]?([0-9]+))?$")  # Scan, Scan (2), Scan_3
_STROKES = re.compile(
    r"(?<![0-9])([0-9]+)"
    r"(?:chews?|strokes?|cycles?|[ _-](?:chews|strokes|cycles)(?![ _-]?[0-9]))"
)


def pair_sides(paths: Sequence[str]) -> list[Group]:
    """Pairs of scans, and alone with the reason each scan that cannot be paired safely.

    Scans whose names or folders mark a side pair with the same name's other side. The rest pair in
    the order in which they were scanned.
    """
    marked: dict[tuple[Path, str], list[tuple[bool, str]]] = {}
    plain = []
    for path in paths:
        if found := _marked_side(Path(path)):
            marked.setdefault(found[:2], []).append((found[2], path))
        else:
            plain.append(path)
    groups: list[Group] = []
    for sides in marked.values():
        if sorted(second for second, _ in sides) == [False, True]:
            groups.append((tuple(path for _, path in sorted(sides)), None))
        else:
            groups += [_unpaired(path, "its other side is missing") for _, path in sides]
    plain = _as_scanned(plain)
    if doubt := _doubt_about_order([Path(path) for path in plain]):
        groups += [_unpaired(path, doubt) for path in plain]
    else:
        groups += [(pair, None) for pair in zip(plain[::2], plain[1::2], strict=True)]
    place = {path: index for index, path in enumerate(paths)}
    place |= zip(plain, sorted(map(place.__getitem__, plain)), strict=True)
    return sorted(groups, key=lambda group: place[group[0][0]])


def named_pairs(paths: Sequence[str]) -> list[tuple[str, str]]:
    """The pairs that names alone establish. A bare front.jpg and back.jpg could be anybody's."""
    named = [each for each in paths if (side := _marked_side(Path(each))) and _names_one(*side[:2])]
    return [(scans[0], scans[1]) for scans, problem in pair_sides(named) if not problem]


def _names_one(folder: Path, rest: str) -> bool:
    return bool(folder.name) or any(map(str.isalnum, rest))


def _words(name: str) -> str:
    """In lower case, with BenTop as "ben top"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", name).lower()


def _marked_side(path: Path) -> tuple[Path, str, bool] | None:
    """The folder and the name without their mark of a side, and whether it is the second side."""
    stem, folder = _words(path.stem), path.parent
    match = _SIDE.search(stem)
    if in_folder := _SIDE_FOLDER.fullmatch(folder.name.lower()):
        match, folder = match or in_folder, folder.parent
    if not match:
        return None
    return folder, _SIDE.sub("", stem), match[match.lastgroup or 0] not in _FIRST


def _series(path: Path) -> tuple[tuple[Path, str], int, bool]:
    """A scanner's series, the place in it (-1 with no number), and whether that is in brackets."""
    base, bracketed, bare = _COUNTER.findall(path.stem.lower())[0]
    return (path.parent, base), int(bracketed or bare or -1), bool(bracketed)


def _as_scanned(paths: list[str]) -> list[str]:
    """Listings put Scan.jpg after Scan (2).jpg, and a shell puts scan10 before scan2."""
    if len(paths) > 2 and paths == sorted(paths):
        paths = sorted(paths, key=natural_order)
    members: dict[tuple[Path, str], list[tuple[int, bool, int]]] = {}
    for place, path in enumerate(paths):
        series, number, bracketed = _series(Path(path))
        members.setdefault(series, []).append((number, bracketed, place))
    ordered = list(paths)
    for found in members.values():
        if any(bracketed or number < 0 for number, bracketed, _ in found):
            for (*_, place), (*_, source) in zip(found, sorted(found), strict=True):
                ordered[place] = paths[source]
    return ordered


def _unpaired(path: str, cause: str) -> Group:
    remedy = "Add the missing scan, or list the pairs in a sheet with the columns image, image_b."
    return (path,), Refusal(f"{path}: {cause}.", remedy, code="side-missing")


def _doubt_about_order(paths: Sequence[Path]) -> str | None:
    """One missing side shifts every later pair, so a doubt about one pair holds for all."""
    if len(paths) % 2:
        return "an odd number of scans cannot be paired"
    for one, other in zip(paths[::2], paths[1::2], strict=True):
        apart = one.parent != other.parent and one.name != other.name and len(paths) > 2
        if apart or _strangers(one, other):
            return f"in this order {one} would be paired with {other}, so a side seems missing"
    return None


def _strangers(one: Path, other: Path) -> bool:
    """Whether two names point to two specimens: ann_2 and ben_1, or Ben_oben and Carl_oben."""
    first, second = (_NUMBERED_SIDE.fullmatch(path.stem.lower()) for path in (one, other))
    if first and second:
        return first[1] != second[1]
    (series, number, bracketed), (next_series, next_number, next_bracketed) = map(
        _series, (one, other)
    )
    if (bracketed or next_bracketed) and one.name != other.name:
        return series[1] != next_series[1] or next_number > (2 if number < 0 else number + 1)
    words, next_words = (re.findall(r"[^\W_]+", _words(path.stem)) for path in (one, other))
    if min(len(words), len(next_words)) < 2 or words[-1] != next_words[-1]:
        return False
    return words[0] != next_words[0] and words[0].isalpha() and next_words[0].isalpha()


def strokes_conflict(paths: Sequence[str], strokes: float | None) -> Refusal | None:
    """The refusal of a name such as 3_10chews.png, if other `strokes` were given."""
    for path in paths:
        match = _STROKES.search(Path(path).stem.lower())
        if match and strokes is not None and int(match[1]) != strokes:
            cause = f"{path}: the name says {match[1]} strokes, and {strokes:g} were given."
            remedy = "Correct {strokes}, or give each scan's strokes in a sheet, with {sheet}."
            return Refusal(cause, remedy, code="strokes-conflict")
    return None
