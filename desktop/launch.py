"""The program in the folder that build.py makes. A double click opens the clinic's page."""

import os
import runpy
import sys
from itertools import dropwhile

PYTHON_FLAGS = ("-B", "-E", "-I", "-P", "-S", "-s")  # joblib passes on those in force
WORKER_CODE = ("from joblib.", "from multiprocessing.")


def main() -> None:
    """Run `mepat`, or one of a batch's workers, which joblib starts as if this were Python."""
    sys.frozen = False  # or joblib gives Windows' workers arguments that it cannot read itself
    match list(dropwhile(PYTHON_FLAGS.__contains__, sys.argv[1:])):
        case ["-m", module, *rest]:
            sys.argv[1:] = rest
            runpy.run_module(module, run_name="__main__", alter_sys=True)
        case ["-c", code, *rest] if code.startswith(WORKER_CODE):
            sys.argv[1:] = rest
            exec(code, {})
            os._exit(0)  # it has closed its output, which PyInstaller would go on to flush
        case arguments:
            from mepat.cli.main import main as mepat

            sys.argv[1:] = arguments or ["serve"]
            mepat()


if __name__ == "__main__":
    main()
