"""What changed between two bundles."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from pathlib import Path
from typing import Any

from mepat.core.glossary import glossary_of
from mepat.core.options import AnyPath
from mepat.documents.overview import with_interval
from mepat.documents.performance import figure_text
from mepat.documents.quoted import TWINS_TOGETHER
from mepat.documents.sections import shown
from mepat_protocol.bundle import Figure, SelfTest, Stage, Step
from mepat_protocol.document import read_bytes
from mepat_protocol.read import read_bundle

COMPUTING = ("test", "recipe", "classifier")
OUTSIDE_DIGEST = ("signer", "uploaded")


@dataclass(frozen=True)
class Change:
    """A part that differs. `old` or `new` is None where only one bundle has it."""

    part: str
    old: Any
    new: Any

    def __str__(self) -> str:
        lists = isinstance(self.old, tuple) and isinstance(self.new, tuple)
        if lists and self.part.endswith(("features", "inputs")):
            added = [name for name in self.new if name not in self.old]
            removed = [name for name in self.old if name not in self.new]
            moves = [f"{verb} {shown(n)}" for verb, n in (("adds", added), ("drops", removed)) if n]
            return f"{self.part}: {'; '.join(moves) or 'in another order'}"
        old, new = (_in_full(each) for each in (self.old, self.new))
        return f"{self.part}: {old} -> {new}"


def _in_full(value: Any) -> str:
    if isinstance(value, dict):
        return with_interval(Figure(**value))
    if isinstance(value, tuple):
        return " | ".join(f"{each:g}" if isinstance(each, float) else str(each) for each in value)
    return "(none)" if value is None else str(value)


def diff(old: AnyPath, new: AnyPath) -> list[Change]:
    """Every part that differs; models and self-tests by their SHA-256."""
    before, after = (
        dict(_parts("", read_bundle(read_bytes(Path(each)), str(each)))) for each in (old, new)
    )
    parts = [part for part in before | after if before.get(part) != after.get(part)]
    return [Change(part, before.get(part), after.get(part)) for part in parts]


def in_words(changes: Sequence[Change], old: AnyPath, new: AnyPath) -> Iterator[str]:
    """A line for each change between these bundles, with figures as their tests define them."""
    glossaries = [glossary_of(read_bundle(read_bytes(Path(each))).test) for each in (old, new)]
    for change in changes:
        *path, stored = change.part.split("/")
        name, values = stored.removesuffix(TWINS_TOGETHER), (change.old, change.new)
        glossary = next((each for each in glossaries if name in each), None)
        if glossary is None or not any(isinstance(each, dict) for each in values):
            yield str(change)
            continue
        whose = f", {glossary.baseline(path[-1]) or path[-1]}" * ("baselines" in path)
        whose += ", people who share specimens held out together" * (name != stored)
        texts = (figure_text(glossary[name], each and Figure(**each)) for each in values)
        yield f"performance{whose}: {glossary[name].heading}: {' -> '.join(texts)}"


def consequence(changes: Sequence[Change]) -> str:
    """One sentence on whether the two bundles' results can be compared."""
    parts = {change.part.split("/")[0] for change in changes}
    if parts & set(COMPUTING):
        return "The two compute differently: do not compare their results."
    if parts - set(OUTSIDE_DIGEST):
        return "The two compute the same results, and differ in what they state."
    return "The two are the same bundle."


def _parts(path: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, Figure):
        yield path, vars(value)
    elif isinstance(value, bytes):
        yield path, hashlib.sha256(value).hexdigest()
    elif isinstance(value, tuple) and value and isinstance(value[0], SelfTest):
        content = repr(value) + repr([array.data for t in value for array in t.arrays.values()])
        yield from _parts(path, content.encode())
    elif isinstance(value, tuple) and value and isinstance(value[0], Step | Stage):
        yield f"{path}/order", tuple(each.name for each in value)
        for each in value:
            yield from _parts(f"{path}/{each.name}", each)
    elif isinstance(value, Mapping):
        for name, each in value.items():
            yield from _parts(f"{path}/{name}", each)
    elif is_dataclass(value):
        for name in (each.name for each in fields(value) if each.name != "line"):
            yield from _parts(f"{path}/{name}".lstrip("/"), getattr(value, name))
    else:
        yield path, value
