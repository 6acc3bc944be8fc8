"""Hands worker processes on from test to test, since each takes a second to load the engine."""

import os
import pickle
from functools import partial

from waizards.jobs.worker import EndReport, Worker

_resting = []  # The process and pipe of each worker that no test is using.


class KeptWorker(Worker):
    """This worker takes over a resting process, if there is one, and moves it to the present home."""

    def _spawn(self):
        if not _resting:
            super()._spawn()
            return
        self._process, self._pipe = _resting.pop()
        self._pipe.send_bytes(pickle.dumps(partial(_move_to, os.environ["WAIZARDS_HOME"])))
        while not isinstance(self._pipe.recv(), EndReport):
            pass


def keep_processes(workers):
    """Cancel the jobs of those `Workers`, and keep each quick worker's process that soon comes to rest."""
    for job, _ in workers._busy.values():
        job.cancel()
    for worker in workers._quick:
        if worker in workers._busy:
            _, thread = workers._busy[worker]
            thread.join(2)
            if thread.is_alive():
                continue
        if worker._process:
            _resting.append((worker._process, worker._pipe))
            worker._process = None


def _move_to(home):
    os.environ["WAIZARDS_HOME"] = home


def end_processes():
    while _resting:
        process, _ = _resting.pop()
        process.kill()
        process.join()
