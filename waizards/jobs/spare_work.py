"""Runs work that nobody waits for, in the processor's spare time and only while its result is on show."""

from typing import Any, Generic

from waizards.jobs.worker_pool import Job, T, Work, Workers

WORKERS = 2
NICENESS = 10


class SpareTask(Generic[T]):
    """A task is a call that starts once it is wanted. If it is cancelled, it starts afresh the next time."""

    def __init__(self, work: Work[T], *args: object) -> None:
        self.work, self.args = work, args
        self.job: Job[T] | None = None

    @property
    def value(self) -> T | None:
        return self.job.value if self.job else None

    @property
    def error(self) -> str:
        return self.job.error if self.job else ""

    @property
    def finished(self) -> bool:
        return self.job is not None and not self.job.running


class SpareWork:
    """Spare work has workers of its own, at a low priority, so that no other job ever queues behind it."""

    def __init__(self) -> None:
        self.workers = Workers(WORKERS, NICENESS)
        self._wanted: list[SpareTask[Any]] = []
        self._wanted_before: list[SpareTask[Any]] = []

    def want(self, *tasks: SpareTask[Any]) -> None:
        """Ask for those tasks to run. Call it on every frame, or they are cancelled."""
        self._wanted += tasks

    def end_frame(self) -> None:
        """Cancel the unfinished tasks that this frame did not want, and start those that it did."""
        for task in self._wanted_before:
            if task.job and task.job.running and task not in self._wanted:
                task.job.cancel()
                task.job = None
        for task in self._wanted:
            task.job = task.job or self.workers.start(task.work, *task.args)
        self._wanted_before, self._wanted = self._wanted, []
        if self.workers.start_at_once:
            self.workers.release_idle()  # A search leaves up to 30 MB behind.
