"""Provides the commands' executors. Leaving one's `with` block, as Ctrl-C does, drops queued work."""

import multiprocessing
import os
import pickle
import pkgutil
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from waizards.errors import BadInput, quoted

Task = TypeVar("Task")
Result = TypeVar("Result")

SPAWN = multiprocessing.get_context("spawn")  # A fork would copy the window and its threads.
CLUSTER_TIMEOUT = 10  # Seconds.
MOST_WINDOWS_PROCESSES = 61  # Python refuses a larger pool there.

_start_method = "spawn"


def cores() -> int:
    """Return how many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def fork_pools() -> None:
    """Have `processes` fork from now on, to share this process's memory. It must have no busy thread then."""
    global _start_method
    _start_method = "fork"


def follow_parent() -> None:
    """Make this child process leave Ctrl-C to its parent, and end when the parent does, even by a kill."""

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()


@contextmanager
def main_script_hidden() -> Iterator[None]:
    """Keep the processes that start meanwhile from running the program's main script again, as they would.

    Our workers need nothing from it, and a script with no `__main__` guard would start over in each of them.
    """
    main = vars(sys.modules["__main__"])
    hidden = {name: main[name] for name in ("__file__", "__spec__") if main.get(name)}
    main.update(dict.fromkeys(hidden))
    try:
        yield
    finally:
        main.update(hidden)


class _PromptlyPickling(ProcessPoolExecutor):
    """This pool pickles a task at once. A plain one leaves it to a thread, and a cache may fill meanwhile."""

    def submit(self, work: Callable[..., Result], /, *given: Any, **named: Any) -> Future[Result]:
        return super().submit(_call_pickled, pickle.dumps(partial(work, *given, **named)))


def _call_pickled(call: bytes) -> Any:
    return pickle.loads(call)()


@contextmanager
def threads(jobs: int | None = None) -> Iterator[Executor]:
    """Provide a thread for each core, or `jobs` threads. The engine releases the GIL, so it can use them."""
    pool = ThreadPoolExecutor(jobs or cores())
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def processes(jobs: int | None = None) -> Iterator[Executor]:
    """Provide a process for each core, or `jobs` processes, for work that is done in Python."""
    size = jobs or cores()
    if sys.platform == "win32":
        size = min(size, MOST_WINDOWS_PROCESSES)
    pool = _PromptlyPickling(size, multiprocessing.get_context(_start_method), follow_parent)
    others = set(SPAWN.active_children())
    try:
        yield pool
    except BaseException:
        for child in set(SPAWN.active_children()) - others:  # A running task may take long to finish.
            child.kill()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def cluster(address: str, module: str) -> Iterator[Executor]:
    """Provide the workers of a dask scheduler. It and they must be able to import the work's module."""
    try:
        from distributed import Client
    except ImportError as error:
        raise BadInput("a cluster needs dask: pip install distributed") from error
    dask: Any = Client  # It has no type annotations.
    no_answer = BadInput(f"no dask scheduler answers at {quoted(address)}")
    if not address.strip():
        raise no_answer
    try:
        client = dask(address, timeout=CLUSTER_TIMEOUT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise no_answer from error
    with client:
        try:
            client.wait_for_workers(1, timeout=CLUSTER_TIMEOUT)
        except TimeoutError as error:
            raise BadInput(f"the dask scheduler at {quoted(address)} has no workers") from error
        _check_importable(client, address, module)
        yield client.get_executor(pure=False)


def _check_importable(client: Any, address: str, module: str) -> None:
    """Raise `BadInput` naming a machine that lacks the module, where dask would hang or fail obscurely."""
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
    """Yield results as `executor.map` does, but submit only `ahead` tasks in advance."""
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
