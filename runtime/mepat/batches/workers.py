"""Doing one thing to many items, in order, on one core or on all, with a progress bar."""

import functools
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeVar

from mepat.core.memory import keep_freed_memory
from mepat_protocol.errors import MepatError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

Call = Callable[[], Any]

# Inside `mepat.cluster`: what makes the calls there, and gives their outcomes in order.
elsewhere: ContextVar[Callable[[Iterable[Call]], Iterator[Any]] | None] = ContextVar(
    "elsewhere", default=None
)

WORKER_START_SECONDS = 1.0  # about what starting workers costs, with their imports


def each(
    work: Callable[..., Outcome],
    items: Sequence[Item],
    *arguments: Any,
    jobs: int | None = None,
    label: str = "Working",
    heavy: bool = False,
) -> Iterator[Outcome]:
    """`work(item, *arguments)` for every item.

    With `jobs` unset, the items are done here until the rest look long enough to repay starting
    a worker on each core. `heavy` says so in advance. Inside `mepat.cluster`, all go there.
    """
    keep_freed_memory()
    outcomes = _outcomes(work, items, arguments, jobs, heavy)
    if len(items) < 2 or not sys.stderr.isatty():
        yield from outcomes
        return
    from tqdm import tqdm

    with tqdm(desc=label, total=len(items), unit="", leave=False, dynamic_ncols=True) as bar:
        for outcome in outcomes:
            bar.update()
            bar.clear()  # the caller may print
            yield outcome
            bar.refresh()


def _outcomes(
    work: Callable[..., Outcome],
    items: Sequence[Item],
    arguments: tuple[Any, ...],
    jobs: int | None,
    heavy: bool,
) -> Iterator[Outcome]:
    done, spent, remote = 0, 0.0, elsewhere.get()
    share_out = bool(remote) or (jobs != 1 and (heavy or jobs is not None) and len(items) > 1)
    while done < len(items) and not share_out:
        started = time.perf_counter()
        outcome = work(items[done], *arguments)
        spent += (time.perf_counter() - started) * (done > 0)  # the first one pays for imports
        done += 1
        yield outcome
        left = len(items) - done
        ahead = spent / done * left
        share_out = jobs is None and left > 1 and ahead > 2 * WORKER_START_SECONDS
    if done < len(items):
        calls = (functools.partial(work, item, *arguments) for item in items[done:])
        yield from remote(calls) if remote else shared_out(calls, jobs)


def shared_out(calls: Iterable[Call], jobs: int | None = None) -> Iterator[Any]:
    """The outcomes of `calls` in order, from `jobs` worker processes; by default one a core."""
    from concurrent.futures import BrokenExecutor

    from joblib import Parallel, delayed

    parallel = Parallel(
        n_jobs=jobs or -1, return_as="generator", initializer=_end_with, initargs=(os.getpid(),)
    )
    # A call goes as the function, not as an argument: on Dask, joblib would put a large argument
    # on one worker alone, and it would be lost with that worker.
    here = Path.cwd()
    try:
        yield from parallel(delayed(functools.partial(_in_folder, here, call))() for call in calls)
    except BrokenExecutor as error:
        raise MepatError(
            "A worker was stopped, most likely for lack of memory.",
            "Try again with fewer {jobs}; a batch with -o goes on where it was with {resume}.",
        ) from error


def _end_with(parent: int) -> None:
    """End this worker when the process that started it is killed, and cannot do so itself."""
    import multiprocessing
    import threading

    def watch() -> None:
        if sys.platform == "win32":  # where an orphan keeps its parent's number
            multiprocessing.parent_process().join()
        while sys.platform != "win32" and os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _in_folder(folder: Path, call: Call) -> Any:
    """Workers outlive a batch, and the caller may have changed folder since they started."""
    if not folder.is_dir():
        raise MepatError(f"A worker cannot see {folder}. Share the folder under the same path.")
    os.chdir(folder)
    keep_freed_memory()
    return call()
