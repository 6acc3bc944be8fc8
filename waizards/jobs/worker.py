"""Runs jobs in one worker process, which reports back through a pipe."""

import ctypes
import multiprocessing
import os
import pickle
import sys
import time
import traceback
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, NamedTuple

from waizards.errors import BadInput
from waizards.jobs.executors import SPAWN, follow_parent

GRACE_SECONDS = 5.0  # A cancelled job that has not stopped by then is killed with its process.
_STOP = b""
_WINDOWS_BELOW_NORMAL = 0x4000


class ValueReport(NamedTuple):
    """This report carries what a job yielded or returned."""

    value: Any


class EndReport(NamedTuple):
    """This report is a job's last."""

    error: str = ""  # For the player.
    trace: str = ""  # For the log.


class Worker:
    """A worker controls one process, which starts with the first job, and again after it dies."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self.start_method = "spawn"
        self._process: BaseProcess | None = None
        self._pipe: Connection

    def run(
        self, call: bytes, stopped: Callable[[], bool], cancelled: Callable[[], bool]
    ) -> Iterator[ValueReport | EndReport]:
        """Yield the reports of a pickled call, ending with an `EndReport`. This blocks, so give it a thread.

        A stopped call ends at its next yield, however long that takes. A cancelled one gets `GRACE_SECONDS`.
        """
        try:
            if self._process is None or not self._process.is_alive():
                self._spawn()
            self._pipe.send_bytes(call)
            yield from self._listen(stopped, cancelled)
        except Exception:
            self.kill()
            yield EndReport("The background worker stopped unexpectedly.", traceback.format_exc())

    def kill(self, wait: bool = True) -> None:
        process, self._process = self._process, None
        if process is not None:
            process.kill()
            process.join(None if wait else 0)

    def _spawn(self) -> None:
        self._pipe, far_end = SPAWN.Pipe()
        with far_end:
            # Not a daemon, because those may not start processes of their own.
            context: Any = multiprocessing.get_context(self.start_method)
            process = context.Process(target=_serve, args=(far_end, self._niceness, dict(os.environ)))
            process.start()
        self._process = process

    def _listen(
        self, stopped: Callable[[], bool], cancelled: Callable[[], bool]
    ) -> Iterator[ValueReport | EndReport]:
        deadline, stop_sent = None, False
        while deadline is None or time.monotonic() < deadline:
            if not stop_sent and (stopped() or cancelled()):
                self._pipe.send_bytes(_STOP)
                stop_sent = True
            if stop_sent and deadline is None and cancelled():
                deadline = time.monotonic() + GRACE_SECONDS
            if self._pipe.poll(0.02):
                report = self._pipe.recv()
                yield report
                if isinstance(report, EndReport):
                    return
        self.kill()
        yield EndReport()


def _serve(pipe: Connection, niceness: int, environment: dict[str, str]) -> None:
    """Run each call that arrives. This is the worker process's main function."""
    follow_parent()
    os.environ.clear()  # A fork server's is as old as the server.
    os.environ.update(environment)
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _WINDOWS_BELOW_NORMAL)
    else:
        os.nice(niceness)
    with suppress(EOFError, OSError):  # The window has gone.
        while True:
            call = pipe.recv_bytes()
            if call != _STOP:  # A stop can arrive after its job has ended.
                pipe.send(_run_call(call, pipe))


def _run_call(call: bytes, pipe: Connection) -> EndReport:
    try:
        result = pickle.loads(call)()
        if not isinstance(result, Generator):
            pipe.send(ValueReport(result))
            return EndReport()
        with closing(result):
            for value in result:
                pipe.send(ValueReport(value))
                if pipe.poll():
                    break
    except BadInput as error:
        return EndReport(str(error))
    except Exception as error:
        return EndReport(f"Background work failed: {error!r}.", traceback.format_exc())
    return EndReport()
