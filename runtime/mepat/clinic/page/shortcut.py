"""A file on the desktop that starts `mepat serve` with this very installation."""

import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_desktop_path

from mepat.clinic.api import load
from mepat.core.files import check_free, write_file
from mepat.core.trust import public_key
from mepat_protocol.errors import WrongCall

ICON = Path(__file__).with_name("static") / "icon.svg"


def make_shortcut(
    bundles: Sequence[Path] = (),
    *,
    records: Path | None = None,
    trust: Sequence[str] = (),
    folder: Path | None = None,
    force: bool = False,
) -> Path:
    """Write the shortcut into `folder`, or onto the desktop, and give its path."""
    keys = [str(Path(each).absolute()) if Path(each).is_file() else each for each in trust]
    for key in keys:
        public_key(key)
    for bundle in bundles:  # a fault shows now, and not in a window that closes
        load(bundle, trust=keys)
    command = [sys.executable, "-m", "mepat", "serve", *(str(each.absolute()) for each in bundles)]
    command += [f"--trust={each}" for each in keys]
    command += [f"--records={records.absolute()}"] if records else []
    desktop = user_desktop_path()
    if folder is None and not desktop.is_dir():
        raise WrongCall(f"There is no desktop folder {desktop}.", "Name a folder with {output}.")
    name, text = shortcut_file(command, sys.platform)
    check_free(path := (folder or desktop) / name, force=force)
    write_file(path, text.encode())
    path.chmod(0o755)
    return path


def shortcut_file(command: Sequence[str], platform: str) -> tuple[str, str]:
    """The name and text of a file that runs `command` in a window, which ends it when closed."""
    if platform == "win32":
        line = " ".join(f'"{each}"' for each in command).replace("%", "%%")
        return "mepat.cmd", f"@echo off\r\nchcp 65001 >nul\r\ntitle mepat\r\n{line} || pause\r\n"
    if platform == "darwin":
        return "mepat.command", f"#!/bin/sh\nexec {shlex.join(command)}\n"
    # The Desktop Entry Specification escapes twice: within an argument, and within the value.
    line = " ".join('"' + re.sub(r'(["`$\\])', r"\\\1", each) + '"' for each in command)
    entry = {
        "Type": "Application",
        "Name": "mepat",
        "Comment": "Tests of chewing and swallowing",
        "Exec": line.replace("\\", "\\\\").replace("%", "%%"),
        "Icon": ICON,
        "Terminal": "true",
    }
    return "mepat.desktop", "[Desktop Entry]\n" + "".join(f"{k}={v}\n" for k, v in entry.items())
