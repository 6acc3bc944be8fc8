"""Runs the window's slow work in worker processes.

A job is a call of a module-level function with picklable arguments. Keep the function outside `ui`, so
that workers never import pygame. If it is a generator, each value that it yields reaches the window as it
comes, and cancelling stops it at its next yield.
"""

import atexit
import logging
import multiprocessing
import pickle
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Generic, TypeVar

from waizards.jobs.executors import cores
from waizards.jobs.worker import EndReport, ValueReport, Worker
from waizards.storage.crashes import write_log

T = TypeVar("T")
Work = Callable[..., Iterator[T]] | Callable[..., T]

QUICK_NICENESS = 5
LASTING_NICENESS = 15
QUIET_SECONDS = 10.0  # After so long with no quick job, one worker is enough to keep warm.

log = logging.getLogger(__name__)


class Job(Generic[T]):
    """A job is one call in the background. It changes only in `Workers.poll`, and never once cancelled."""

    def __init__(
        self,
        call: bytes,
        each: Callable[[T], object] | None = None,
        done: Callable[["Job[T]"], object] | None = None,
    ) -> None:
        self.call = call
        self.value: T | None = None  # The newest that it yielded or returned.
        self.error = ""
        self.running = True  # Or waiting for its turn.
        self.stopping = False
        self._each = each
        self._done = done

    def cancel(self) -> None:
        self.running = False

    def stop(self) -> None:
        """End the job at its next yield. Unlike a cancelled job, it delivers its values until then."""
        self.stopping = True

    def receive(self, report: ValueReport | EndReport) -> None:
        if isinstance(report, EndReport):
            self.running, self.error = False, report.error
            if report.trace:
                log.error("%s\n%s", report.error, report.trace)
                self.error += f" {write_log(report.trace)}"
            if self._done:
                self._done(self)
        else:
            self.value = report.value
            if self._each:
                self._each(report.value)


class Workers:
    """Quick jobs share a few workers that stay warm. A lasting job gets its own, at a lower priority."""

    def __init__(self, quick: int | None = None, niceness: int = QUICK_NICENESS) -> None:
        self._quick = [Worker(niceness) for _ in range(quick or (2 if cores() <= 4 else 3))]
        self._idle = self._quick.copy()
        self._waiting: deque[Job[Any]] = deque()
        self._busy: dict[Worker, tuple[Job[Any], threading.Thread]] = {}
        self._reports: deque[tuple[Worker, ValueReport | EndReport]] = deque()
        self._start_method = "spawn"
        self._last_job_ended = time.monotonic()
        atexit.register(self.close)

    def share_memory(self, preload: str) -> None:
        """On Linux, fork new workers from one process that has imported that module.

        They then start at once and share its memory. Elsewhere a fork is unsafe or impossible.
        """
        if sys.platform == "linux":
            multiprocessing.set_forkserver_preload([preload])
            self._start_method = "forkserver"

    @property
    def start_at_once(self) -> bool:
        """Return whether a new worker is ready in milliseconds, so that an idle one need not be kept."""
        return self._start_method == "forkserver"

    def start(
        self,
        work: Work[T],
        *args: object,
        lasting: bool = False,
        each: Callable[[T], object] | None = None,
        done: Callable[[Job[T]], object] | None = None,
    ) -> Job[T]:
        """Begin `work(*args)`.

        `poll` calls `each` with every value, and `done` with the job once it has succeeded or failed.
        Neither is called after a cancel.
        """
        job = Job(pickle.dumps(partial(work, *args)), each, done)
        if lasting:
            self._assign(job, Worker(LASTING_NICENESS))
        else:
            self._waiting.append(job)
            self._dispatch()
        return job

    def warm(self, prepare: Callable[[], object]) -> None:
        """Have each idle quick worker call `prepare`, so that later jobs answer at once."""
        for _ in range(len(self._idle)):
            self.start(prepare)

    def release_idle(self, kept: int = 0) -> None:
        """End the processes of idle workers, but for the latest `kept`, to free what their jobs have left."""
        for worker in self._idle[::-1][kept:]:
            worker.kill(wait=False)  # At its low priority, it may take a busy machine seconds to die.

    def poll(self) -> bool:
        """Deliver the reports that have arrived, without waiting, and tell whether there were any."""
        arrived = len(self._reports)
        for _ in range(arrived):
            worker, report = self._reports.popleft()
            job, _ = self._busy[worker]
            if isinstance(report, EndReport):
                del self._busy[worker]
                if worker in self._quick:
                    self._idle.append(worker)
                    self._last_job_ended = time.monotonic()
            if job.running:
                job.receive(report)
        self._dispatch()
        if self.start_at_once and time.monotonic() - self._last_job_ended > QUIET_SECONDS:
            self.release_idle(kept=1)
        return arrived > 0

    def close(self) -> None:
        """End every job and process at once."""
        atexit.unregister(self.close)
        for job in self._waiting:
            job.cancel()
        for worker, (job, thread) in self._busy.items():
            job.cancel()
            while thread.is_alive():  # It may be starting its process just now.
                worker.kill()
                thread.join(0.01)
        for worker in self._quick:
            worker.kill()

    def _dispatch(self) -> None:
        self._waiting = deque(job for job in self._waiting if job.running)
        while self._waiting and self._idle:
            self._assign(self._waiting.popleft(), self._idle.pop())

    def _assign(self, job: Job[Any], worker: Worker) -> None:
        worker.start_method = self._start_method
        thread = threading.Thread(target=self._collect_reports, args=(job, worker), daemon=True)
        self._busy[worker] = job, thread
        thread.start()

    def _collect_reports(self, job: Job[Any], worker: Worker) -> None:
        for report in worker.run(job.call, lambda: job.stopping, lambda: not job.running):
            self._reports.append((worker, report))
        if worker not in self._quick:
            worker.kill()
