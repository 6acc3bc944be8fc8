"""Executors for commands. Leaving one's `with` block, as Ctrl-C does, drops the work not yet begun."""

import os
import pkgutil
import sys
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
MOST_WINDOWS_PROCESSES = 61  # Python refuses a larger pool there.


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
    size = jobs or cores()
    if sys.platform == "win32":
        size = min(size, MOST_WINDOWS_PROCESSES)
    pool = ProcessPoolExecutor(size, SPAWN, follow_parent)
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
def cluster(address: str, module: str) -> Iterator[Executor]:
    """Runs work on the workers of a dask scheduler. It and they must be able to import the work's module."""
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
        _check_importable(client, address, module)
        yield client.get_executor(pure=False)


def _check_importable(client: Any, address: str, module: str) -> None:
    """Raises `BadInput` naming a machine that lacks the module, where dask would hang or fail obscurely."""
    # The question is a function of the standard library, since such a machine could not unpickle one of ours.
    question = pkgutil.resolve_name, f"{module}:__name__"
    answers = {}
    try:
        client.run_on_scheduler(*question)
    except ImportError as error:
        answers[f"scheduler at {quoted(address)}"] = error
    for worker, answer in client.run(*question, on_error="return").items():
        answers[f"worker at {quoted(worker)}"] = answer
    for machine, answer in answers.items():
        if isinstance(answer, Exception):
            raise BadInput(f"the dask {machine} cannot load the game ({answer}); install this version there")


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
