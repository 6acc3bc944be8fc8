"""A question that keeps changing, such as the win rate of the script being typed."""

from typing import Generic

from waizards.jobs.worker_pool import Job, T, Work, Workers


class LatestJob(Generic[T]):
    """Ask on every frame. Only a changed question starts a job, and only its answer is ever seen."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._asked: tuple[object, Job[T]] | None = None

    def ask(self, work: Work[T], *args: object) -> Job[T]:
        """The job for `work(*args)`. Arguments are compared with `==`, so pass none that will be changed."""
        if self._asked is None or self._asked[0] != (work, args):
            self.forget()
            self._asked = (work, args), self._workers.start(work, *args)
        return self._asked[1]

    def forget(self) -> None:
        if self._asked is not None:
            self._asked[1].cancel()
        self._asked = None
