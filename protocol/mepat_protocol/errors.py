"""Everything that mepat raises on purpose. Each message names the cause and the remedy."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

_SETTING = re.compile(r"\{([a-z_]+)\}")
_IN_PYTHON = {"quantity": "quantities=", "by_day": "by_day()"}  # not keywords of the same name


def as_flag(setting: str) -> str:
    """A setting as the command line writes it: `pair_wafers` is `--pair-wafers`."""
    return "--" + setting.replace("_", "-")


def as_keyword(setting: str) -> str:
    """A setting as a Python call writes it: `dpi` is `dpi=`, in backquotes."""
    return f"`{_IN_PYTHON.get(setting, setting + '=')}`"


class MepatError(Exception):
    """A fault in what the user gave. The command line shows the message, with no traceback.

    `cause` says what is wrong and may quote the user's text. `remedy` says what to do, and names
    a setting in braces, as in "Give it with {dpi}.", so that each interface can word it in its
    own terms: `str` gives Python's keywords, and `worded` the command's flags. `code` is stable,
    for programs to act on.
    """

    def __init__(self, cause: str, remedy: str = "", *, code: str = "error") -> None:
        super().__init__(cause)
        self.cause, self.remedy, self.code = cause, remedy, code

    @property
    def setting(self) -> str | None:
        """The setting that would mend it: the first that the remedy names."""
        return next(iter(_SETTING.findall(self.remedy)), None)

    def worded(self, name_of: Callable[[str], str] = as_flag) -> str:
        """The cause and the remedy, with each setting called what `name_of` calls it."""
        remedy = _SETTING.sub(lambda found: name_of(found[1]), self.remedy)
        return f"{self.cause} {remedy}" if remedy else self.cause

    def __str__(self) -> str:
        return self.worded(as_keyword)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle by attributes, since `Exception` would call `__init__` without its keywords."""
        return _blank, (type(self), *self.args), vars(self)


def _blank(kind: type[MepatError], *arguments: object) -> MepatError:
    return kind.__new__(kind, *arguments)


class Refusal(MepatError):
    """An input that cannot be read or judged. In a batch it costs one line, not the batch.

    `known` holds values that the refused result can still show, such as which wafer it is.
    """

    def __init__(self, cause: str, remedy: str = "", *, code: str, **known: object) -> None:
        super().__init__(cause, remedy, code=code)
        self.known = known


class WrongCall(MepatError):
    """A missing or contradictory option. The command line exits 2."""

    def __init__(self, cause: str, remedy: str = "", *, code: str = "wrong-call") -> None:
        super().__init__(cause, remedy, code=code)


@dataclass(frozen=True)
class Problem:
    """One broken rule of the bundle format. `code` is stable; spec/ lists every one."""

    code: str
    message: str
    line: int | None = None

    def describe(self, source: str) -> str:
        """One line, as compilers write them: file, line, code and message."""
        place = source if self.line is None else f"{source}:{self.line}"
        return f"{place}: {self.code}: {self.message}"


class InvalidBundle(MepatError):
    """A bundle that breaks the format, with all the problems that were found."""

    def __init__(self, problems: Iterable[Problem], source: str = "bundle") -> None:
        self.problems = tuple(problems)
        self.source = source
        super().__init__(str(self), code="invalid-bundle")

    def __str__(self) -> str:
        return "\n".join(problem.describe(self.source) for problem in self.problems)
