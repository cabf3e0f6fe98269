"""Time and peak memory of commands and calls, and the rows that they are printed in."""

import subprocess
import sys
import time
from dataclasses import dataclass

# A child's peak memory starts at its parent's, so a small go-between starts it.
GO_BETWEEN = """
import resource, subprocess, sys, time
started = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - started, used.ru_utime + used.ru_stime, used.ru_maxrss)
sys.exit(done.returncode not in (0, 1))
"""


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    megabytes: float | None = None  # of the largest process, as Linux reports it

    def __sub__(self, other):
        return Cost(self.seconds - other.seconds, self.megabytes)

    def over(self, baseline):
        memory = f", {self.megabytes:.0f} MB" if self.megabytes else ""
        return f"{self.seconds / baseline.seconds:.2f}× ({self.seconds:.2f} s{memory})"


def best(measure, repeats=7):
    """The quickest of several tries, or of as many as fit in four seconds."""
    costs = [measure()]
    while len(costs) < repeats and sum(cost.seconds for cost in costs) < 4:
        costs.append(measure())
    return min(costs)


def python(*arguments, cpu=False, **settings):
    def measure():
        call = [sys.executable, "-c", GO_BETWEEN, sys.executable, *map(str, arguments)]
        done = subprocess.run(call, capture_output=True, text=True, check=False)
        faults = ("Traceback", "REFUSED", "--force", "Error")
        assert done.returncode == 0 and not any(map(done.stderr.count, faults)), done.stderr
        seconds, cpu_seconds, kilobytes = done.stdout.split()
        return Cost(float(cpu_seconds if cpu else seconds), int(kilobytes) / 1000)

    return best(measure, **settings)


def command(*arguments, **settings):
    return python("-m", "mepat", *arguments, **settings)


def call(work, cpu=False, **settings):
    clock = time.process_time if cpu else time.perf_counter

    def measure():
        started = clock()
        work()
        return Cost(clock() - started)

    return best(measure, **settings)


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def table(*heads):
    print()
    row(*heads)
    print("|---" * len(heads) + "|")
