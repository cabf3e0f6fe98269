"""Kills a program that is changing records at random moments, and checks what they then hold.

python killing.py FOLDER KILLS prints how many changes were confirmed, and how many were cut short.
"""

import io
import json
import os
import random
import signal
import sys
import time
from copy import deepcopy

from mepat import Records


def held(records):
    """Every case by its file's name, with the content of its input and of its correction."""
    found = {}
    for case in records.cases.get(records.cases.ids() + records.cases.ids(removed=True)):
        assert case.files[0].path.read_text() == case.name
        fixed = [each.path.read_text() for each in records.corrections.files(case).values()]
        found[case.name] = {"patient": case.patient, "removed": case.removed, "fixed": fixed}
    return found


def next_change(records, state, rng):
    """Makes a change in `state`, and gives the call that makes it in the records."""
    kind, patient, text = rng.randrange(7), rng.choice("ABCDEFGH"), str(rng.random())
    cases = records.cases.get(records.cases.ids())
    if kind < 2 or len(cases) < 2:
        names = [f"{text}-{number}.csv" for number in range(2)]
        state |= {name: {"patient": patient, "removed": False, "fixed": []} for name in names}
        files = [(name, io.BytesIO(name.encode())) for name in names]
        return lambda: records.cases.add("meal", files, patient=patient)
    one, other = rng.sample(cases, 2)
    if kind == 2:
        state[one.name]["patient"] = state[other.name]["patient"] = patient
        return lambda: records.cases.edit([one.id, other.id], {"patient": patient}, sure=True)
    if kind == 3:
        state[one.name]["removed"] = True
        return lambda: records.cases.remove([one.id])
    if kind == 4:
        state[one.name]["fixed"] = [text]
        return lambda: records.corrections.save(one, {"annotations": ("own.txt", text.encode())})
    if kind == 5:
        return records.runner.run
    for name in [name for name, each in state.items() if each["patient"] == one.patient]:
        del state[name]
    return lambda: records.patients.delete(one.patient_id)


def work_for_ever(folder, state, seed, log):
    rng, records = random.Random(seed), Records(folder)
    while True:
        change = next_change(records, state, rng)
        os.write(log, f"{json.dumps(state)}\n".encode())
        change()
        os.write(log, b'"confirmed"\n')


def main(folder, kills):
    with Records() as warm:  # so that no child spends its short life on imports
        warm.results(warm.cases.add("meal", [("a.csv", io.BytesIO(b"a"))]))
    state, rng, confirmed, cut_short = {}, random.Random(0), 0, 0
    for seed in range(kills):
        reading, writing = os.pipe()
        if not (child := os.fork()):
            work_for_ever(folder, deepcopy(state), seed, writing)
        os.close(writing)
        time.sleep(rng.uniform(0, 0.06))
        os.kill(child, signal.SIGKILL)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL
        begun = None
        with os.fdopen(reading) as log:
            for line in (json.loads(each) for each in log if each.endswith("\n")):
                if line == "confirmed":
                    state, begun, confirmed = begun, None, confirmed + 1
                else:
                    begun = line
        cut_short += begun is not None
        with Records(folder) as records:
            assert records.database.value("PRAGMA integrity_check") == "ok"
            found = held(records)
        assert found in (state, begun), seed
        state = found
    print(confirmed, cut_short)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
