"""An unordered map over the workers of a dask.distributed cluster. It knows nothing of names."""

import gc
import logging
import secrets
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from itertools import chain, islice
from multiprocessing import resource_tracker
from typing import Any, TypeVar

from onoma.errors import OnomaError, OnomaWarning, UsageError, require, warn
from onoma.version import __version__

distributed = require("distributed", "cluster")

T = TypeVar("T")
R = TypeVar("R")

LOCAL = "local"
CONNECT_SECONDS = 10
MAX_TASKS_AHEAD = 2000
"""Enough to keep hundreds of workers busy, and few enough for the scheduler's memory."""

log = logging.getLogger("onoma")


def map_on_cluster(
    work: Callable[[T], R], items: Iterable[T], scheduler: str, local_workers: int | None = None
) -> Iterator[R]:
    """Yield `work(item)` as each is finished. An item whose worker dies goes to another.

    `work` travels once to each worker, also to one that joins or restarts later. Its warnings are
    given here. The scheduler `local` is a new cluster, by default of a process for each core.
    """
    items = iter(items)
    if not (first := list(islice(items, 1))):
        return  # Starting a cluster takes seconds.
    with (
        _explained(),
        _client(scheduler, local_workers) as client,
        _installed(work, client) as name,
    ):
        running = distributed.as_completed(loop=client.loop)
        for item in chain(first, items):
            running.add(client.submit(_run, name, item, pure=False))
            while running.has_ready() or running.count() >= MAX_TASKS_AHEAD:
                yield _result(next(running))
        yield from map(_result, running)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise OnomaError(
            f"the cluster cannot run onoma ({error}). Install it on the scheduler and every worker"
        ) from None
    except distributed.KilledWorker:
        raise OnomaError(
            "several workers died on the same part of the work, perhaps for lack of memory. "
            "Run this again with fewer workers, or split the largest files"
        ) from None
    except (CancelledError, distributed.client.ClosedClientError, distributed.comm.CommClosedError):
        raise OnomaError("the scheduler went away or cancelled the work; run this again") from None


@contextmanager
def _client(scheduler: str, local_workers: int | None) -> Iterator[Any]:
    with ExitStack() as stack:
        where = scheduler
        if scheduler == LOCAL:
            with _holding_ctrl_c():
                where = stack.enter_context(local_cluster(local_workers))
        try:
            client = distributed.Client(where, timeout=CONNECT_SECONDS, set_as_default=False)
        except ValueError as error:
            raise UsageError(
                f"--scheduler takes {LOCAL}, or an address such as tcp://HOST:8786 ({error})"
            ) from None
        except (OSError, RuntimeError) as error:
            raise OnomaError(
                f"no Dask scheduler answered ({error}). Check the address, or try "
                f"--scheduler {LOCAL}",
                scheduler,
            ) from None
        stack.callback(client.close)
        if not client.nthreads():
            log.info("The cluster has no workers yet. The work starts when one joins.")
        yield client


def local_cluster(workers: int | None) -> Any:
    return distributed.LocalCluster(
        n_workers=workers or require("dask.system", "cluster").CPU_COUNT,
        threads_per_worker=1,
        host="127.0.0.1",
        # Dask serves its health routes even with no dashboard; this keeps them off a fixed port.
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        # Faults reach us as errors. Dask calls even a client that leaves mid-message critical.
        silence_logs=logging.CRITICAL + 1,
    )


@contextmanager
def _holding_ctrl_c() -> Iterator[None]:
    """Workers started in this block never hear Ctrl-C, which each would answer with a traceback.

    This process hears it when the block ends, and stops them.
    """
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # If a worker's start did this, it would lift the mask.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class _Holder(distributed.WorkerPlugin):  # type: ignore[name-defined,misc]
    """Keeps the work on a worker. Unlike scattered data, a plugin outlives every worker's death."""

    def __init__(self, work: Callable[[Any], Any]) -> None:
        self.work, self.version = work, __version__

    def setup(self, worker: object) -> None:
        """As in a command, the garbage collector is kept from rescanning each batch."""
        self.usual = gc.get_threshold()
        gc.set_threshold(50_000)

    def teardown(self, worker: object) -> None:
        gc.set_threshold(*self.usual)


@contextmanager
def _installed(work: Callable[[Any], Any], client: Any) -> Iterator[str]:
    name = f"onoma-{secrets.token_hex(6)}"
    try:
        client.register_plugin(_Holder(work), name=name)
        yield name
    finally:
        with suppress(Exception):  # A cluster that is gone holds nothing to remove.
            client.unregister_worker_plugin(name)


def _result(future: Any) -> Any:
    result, messages = future.result()
    for message in messages:
        warn(message)
    return result


def _run(name: str, item: Any) -> tuple[Any, list[str]]:
    """On a worker: the item's result, and the warnings that it gave."""
    holder = distributed.get_worker().plugins[name]
    if holder.version != __version__:
        raise OnomaError(
            f"a worker has onoma {__version__} and this machine has {holder.version}. "
            "Install the same version on both"
        )
    listener = _listener()
    listener.heard = []
    try:
        return holder.work(item), listener.heard
    finally:
        del listener.heard


@cache
def _listener() -> threading.local:
    """Sends a thread's warnings to its `heard` list, if it has one.

    `warnings.catch_warnings` would mix up the tasks of a worker that has several threads.
    """
    listener, show = threading.local(), warnings.showwarning

    def hear(message: Warning | str, category: type[Warning], *rest: Any) -> None:
        if category is OnomaWarning and hasattr(listener, "heard"):
            listener.heard.append(str(message))
        else:
            show(message, category, *rest)

    warnings.simplefilter("always", OnomaWarning)
    warnings.showwarning = hear  # type: ignore[assignment]
    return listener
