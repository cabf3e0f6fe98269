"""The faults that the suite catches: python tests/conformance/faults.py [SEED [COUNT [TEXT]]]

Faults are drawn from the source of the steps (those whose line of the report holds TEXT) until
COUNT of them change a result. That is judged on inputs apart from the suite's: other draws of each
family of rules/, and the scans and recordings of each test's generator. A fault is caught if a case
of its test fails, by its answer or by a self-test. Needs fork, and takes some minutes.
"""

import collections
import os
import random
import signal
import sys
import tempfile
import threading
from pathlib import Path

from mepat.cli.main import THREAD_VARIABLES

os.environ.update(dict.fromkeys(THREAD_VARIABLES, "1"))

import numpy as np
from build_rules import EXACT, TOLERANCES, specified, write_call
from fault_sites import all_faults
from rules.families import FAMILIES, json_lines, load_each_bundle_once
from rules.ordinary import ORDINARY

from mepat.cli.conforming import answer
from mepat.sharing import conformance
from mepat_schema import CONFORMANCE

DRAWS = 2  # of each family
SECONDS = 120  # a fault that takes longer hangs, which changes a result and fails a case


def other_cases(seed, folder):
    """Cases on fresh inputs, which expect every value that the faultless code gives."""
    rng = np.random.default_rng(seed)
    for family in (*ORDINARY, *FAMILIES):
        for draw in range(DRAWS):
            files = {"input": family.files(1 + DRAWS * seed + draw, rng.random())}
            arguments = write_call(family, folder / f"{family.test}-{family.name}-{draw}", files)
            tolerances = TOLERANCES.get((family.test, 1), EXACT)
            yield {"name": family.name, "arguments": arguments, "tolerances": tolerances}


def with_code_run(work, *arguments):
    """What the call returns, and the code of each function that it ran."""
    seen = set()
    for profile in (sys.setprofile, threading.setprofile):
        profile(lambda frame, event, _: seen.add(frame.f_code))
    try:
        return work(*arguments), seen
    finally:
        sys.setprofile(None)
        threading.setprofile(None)


def fails(fault, cases, before=tuple):
    """Whether any case fails under the fault, which lives and dies in a child process."""
    cases = [case for case in cases if not fault.users.isdisjoint(case["ran"])]
    if not cases:
        return False
    random.Random(0).shuffle(cases)  # like cases stand together, and miss together
    if child := os.fork():
        return os.waitpid(child, 0)[1] != 0
    status = 1
    try:
        signal.alarm(SECONDS)
        fault.apply()
        before()
        status = any(conformance.fault_of(case, answer) for case in cases)
    finally:
        os._exit(status)


def main(seed=0, count=100, text=""):
    seed, count, forget_self_tests = int(seed), int(count), load_each_bundle_once()
    suite = [case for case in conformance.suite(CONFORMANCE) if case["arguments"][0] == "run"]
    for case in suite:
        fault, case["ran"] = with_code_run(conformance.fault_of, case, answer)
        assert fault is None, (case["name"], fault)
    tally = collections.Counter()
    with tempfile.TemporaryDirectory() as folder:
        others = list(other_cases(seed, Path(folder)))
        for case in others:
            (case["status"], output), case["ran"] = with_code_run(answer, case["arguments"])
            case["lines"] = specified(json_lines(output))
        faults = [fault for fault in all_faults() if text in str(fault)]
        random.Random(seed).shuffle(faults)
        for fault in faults:
            outcome = "changes nothing"
            if fails(fault, others):  # with the self-tests as passed, so only results count
                outcome = "caught" if fails(fault, suite, forget_self_tests) else "MISSED"
            tally[outcome] += 1
            print(f"{outcome}: {fault}", flush=True)
            if (changing := tally["caught"] + tally["MISSED"]) == count:
                break
    print(
        f"Of {tally.total()} faults drawn from {len(faults)}, {changing} change a result, and "
        f"{tally['caught']} of those are caught: {tally['caught'] / max(changing, 1):.0%}."
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
