"""What a run gives for one specimen, recording or meal: values, or the reason for none."""

import dataclasses
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Any, Self, TypeVar

from mepat.core.registry import part_of
from mepat_protocol.errors import Refusal

Values = dict[str, Any]
_OPENING = ("test", "inputs", "status", "reason", "code", "cause", "setting")  # of a JSON line


def occasional() -> Any:
    """A field of a result that its JSON holds only where it applies. Elsewhere it is None."""
    return field(default=None, metadata={"occasional": True})


@dataclass(frozen=True, kw_only=True, repr=False)
class Result:
    """What every result has. Each test's subclass adds its values, which are None if refused."""

    test: str
    inputs: tuple[str, ...]
    reason: str | None = None  # why it was refused, in the command line's words
    code: str | None = None  # the refusal's stable name
    cause: str | None = None  # `reason` without the remedy
    setting: str | None = None  # the option that would mend it
    remedy: str = ""  # as in Refusal, with settings in braces
    bundle: str | None = None  # its digest
    marks: tuple[str, ...] = ()
    # Side files by kind and name; a case's first result holds them all.
    files: Mapping[str, Mapping[str, bytes]] = field(default_factory=dict)
    value_names: tuple[str, ...] = ()  # the fields from here on that the JSON holds, in order
    subject: str | None = None
    visit: str | None = None
    features: dict[str, Any] | None = None  # from `measure`, or with `features=True`

    @classmethod
    def of(cls, values: Mapping[str, Any], refusal: Refusal | None = None, **fields: Any) -> Self:
        """The result with the test's `values`, and further `fields` such as `test` and `inputs`."""
        if refusal:
            fields |= {name: getattr(refusal, name) for name in ("code", "cause", "setting")}
            fields |= {"reason": refusal.worded(), "remedy": refusal.remedy}
        return cls(**values, **fields, value_names=tuple(values))

    @classmethod
    def promised(cls) -> tuple[str, ...]:
        """The test's values that every result of `run` holds, if only as null."""
        own = dataclasses.fields(cls)[len(dataclasses.fields(Result)) :]
        return tuple(each.name for each in own if not each.metadata)

    @property
    def status(self) -> str:
        """Either "ok" or "refused"."""
        return "ok" if self.reason is None else "refused"

    @property
    def refusal(self) -> Refusal | None:
        """Why there are no values, for an interface to word in its own terms."""
        if self.reason is None:
            return None
        return Refusal(self.cause or self.reason, self.remedy, code=self.code or "refused")

    @property
    def values(self) -> Values:
        """The test's own values by name, with those copied from the case, such as `subject`."""
        return {name: getattr(self, name) for name in self.value_names}

    def __getitem__(self, name: str) -> Any:
        return self.as_dict()[name]

    def __repr__(self) -> str:
        shown = (f"{k}={v!r}" for k, v in self.as_dict().items() if v is not None)
        return f"{type(self).__name__}({', '.join(shown)})"

    def as_dict(self) -> Values:
        """The object that `--json` prints."""
        line = {name: getattr(self, name) for name in _OPENING} | self.values
        return line | {"inputs": [*self.inputs], "bundle": self.bundle, "marks": [*self.marks]}

    @staticmethod
    def from_dict(line: Mapping[str, Any]) -> "Result":
        """The reverse of `as_dict`, as the type of the line's test. It may hold `remedy` too."""
        values = {name: value for name, value in line.items() if name != "status"}
        own = {k: values.pop(k) for k in (*_OPENING, "remedy", "bundle", "marks") if k in values}
        own |= {"inputs": tuple(own["inputs"]), "marks": tuple(own["marks"])}
        return part_of(line["test"], "assay").result.of(values, **own)


ResultType = TypeVar("ResultType", bound=Result)


def without_folders(text: str, paths: Iterable[str]) -> str:
    """`text` with only the file names of `paths` and of a sheet. A folder may name a patient."""
    for path in sorted(paths, key=len, reverse=True):
        name = PureWindowsPath(path).name or path  # it knows both separators
        text = text.replace(path, name).replace(str(Path(path)), name)
    return re.sub(r"(?m)^.*[/\\](?=[^/\\\n]+, row \d)", "", text)


def plain(value: Any) -> Any:
    """`value` in JSON's types. A number that is not finite is absent."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {name: plain(each) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
