"""Every feature's time and memory, through each interface. Needs Linux and Chromium.

python tests/benchmarks/speed [targets | sweep] [gum] [chewing] [swallow] [meal]
"""

import os
import sys
import tempfile
from pathlib import Path

from mepat.cli.main import THREAD_VARIABLES
from mepat.core.registry import built_in_tests

if __name__ == "__main__":
    os.environ.update(dict.fromkeys(THREAD_VARIABLES, "1"))
    sys.path.append(str(Path(__file__).parents[2]))
    import sweep
    import targets

    from page_driver import chromium

    tests = [each for each in built_in_tests() if each in sys.argv] or built_in_tests()
    parts = [each for each in (targets, sweep) if each.__name__ in sys.argv] or (targets, sweep)
    with chromium() as browser:
        for part in parts:
            with tempfile.TemporaryDirectory() as folder:
                part.main(Path(folder), browser, tests)
