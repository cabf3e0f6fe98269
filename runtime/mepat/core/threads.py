"""Sharing a long input among cores, in fixed blocks, so that no digit depends on the cores."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

Block = TypeVar("Block")
Outcome = TypeVar("Outcome")

THREADS = min(os.cpu_count() or 1, 4)  # each holds a block in memory


def in_order(work: Callable[[Block], Outcome], blocks: Iterable[Block]) -> Iterator[Outcome]:
    """As `map`. Unlike an executor's, it takes only a few blocks ahead of the caller."""
    blocks = iter(blocks)
    first = list(islice(blocks, 2))
    if len(first) < 2:
        yield from map(work, first)
        return
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(THREADS) as pool:
        started = (pool.submit(work, block) for block in chain(first, blocks))
        waiting = deque(islice(started, THREADS))
        while waiting:
            waiting.extend(islice(started, 1))
            yield waiting.popleft().result()
