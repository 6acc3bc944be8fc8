"""What every helper process does first, so that it never outlives or crowds its parent."""

import multiprocessing
import os
import signal
import sys
import threading

SPAWN = multiprocessing.get_context("spawn")  # A fork would copy the window and its threads.

_WINDOWS_BELOW_NORMAL = 0x4000


def follow_parent() -> None:
    """Leaves Ctrl-C to the parent, and ends this process when the parent ends, even by a kill."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)


def give_way(niceness: int) -> None:
    """Lowers this process's priority for good."""
    if sys.platform == "win32":
        import ctypes

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _WINDOWS_BELOW_NORMAL)
    else:
        os.nice(niceness)
