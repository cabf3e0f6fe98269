"""Running the conformance suite against any program that implements the format."""

import json
import os
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from mepat.core.self_tests import first_difference
from mepat_protocol.bundle import Expectations
from mepat_protocol.errors import WrongCall
from mepat_schema import CONFORMANCE

TIMEOUT_SECONDS = 120
LEVELS = (1, 2)  # exact from a given outline; and finding the outline too

Case = dict[str, Any]
Program = Callable[[Sequence[str]], tuple[int, str]]  # arguments to exit status and output


@contextmanager
def own_suite() -> Iterator[Path]:
    """The folder of the suite that comes with mepat, unpacked for the block if it is a zip."""
    if CONFORMANCE.is_dir():
        yield CONFORMANCE
        return
    with tempfile.TemporaryDirectory() as folder:
        shutil.unpack_archive(CONFORMANCE, folder)
        yield Path(folder)


def suite(folder: Path) -> list[Case]:
    """The cases, with each text that names a file of the suite as its full path."""
    lists = [folder / "cases.json", *sorted(folder.glob("rules/*.json"))]
    cases = [case for path in lists for case in json.loads(path.read_text(encoding="utf-8"))]
    for case in cases:
        for key in {"arguments", "outlines"} & set(case):
            case[key] = [str(folder.absolute() / a[1:]) if a[0] == "@" else a for a in case[key]]
    return cases


def chosen(folder: Path, only: str = "", level: int | None = None) -> list[Case]:
    """The cases whose names hold `only`, up to that `level`."""
    cases = [
        case
        for case in suite(folder)
        if only in case["name"] and case.get("level", 1) <= (level or max(LEVELS))
    ]
    if not cases:
        raise WrongCall("No case has that name at that level.", "Check {only} and {level}.")
    return cases


def program(command: str) -> Program:
    """A command as a program that is started once for each call."""
    words = [each.strip('"') for each in shlex.split(command, posix=os.name != "nt")]
    if not words:
        raise WrongCall("The command is empty.", "Check {command}.")
    return partial(_answer, words)


def fault_of(case: Case, answer: Program) -> str | None:
    """What a program does wrong in a case, if anything."""
    try:
        if "outlines" not in case:
            return fault_in(case, *answer(case["arguments"]))
        with tempfile.TemporaryDirectory() as folder:
            fault = fault_in(case, *answer([*case["arguments"], "--masks", folder]))
            return fault or _outline_fault(case, Path(folder))
    except subprocess.TimeoutExpired:
        return f"no answer in {TIMEOUT_SECONDS} s"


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
            tolerance = case["tolerances"].get(name, case["tolerances"]["results"])
            if found := first_difference(value, line.get(name), Expectations({}, *tolerance)):
                return f"line {number}, {name}: expected {found[0]!r:.80}, got {found[1]!r:.80}"
    return None


def _outline_fault(case: Case, folder: Path) -> str | None:
    import numpy as np
    from PIL import Image

    for path in map(Path, case["outlines"]):
        with Image.open(path) as image:
            expected = np.asarray(image)
        try:
            with Image.open(folder / path.name) as image:
                found = np.asarray(image.convert("L")) > 127
        except OSError:
            return f"it wrote no outline {path.name}"
        if found.shape != expected.shape:
            return f"the outline {path.name} is not of its scan's size"
        if (overlap := (found & expected).sum() / (found | expected).sum()) < case["overlap"]:
            return f"the outline {path.name} overlaps by {overlap:.3f}, under {case['overlap']}"
    return None


def _answer(words: Sequence[str], arguments: Sequence[str]) -> tuple[int, str]:
    call = [*words, *arguments]
    try:
        done = subprocess.run(call, capture_output=True, input=b"", timeout=TIMEOUT_SECONDS)
    except OSError as error:
        cause = f"{words[0]} cannot be run ({error.strerror})."
        raise WrongCall(cause, "Check {command}.") from error
    return done.returncode, done.stdout.decode(errors="replace")
