"""Build dist/mepat, a folder that runs with no Python, for the system that this script runs on.

In a fresh environment, in mepat's source folder:

    pip install ".[app,calibrate]" pyinstaller
    python desktop/build.py

Further arguments go to PyInstaller, such as --distpath FOLDER.
"""

import sys
import tempfile
from importlib.metadata import distributions
from pathlib import Path

import PyInstaller.__main__

from mepat.core.extras import require_extra

HERE = Path(__file__).parent
# mepat finds its tests by name and joblib its workers, which PyInstaller cannot see in the code.
PACKAGES = ("mepat", "mepat_schema", "mepat_protocol", "mepat_calibrations")
UNUSED = ("tkinter", "pytest", "distributed", "dask")


def main() -> None:
    """Run PyInstaller on launch.py."""
    require_extra("app")
    with tempfile.TemporaryDirectory() as work:
        PyInstaller.__main__.run(
            [
                str(HERE / "launch.py"),
                "--name=mepat",
                "--noconfirm",
                f"--workpath={work}",
                f"--specpath={work}",
                # mepat's commands, the versions that a bundle states, and the libraries' licences
                *(f"--copy-metadata={each.name}" for each in distributions()),
                "--collect-submodules=joblib.externals.loky",
                *(f"--hidden-import=matplotlib.backends.backend_{each}" for each in ("pdf", "svg")),
                *(f"--collect-all={each}" for each in PACKAGES),
                *(f"--exclude-module={each}" for each in UNUSED),
                *sys.argv[1:],
            ]
        )


if __name__ == "__main__":
    main()
