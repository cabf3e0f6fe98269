"""A real Dask scheduler and two worker processes on loopback, one of them stopped midway."""

import operator
import os
import subprocess
import sys
from contextlib import ExitStack

import pytest
from distributed import Client

import mepat
from mepat.batches import clusters, workers

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard"]


@pytest.fixture
def dask(tmp_path):
    """The scheduler's address, its process, and its workers, in a folder of their own."""
    with ExitStack() as stack:

        def start(*arguments):
            call = [
                sys.executable,
                "-m",
                "dask",
                *arguments,
                *LOOPBACK,
                "--scheduler-file",
                "s.json",
            ]
            process = subprocess.Popen(call, cwd=tmp_path, stderr=subprocess.DEVNULL)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        scheduler = start("scheduler", "--port", "0", "--dashboard-address", "127.0.0.1:0")
        processes = [start("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
        with Client(scheduler_file=str(tmp_path / "s.json"), timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
            address = client.scheduler.address
        yield address, scheduler, processes


def test_results_are_identical_though_a_worker_stops(cli, dask, gum_bundle, monkeypatch, tmp_path):
    address, _, processes = dask
    monkeypatch.chdir(gum_bundle.parent)
    run = ("run", gum_bundle.name, "--sheet", "samples.csv", "--json")
    alone, shared_out, seen = cli(*run, "--jobs=1"), workers.shared_out, []

    def stopping_a_worker(*arguments):
        for outcome in shared_out(*arguments):
            seen.append(outcome)
            if len(seen) == 5:
                processes[0].kill()
            yield outcome

    monkeypatch.setattr(workers, "shared_out", stopping_a_worker)
    together = cli(*run, "--cluster", address)
    assert (together.code, together.out, len(seen)) == (0, alone.out, 48)
    assert processes[0].poll() is not None

    again = tmp_path / "again.mepat.xml"
    assert cli("calibrate", "gum", "samples.csv", "-o", again, "--cluster", address).code == 0
    assert len(seen) > 2 * 48
    assert mepat.load(again).bundle.uid == mepat.load(gum_bundle).bundle.uid


def test_a_lone_worker_gets_the_work_and_a_lost_scheduler_is_named(dask, gum_bundle):
    address, scheduler, processes = dask
    processes[0].kill()
    processes[0].wait()
    with mepat.cluster(address):
        assert set(workers.each(operator.call, [os.getpid] * 3)) == {processes[1].pid}
    sheet = gum_bundle.with_name("samples.csv")
    call = [
        sys.executable,
        "-m",
        "mepat",
        "run",
        gum_bundle,
        "--sheet",
        sheet,
        "--cluster",
        address,
    ]
    with subprocess.Popen(call, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as run:
        run.stdout.readline()
        scheduler.kill()
        _, said = run.communicate(timeout=120)
    assert (run.returncode, "Traceback" in said) == (1, False), said
    assert "the scheduler was lost" in said


def test_a_worker_without_the_folder_or_the_version_says_so(tmp_path):
    with pytest.raises(mepat.MepatError, match="Share the folder"):
        workers._in_folder(tmp_path / "none", print)
    with pytest.raises(mepat.MepatError, match=r"Install 0\.0"):
        clusters._as_here(print, "0.0")


def test_an_address_that_is_none(cli, gum_bundle):
    finished = cli("run", gum_bundle, "x.jpg", "--strokes=20", "--cluster", "nonsense://")
    assert (finished.code, "no Dask scheduler" in finished.err) == (1, True)
