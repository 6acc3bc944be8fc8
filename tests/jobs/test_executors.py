import itertools
import subprocess
import sys
import threading
import time
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from waizards.errors import BadInput
from waizards.jobs import executors
from waizards.jobs.executors import cluster, in_order, processes, threads


@pytest.mark.parametrize("executor", [threads, processes])
def test_results_keep_their_order_however_many_tasks_there_are(executor):
    with executor(2) as pool:
        results = in_order(pool, abs, itertools.count(0, -1), ahead=4)
        assert list(itertools.islice(results, 20)) == list(range(20))


def test_an_interrupt_ends_the_running_tasks():
    with pytest.raises(KeyboardInterrupt), processes(1) as pool:
        endless = pool.submit(time.sleep, 600)
        raise KeyboardInterrupt
    assert endless.done()


@pytest.mark.parametrize(("platform", "size"), [("win32", 61), ("linux", 128)])
def test_a_pool_is_no_larger_than_the_system_allows(monkeypatch, platform, size):
    monkeypatch.setattr(executors, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(executors, "_PromptlyPickling", pool := Mock())
    with processes(128):
        assert pool.call_args.args[0] == size


def test_a_scheduler_or_worker_without_the_game_is_named(tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(executors, "CLUSTER_TIMEOUT", 500)
    (tmp_path / "only_on_the_scheduler.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    loopback = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=0, processes=False, **loopback) as local:
        address = local.scheduler_address
        options = "--no-nanny", "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
        with subprocess.Popen(
            [sys.executable, "-m", "distributed.cli.dask_worker", address, *options]
        ) as worker:
            try:
                for module, machine in (("only_on_the_scheduler", "worker"), ("nowhere", "scheduler")):
                    complaint = f"the dask {machine} at .* cannot load the game .*{module}"
                    with pytest.raises(BadInput, match=complaint), cluster(address, module):
                        pass
            finally:
                worker.kill()


def test_a_process_gets_its_task_as_it_was_when_submitted():
    class Stamp:
        def __reduce__(self):
            return str, (threading.current_thread().name,)

    with processes(1) as pool:
        assert pool.submit(str, Stamp()).result() == threading.current_thread().name
