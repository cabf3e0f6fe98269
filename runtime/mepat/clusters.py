"""Sending batches and calibrations to a Dask cluster, through joblib."""

import functools
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from mepat.extras import require_extra
from mepat_protocol.errors import MepatError

PATIENCE_SECONDS = 20

Call = Callable[[], Any]

# While a cluster is in use: what makes a call fit for its workers.
for_workers: ContextVar[Callable[[Call], Call] | None] = ContextVar("for_workers", default=None)


@contextmanager
def cluster(address: str) -> Iterator[None]:
    """Inside this block, batches and calibrations run on the Dask scheduler at `address`.

    Its workers need this version of mepat, and the working folder and inputs at the same paths.
    """
    require_extra("cluster")
    from distributed import Client
    from joblib import parallel_config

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
        # The call goes as the function, not as an argument: joblib would put a large argument on
        # one worker alone, and it would be lost with that worker.
        here = (Path.cwd(), _version())
        token = for_workers.set(lambda call: functools.partial(_as_here, call, *here))
        stack.callback(for_workers.reset, token)
        yield


def _as_here(call: Call, folder: Path, version: str) -> Any:
    """Runs on a worker."""
    from threadpoolctl import threadpool_limits

    if _version() != version or not folder.is_dir():
        raise MepatError(
            f"A worker of the cluster needs mepat {version} (it has {_version()}) and the folder "
            f"{folder}. Install that version, and share the folder under the same path."
        )
    os.chdir(folder)
    with threadpool_limits(1):  # more threads can change last digits
        return call()


@functools.cache
def _version() -> str:
    from importlib.metadata import version

    return version("mepat")
