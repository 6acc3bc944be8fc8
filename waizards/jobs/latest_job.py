"""Keeps one job running for arguments that keep changing, such as a script that is being typed."""

from typing import Generic

from waizards.jobs.worker_pool import Job, T, Work, Workers


class LatestJob(Generic[T]):
    """This holds the job for the newest arguments, and cancels the one before. Ask it on every frame."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._asked: tuple[object, Job[T]] | None = None

    def ask(self, work: Work[T], *args: object) -> Job[T]:
        """Return the job for `work(*args)`. Arguments are compared with `==`, so do not mutate them later."""
        if self._asked is None or self._asked[0] != (work, args):
            self.forget()
            self._asked = (work, args), self._workers.start(work, *args)
        return self._asked[1]

    def forget(self) -> None:
        if self._asked is not None:
            self._asked[1].cancel()
        self._asked = None
