"""Runs evolution's tasks in this process, in several, or on a cluster."""

import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import TypeVar, TypeVarTuple

from waizards.errors import BadInput
from waizards.evolution.run_plan import RunPlan
from waizards.jobs.executors import cluster, cores, processes, threads

Details = TypeVarTuple("Details")
Result = TypeVar("Result")

# A worker keeps one copy of a plan, since levels and bodies are packed once for each copy of a spellbook.
_unpacked = lru_cache(maxsize=4)(pickle.loads)


class PlanExecutor:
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
    return work(_unpacked(plan), *details)
