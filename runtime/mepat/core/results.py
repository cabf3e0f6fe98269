"""What a run gives for one specimen, recording or meal: values, or the reason for none."""

import dataclasses
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path, PureWindowsPath
from typing import Any, ClassVar, Self, TypeVar

from mepat.core.registry import part_of
from mepat_protocol.errors import Refusal

Values = dict[str, Any]
_OPENING = ("test", "inputs", "status", "reason", "code", "cause", "setting")  # of a JSON line
SHEET_COLUMNS = "sheet_columns"  # the key that lists which keys are a sheet's own columns
FIRST_CLOCK_YEAR = 1990  # a clock that was never set says 1970 or 1980, and an anonymous EDF 1985


def occasional() -> Any:
    """A field of a result that its JSON holds only where it applies. Elsewhere it is None."""
    return field(default=None, metadata={"occasional": True})


@dataclass(frozen=True, kw_only=True, repr=False)
class Result:
    """What every result has. Each test's subclass adds its values, which are None if refused."""

    clock_key: ClassVar[str | None] = None  # the value that starts with the recording's own date
    checks_date: ClassVar[bool] = False  # whether a stated date must be among its `clock_days`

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
    date: str | None = None  # of the test, as YYYY-MM-DD: as stated, or by the recording's clock
    columns: Mapping[str, str | None] = field(default_factory=dict)  # a sheet's own, as typed
    subject: str | None = None
    visit: str | None = None
    features: dict[str, Any] | None = None  # from `measure`, or with `features=True`
    choices: list[str] | None = None  # of a refusal: what its `setting` has to pick from, or map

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

    @classmethod
    def clock_date(cls, values: Mapping[str, Any]) -> str | None:
        """The date, as YYYY-MM-DD, that the recording's clock gave to a result's `values`."""
        found = re.match(r"(\d{4})-\d\d-\d\d", str(values.get(cls.clock_key or "")))
        return found[0] if found and int(found[1]) >= FIRST_CLOCK_YEAR else None

    @classmethod
    def clock_days(cls, values: Mapping[str, Any]) -> list[str]:
        """The dates that a result's `values` touch by a clock that was set, as YYYY-MM-DD."""
        if not (cls.checks_date and cls.clock_key):
            return []
        spans = [values, *(values.get("days") or values.get("wear") or ())]
        moments = [values.get(cls.clock_key), *(each.get("day") for each in spans)]
        if cls.clock_date(values) and values.get("started") and values.get("duration_seconds"):
            lasting = timedelta(seconds=values["duration_seconds"])
            moments.append(datetime.fromisoformat(values["started"]) + lasting)
        return [day for each in moments if (day := cls.clock_date({cls.clock_key: each}))]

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
        """The object that `--json` prints. A sheet's own columns follow the date."""
        values, line = self.values, {name: getattr(self, name) for name in _OPENING}
        line |= {name: values[name] for name in ("subject", "visit") if name in values}
        line["date"] = self.date
        if self.columns:
            taken = {*_keys(values), *vars(self), "status", SHEET_COLUMNS}
            own = without_clashes(self.columns, taken)
            line |= own
            values[SHEET_COLUMNS] = list(own)
        line |= values
        return line | {"inputs": [*self.inputs], "bundle": self.bundle, "marks": [*self.marks]}

    @staticmethod
    def from_dict(line: Mapping[str, Any]) -> "Result":
        """The reverse of `as_dict`, as the type of the line's test. It may hold `remedy` too."""
        values = {name: value for name, value in line.items() if name != "status"}
        shared = (*_OPENING, "date", "remedy", "bundle", "marks")
        own = {name: values.pop(name) for name in shared if name in values}
        own["columns"] = {name: values.pop(name) for name in values.pop(SHEET_COLUMNS, ())}
        own |= {"inputs": tuple(own["inputs"]), "marks": tuple(own["marks"])}
        return part_of(line["test"], "assay").result.of(values, **own)


ResultType = TypeVar("ResultType", bound=Result)


def _folded(heading: str) -> str:
    """Headings that differ only in case or spacing are one column to a table's reader."""
    return re.sub(r"[\s_-]", "", heading.casefold())


def without_clashes(columns: Mapping[str, Any], taken: Iterable[str]) -> Values:
    """A sheet's own `columns`, where one that is headed like a `taken` name is sheet_NAME."""
    keys, renamed = set(map(_folded, taken)), {}
    for name, cell in columns.items():
        while _folded(name) in keys:
            name = f"sheet_{name}"
        keys.add(_folded(name))
        renamed[name] = cell
    return renamed


def _keys(values: Mapping[str, Any]) -> Iterator[str]:
    """The names of `values` and of those nested in them, which a table puts side by side."""
    for name, value in values.items():
        yield name
        if isinstance(value, Mapping):
            yield from _keys(value)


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
