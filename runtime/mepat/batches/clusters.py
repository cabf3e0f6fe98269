"""Sending batches and calibrations to a Dask cluster, through joblib."""

import functools
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from mepat.batches import workers
from mepat.batches.workers import Call
from mepat.core.extras import require_extra
from mepat_protocol.errors import MepatError

PATIENCE_SECONDS = 20


@contextmanager
def cluster(address: str) -> Iterator[None]:
    """Inside this block, batches and calibrations run on the Dask scheduler at `address`.

    Its workers need this version of mepat, and the working folder and inputs at the same paths.
    """
    require_extra("cluster")
    from distributed import Client
    from joblib.parallel import get_active_backend, parallel_config

    with ExitStack() as stack:
        try:
            client = stack.enter_context(Client(address, timeout=PATIENCE_SECONDS))
            client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
        except (OSError, ValueError) as error:
            raise MepatError(
                f"{address}: no Dask scheduler with a worker answers ({error}). Start "
                "`dask scheduler` and `dask worker`, and give an address such as tcp://HOST:8786."
            ) from error
        stack.enter_context(parallel_config(backend="dask"))
        # Where it counts one thread, joblib does the work itself, on this machine.
        backend, _ = get_active_backend()
        threads = backend.effective_n_jobs
        backend.effective_n_jobs = lambda n_jobs: max(threads(n_jobs), 2)
        token = workers.elsewhere.set(functools.partial(_on_workers, address))
        stack.callback(workers.elsewhere.reset, token)
        yield


def _on_workers(address: str, calls: Iterable[Call]) -> Iterator[Any]:
    from concurrent.futures import CancelledError

    from distributed import KilledWorker
    from distributed.comm import CommClosedError

    try:
        yield from workers.shared_out(
            functools.partial(_as_here, call, _version()) for call in calls
        )
    except (CancelledError, KilledWorker, CommClosedError) as error:
        raise MepatError(
            f"{address}: the scheduler was lost, or its workers keep stopping.",
            "Start them again; a batch with -o goes on where it was with {resume}.",
        ) from error


def _as_here(call: Call, version: str) -> Any:
    """Runs on a worker."""
    from threadpoolctl import threadpool_limits

    if _version() != version:
        raise MepatError(f"A worker has mepat {_version()}. Install {version} on every one.")
    with threadpool_limits(1):  # more threads can change last digits
        return call()


@functools.cache
def _version() -> str:
    from importlib.metadata import version

    return version("mepat")
