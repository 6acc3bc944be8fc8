"""Runs evolution's tasks in this process, in several, or on a cluster."""

import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import contextmanager
from functools import cached_property, lru_cache, partial
from typing import TypeVar, TypeVarTuple

from waizards.errors import BadInput
from waizards.evolution.run_plan import RunPlan
from waizards.jobs.executors import cluster, cores, processes, threads
from waizards.script.syntax.tree import Script

Details = TypeVarTuple("Details")
Result = TypeVar("Result")


@lru_cache(maxsize=8)
def _unpickled(pickled: bytes) -> object:
    """Keep one copy of a plan or of shared scripts, since each copy is packed anew for the engine."""
    return pickle.loads(pickled)


class SharedScripts(tuple[Script, ...]):
    """These scripts go to many tasks, so they are pickled once, and unpickled once in each worker."""

    @cached_property
    def _pickled(self) -> bytes:
        return pickle.dumps(tuple(self))

    def __reduce__(self) -> tuple[Callable[[bytes], object], tuple[bytes]]:
        return _unpickled, (self._pickled,)


class PlanExecutor:
    """An executor that gives the run's plan to each of its tasks."""

    def __init__(self, plan: RunPlan, executor: Executor) -> None:
        self._plan = pickle.dumps(plan)
        self._executor = executor

    def submit(self, work: Callable[[RunPlan, *Details], Result], *details: *Details) -> Future[Result]:
        """Start `work(plan, *details)`."""
        return self._executor.submit(partial(_call_with_plan, self._plan, work, details))


@contextmanager
def open_executor(
    plan: RunPlan, jobs: int | None = None, address: str | None = None
) -> Iterator[PlanExecutor]:
    """Use the dask scheduler at the address, or else that many local cores (all by default)."""
    alone = (jobs or cores()) == 1
    local = threads(1) if alone else processes(jobs)
    with local if address is None else cluster(address, "waizards.evolution.population") as executor:
        try:
            yield PlanExecutor(plan, executor)
        except (BrokenExecutor, CancelledError) as error:
            raise BadInput("the run lost its workers; it is saved, and can be resumed") from error


def _call_with_plan(plan: bytes, work: Callable[..., Result], details: tuple[object, ...]) -> Result:
    return work(_unpickled(plan), *details)
