import functools
import json
import os
from dataclasses import dataclass
from pathlib import Path

import pytest

from mepat.cli.main import THREAD_VARIABLES, main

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


@pytest.fixture(scope="session")
def demos(tmp_path_factory):
    """demos("meal") is the folder of `mepat demo meal`, made once. Tests leave it as it is."""
    from mepat_calibrations.api import demo

    @functools.cache
    def made(test):
        folder = tmp_path_factory.mktemp(f"demo-{test}")
        demo(test, folder, jobs=1)
        return folder

    return made


@pytest.fixture(scope="session")
def gum_study(tmp_path_factory):
    """A generated study of 12 people at 5 to 20 strokes, calibrated by the default method."""
    from mepat_calibrations.api import calibrate
    from mepat_calibrations.gum.simulate import Gum, write_study

    folder = tmp_path_factory.mktemp("gum")
    sheet = write_study(folder, Gum(dpi=150), people=12, strokes=(5, 10, 15, 20))
    return calibrate("gum", sheet, folder / "gum.mepat.xml", jobs=1)


@pytest.fixture(scope="session")
def gum_bundle(gum_study):
    return gum_study.path


@pytest.fixture
def wafer(tmp_path):
    """Saves a generated scan of that study's gum; further options go to Pillow."""
    import numpy as np
    from PIL import Image

    from mepat_calibrations.gum.simulate import Gum, specimen

    def save(name="scan.png", strokes=10, seed=0, gum=None, **options):
        gum = gum or Gum(dpi=150)
        [pixels] = specimen(strokes, gum, np.random.default_rng(seed))
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        Image.fromarray(pixels).save(path, **{"dpi": (gum.dpi, gum.dpi), **options})
        return path

    return save
