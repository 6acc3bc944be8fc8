"""Executors for commands. Leaving one's `with` block, as Ctrl-C does, drops the work not yet begun."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from waizards.errors import BadInput, quoted
from waizards.jobs.processes import SPAWN, follow_parent

Task = TypeVar("Task")
Result = TypeVar("Result")

CLUSTER_PATIENCE = 10  # Seconds.


def cores() -> int:
    """How many this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def threads(jobs: int | None = None) -> Iterator[Executor]:
    """For work inside the engine, which lets go of the GIL. One per core by default."""
    pool = ThreadPoolExecutor(jobs or cores())
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def processes(jobs: int | None = None) -> Iterator[Executor]:
    """For work in Python. One per core by default."""
    pool = ProcessPoolExecutor(jobs or cores(), SPAWN, follow_parent)
    others = set(SPAWN.active_children())
    try:
        yield pool
    except BaseException:
        for child in set(SPAWN.active_children()) - others:  # A task in hand may take long to finish.
            child.kill()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    """For work in Python, on the workers of a dask scheduler. They must have this version of the game."""
    try:
        from distributed import Client
    except ImportError as error:
        raise BadInput("a cluster needs dask: pip install distributed") from error
    dask: Any = Client  # It has no type annotations.
    absent = BadInput(f"no dask scheduler answers at {quoted(address)}")
    if not address.strip():
        raise absent
    try:
        client = dask(address, timeout=CLUSTER_PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise absent from error
    with client:
        try:
            client.wait_for_workers(1, timeout=CLUSTER_PATIENCE)
        except TimeoutError as error:
            raise BadInput(f"the dask scheduler at {quoted(address)} has no workers") from error
        yield client.get_executor(pure=False)


def in_order(
    executor: Executor, work: Callable[[Task], Result], tasks: Iterable[Task], ahead: int = 64
) -> Generator[Result, None, None]:
    """Like `executor.map`, but it submits only `ahead` tasks in advance, so that there may be any number."""
    pending: deque[Future[Result]] = deque()
    try:
        for task in tasks:
            pending.append(executor.submit(work, task))
            if len(pending) >= ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
