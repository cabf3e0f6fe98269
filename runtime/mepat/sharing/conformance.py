"""Running the conformance suite against any program that implements the format."""

import json
import os
import shlex
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from mepat.batches import workers
from mepat.core.self_tests import first_difference
from mepat_protocol.bundle import Expectations
from mepat_protocol.errors import WrongCall
from mepat_schema import CONFORMANCE

TIMEOUT_SECONDS = 120

Case = dict[str, Any]


def suite(folder: Path = CONFORMANCE) -> list[Case]:
    """The cases, with each argument that names a file of the suite as its full path."""
    cases = json.loads((folder / "cases.json").read_text(encoding="utf-8"))
    for case in cases:
        given = case["arguments"]
        case["arguments"] = [str(folder.absolute() / a[1:]) if a[0] == "@" else a for a in given]
    return cases


def check(
    command: str | None = None,
    *,
    only: str = "",
    folder: Path | None = None,
    jobs: int | None = None,
) -> Iterator[tuple[str, str | None]]:
    """Each case's name, and what the program did wrong in it, if anything."""
    program = [sys.executable, "-m", "mepat"]
    if command is not None:
        program = [each.strip('"') for each in shlex.split(command, posix=os.name != "nt")]
    cases = [case for case in suite(folder or CONFORMANCE) if only in case["name"]]
    if not cases or not program:
        raise WrongCall(
            "No case has that name, or the command is empty.", "Check {only} and {command}."
        )
    faults = workers.each(_run, cases, program, jobs=jobs, label="Cases")
    for fault, case in zip(faults, cases, strict=True):
        yield case["name"], fault


def fault_in(case: Case, status: int, output: str) -> str | None:
    """What is wrong with a program's exit status and standard output."""
    if status != case["status"]:
        return f"exit status {status}, expected {case['status']}"
    try:
        lines = [json.loads(line) for line in output.splitlines() if line.strip()]
        if "code" in case:
            codes = [problem["code"] for problem in lines[0]["problems"]]
            return None if case["code"] in codes else f"codes {codes}, expected {case['code']}"
    except (ValueError, LookupError, TypeError):
        return "its output is not the JSON Lines that the specification defines"
    if len(lines) != len(case["lines"]) or not all(isinstance(line, dict) for line in lines):
        return f"{len(lines)} lines, expected {len(case['lines'])} objects"
    for number, (expected, line) in enumerate(zip(case["lines"], lines, strict=True), 1):
        for name, value in expected.items():
            tolerance = case["tolerances"]["features" if name == "features" else "results"]
            if found := first_difference(value, line.get(name), Expectations({}, *tolerance)):
                return f"line {number}, {name}: expected {found[0]!r:.80}, got {found[1]!r:.80}"
    return None


def _run(case: Case, program: Sequence[str]) -> str | None:
    call = [*program, *case["arguments"]]
    try:
        done = subprocess.run(call, capture_output=True, input=b"", timeout=TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired:
        return f"no answer in {TIMEOUT_SECONDS} s"
    except OSError as error:
        cause = f"{program[0]} cannot be run ({error.strerror})."
        raise WrongCall(cause, "Check {command}.") from error
    return fault_in(case, done.returncode, done.stdout.decode(errors="replace"))
