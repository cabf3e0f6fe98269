"""Everything that mepat raises on purpose. Each message names the cause and the remedy."""

from collections.abc import Iterable
from dataclasses import dataclass


class MepatError(Exception):
    """A fault in what the user gave. The command line shows the message, with no traceback."""


class Refusal(MepatError):
    """An input that cannot be read or judged. In a batch it costs one line, not the batch.

    `known` holds values that the refused result can still show, such as which wafer it is.
    """

    def __init__(self, message: str, **known: object) -> None:
        super().__init__(message)
        self.known = known


class WrongCall(MepatError):
    """A missing or contradictory option. The command line exits 2."""


@dataclass(frozen=True)
class Problem:
    """One broken rule of the bundle format. `code` is stable; spec/ lists every one."""

    code: str
    message: str
    line: int | None = None

    def describe(self, source: str) -> str:
        place = source if self.line is None else f"{source}:{self.line}"
        return f"{place}: {self.code}: {self.message}"


class InvalidBundle(MepatError):
    """A bundle that breaks the format, with all the problems that were found."""

    def __init__(self, problems: Iterable[Problem], source: str = "bundle") -> None:
        self.problems = tuple(problems)
        self.source = source
        super().__init__(self.problems, source)

    def __str__(self) -> str:
        return "\n".join(problem.describe(self.source) for problem in self.problems)
