"""How stored/ was written: `python tests/released/record.py PROGRAM`, with 725cddc's `mepat`.

The stored files stand for what users keep. They are never written again by a later program.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from calls import ANSWERS, READINGS, STORED, TESTS, prepare, study


def record(program, folder):
    def call(line):
        arguments = [program, *line.split()]
        return subprocess.run(arguments, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8")

    def flags(command):
        """The flags of `command` and of those under it, as their help lists them."""
        options, _, commands = call(f"{command} --help").stdout.partition("\nCommands:")
        spellings = " ".join(re.findall(r"(?m)^  (-\S+(?: -\S+)*)", options))
        found = {command: re.findall(r"-[\w-]+", spellings)}
        for name in re.findall(r"(?m)^  (\w+)", commands):
            found |= flags(f"{command} {name}".strip())
        return found

    prepare(folder)
    stored = folder / "stored"
    stored.mkdir()
    call("demo meal -o demo --jobs 1").check_returncode()
    call("keygen lab").check_returncode()
    call("sign demo/meal.mepat.xml --key lab.key -o stored/signed.mepat.xml").check_returncode()
    shutil.copy(folder / "lab.pub", stored)
    for test in TESTS:
        for form in ("csv", "xlsx"):
            call(f"{study(test)} -o stored/{test}.{form}")
    statuses = {}
    for name, line in (ANSWERS | READINGS).items():
        finished = call(line.replace("FORM", "jsonl"))
        statuses[name] = finished.returncode
        suffix = "json" if name in READINGS else "jsonl"
        (stored / f"{name}.{suffix}").write_text(finished.stdout, "utf-8")
    (stored / "statuses.json").write_text(json.dumps(statuses, indent=1) + "\n")
    (stored / "flags.json").write_text(json.dumps(flags(""), indent=1) + "\n")
    shutil.copytree(stored, STORED)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        record(sys.argv[1], Path(temporary))
