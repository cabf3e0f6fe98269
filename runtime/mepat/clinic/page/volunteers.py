"""Checking a bundle on local volunteers, by `mepat evaluate` in a process of its own.

So the runtime imports nothing of the calibrations, and the page works on meanwhile.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from mepat.clinic.records.copies import file_name
from mepat.core.extras import require_extra
from mepat_protocol.errors import MepatError, WrongCall

SHEET = "samples"  # as `mepat init` names it
SHEET_SUFFIXES = (".csv", ".xlsx")


def blank_sheet(test: str) -> bytes:
    """The sample sheet to fill in, as CSV."""
    with tempfile.TemporaryDirectory(prefix="mepat-") as folder:
        return _made(Path(folder, f"{SHEET}.csv"), ["init", test, "--output=."], Path(folder))


def evaluation(bundle: Path, files: Sequence[tuple[str, BinaryIO]]) -> bytes:
    """The HTML report on a folder's files, named by their paths, with a sample sheet among them."""
    with tempfile.TemporaryDirectory(prefix="mepat-") as folder:
        paths = [Path(folder, "files", *map(file_name, name.split("/"))) for name, _ in files]
        sheet = _sheet(paths)
        for path, (_, content) in zip(paths, files, strict=True):
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("wb") as copy:
                shutil.copyfileobj(content, copy)
        report = Path(folder, "report.html")
        arguments = ["evaluate", str(bundle), sheet.name, f"--output={report}"]
        arguments += ["--study=study.toml"] * sheet.with_name("study.toml").exists()
        return _made(report, arguments, sheet.parent)


def _sheet(paths: Sequence[Path]) -> Path:
    sheets = [p for p in paths if p.stem.lower() == SHEET and p.suffix.lower() in SHEET_SUFFIXES]
    if len(sheets) != 1:
        cause = f"That folder holds {len(sheets) or 'no'} sheets named samples.csv or samples.xlsx."
        raise WrongCall(cause, "Choose the folder with one such sheet and the files that it lists.")
    return sheets[0]


def _made(path: Path, arguments: Sequence[str], folder: Path) -> bytes:
    """The file that a command writes, or else its message as an error."""
    require_extra("calibrate")
    # The safe path keeps Python from importing anything that lies in the volunteers' folder.
    ended = subprocess.run(
        [sys.executable, "-m", "mepat", *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONIOENCODING": "utf-8", "PYTHONSAFEPATH": "1"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    if not path.exists():
        raise MepatError(ended.stderr.decode(errors="replace").strip() or "The check was stopped.")
    return path.read_bytes()
