import json
import os
from dataclasses import dataclass
from pathlib import Path

import pytest

from mepat.commands.main import THREAD_VARIABLES, main

for name in THREAD_VARIABLES:
    os.environ.setdefault(name, "1")


@pytest.fixture(scope="session")
def data():
    """The folder of public recordings."""
    if "MEPAT_DATA" not in os.environ:
        pytest.skip("MEPAT_DATA is not set")
    return Path(os.environ["MEPAT_DATA"])


@dataclass
class Finished:
    code: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys):
    """Runs `mepat` in this process: cli("run", bundle, scan, "--json").lines."""

    def call(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as ended:
            main([str(each) for each in arguments])
        return Finished(ended.value.code or 0, *capsys.readouterr())

    return call


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("MEPAT_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nA test was skipped, and MEPAT_NO_SKIPS forbids that.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
