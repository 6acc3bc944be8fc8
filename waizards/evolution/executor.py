"""Runs evolution's tasks in this process, in several, or on a cluster."""

import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import contextmanager
from functools import partial
from typing import TypeVar, TypeVarTuple

from waizards.errors import BadInput
from waizards.evolution.run_plan import RunPlan
from waizards.jobs.executors import cluster, cores, processes, threads
from waizards.jobs.pickled_once import PickledOnce, unpickle_once
from waizards.script.syntax.tree import Script

Details = TypeVarTuple("Details")
Result = TypeVar("Result")


SharedScripts = PickledOnce[Script]

CLUSTER_WORKERS = 32  # How many a cluster is taken to have, since they may come and go.


class PlanExecutor:
    """An executor that gives the run's plan to each of its tasks."""

    def __init__(self, plan: RunPlan, executor: Executor, workers: int = 1) -> None:
        self.workers = workers  # It decides how finely work is divided, but never a result.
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
    workers = (jobs or cores()) if address is None else CLUSTER_WORKERS
    local = threads(1) if workers == 1 else processes(jobs)
    with local if address is None else cluster(address, "waizards.evolution.population") as executor:
        try:
            yield PlanExecutor(plan, executor, workers)
        except (BrokenExecutor, CancelledError) as error:
            raise BadInput("the run lost its workers; it is saved, and can be resumed") from error


def _call_with_plan(plan: bytes, work: Callable[..., Result], details: tuple[object, ...]) -> Result:
    return work(unpickle_once(plan), *details)
