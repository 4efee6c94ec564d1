"""An ordered map over threads that reads only a little ahead of its consumer."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from onoma.errors import UsageError

T = TypeVar("T")
R = TypeVar("R")

MAX_JOBS = 256


def map_in_order(work: Callable[[T], R], items: Iterable[T], jobs: int) -> Iterator[R]:
    if not 1 <= jobs <= MAX_JOBS:
        raise UsageError(f"--jobs must be from 1 to {MAX_JOBS}, not {jobs}")
    return map(work, items) if jobs == 1 else _threaded(work, items, jobs)


def _threaded(work: Callable[[T], R], items: Iterable[T], jobs: int) -> Iterator[R]:
    """The caller's thread is one of the `jobs`: a thread too many would slow the others down."""
    pending: deque[tuple[T, Future[R]]] = deque()
    pool = ThreadPoolExecutor(jobs - 1, thread_name_prefix="onoma")
    try:
        for item in items:
            pending.append((item, pool.submit(work, item)))
            if len(pending) > 2 * jobs:
                yield _oldest(work, pending)
        while pending:
            yield _oldest(work, pending)
    finally:
        pool.shutdown(cancel_futures=True)


def _oldest(work: Callable[[T], R], pending: deque[tuple[T, Future[R]]]) -> R:
    """The first result. Until it is ready, take over work that no thread has started."""
    for at, (item, future) in enumerate(list(pending)):
        if not pending[0][1].done() and future.cancel():
            pending[at] = item, (future := Future())
            try:
                future.set_result(work(item))
            except Exception as error:  # It is raised in its turn, after the results before it.
                future.set_exception(error)
    return pending.popleft()[1].result()
