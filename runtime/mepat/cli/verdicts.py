"""The outcome of `validate`, for people, for scripts, for GitHub Actions and as JUnit XML."""

import json
from collections.abc import Iterator, Sequence

from mepat_protocol.errors import Problem

Found = Sequence[tuple[str, Sequence[Problem]]]  # each bundle's path, and its problems


def _text(found: Found, valid: str) -> Iterator[str]:
    for path, problems in found:
        yield from [problem.describe(path) for problem in problems] or [f"{path}: {valid}"]


def _json(found: Found, valid: str) -> Iterator[str]:
    for path, problems in found:
        status = "invalid" if problems else "ok"
        yield json.dumps({"inputs": [path], "status": status, "problems": [*map(vars, problems)]})


def _github(found: Found, valid: str) -> Iterator[str]:
    """Workflow commands, escaped so that a bundle's text cannot start one of its own."""
    in_message = {ord(each): f"%{ord(each):02X}" for each in "%\r\n"}
    in_property = in_message | {ord(":"): "%3A", ord(","): "%2C"}
    for path, problems in found:
        file = path.translate(in_property)
        for problem in problems:
            place = f"file={file},line={problem.line or 1},title={problem.code}"
            yield f"::error {place}::{problem.message.translate(in_message)}"
        if not problems:
            yield f"{file}: {valid}"


def _junit(found: Found, valid: str) -> Iterator[str]:
    from lxml import etree
    from lxml.builder import E

    def printable(text: str) -> str:
        return "".join(each if each.isprintable() or each == "\n" else "?" for each in text)

    failures = sum(bool(problems) for _, problems in found)
    suite = E.testsuite(name="mepat validate", tests=str(len(found)), failures=str(failures))
    for path, problems in found:
        suite.append(E.testcase(classname="mepat", name=printable(path)))
        if problems:
            text = printable("\n".join(problem.describe(path) for problem in problems))
            suite[-1].append(E.failure(text, type=problems[0].code, message=text.split("\n")[0]))
    yield etree.tostring(E.testsuites(suite), pretty_print=True).decode().rstrip()


FORMATS = {"text": _text, "json": _json, "github": _github, "junit": _junit}
