import os
import subprocess
import sys
import time
from contextlib import closing

import pytest

from tests.jobs import sample_jobs
from waizards.jobs import worker, worker_pool
from waizards.jobs.latest_job import LatestJob
from waizards.jobs.spare_work import SpareTask, SpareWork
from waizards.jobs.worker_pool import Workers

HUNG_SECONDS = 500  # This only keeps a failing test from waiting for ever.


@pytest.fixture(scope="module")
def workers():
    """They run at full priority and are never killed for being slow, so a busy machine changes nothing."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(worker_pool, "QUICK_NICENESS", 0)
        patch.setattr(worker_pool, "LASTING_NICENESS", 0)
        patch.setattr(worker, "GRACE_SECONDS", HUNG_SECONDS)
        workers = Workers(quick=1)
        yield workers
        workers.close()


def wait(workers, until):
    deadline = time.monotonic() + HUNG_SECONDS
    while not until():
        assert time.monotonic() < deadline
        workers.poll()
        time.sleep(0.002)


def finish(workers, job):
    wait(workers, lambda: not job.running)
    return job


def test_a_generator_streams_every_value(workers):
    seen = []
    job = finish(workers, workers.start(sample_jobs.count, 5, each=seen.append))
    assert (seen, job.value, job.error) == ([0, 1, 2, 3, 4], 4, "")


def test_done_is_called_once_after_a_success_or_a_failure_and_never_after_a_cancel(workers):
    ended = []
    workers.start(sample_jobs.count, 3, done=ended.append).cancel()
    for work, *args in [(sample_jobs.count, 3), (sample_jobs.refuse,)]:
        finish(workers, workers.start(work, *args, done=lambda job: ended.append((job.value, job.error))))
    assert ended == [(2, ""), (None, "no such level")]


def test_cancelling_silences_running_and_queued_jobs_and_keeps_the_worker(workers):
    pid = finish(workers, workers.start(os.getpid)).value
    running, queued = workers.start(sample_jobs.count), workers.start(os._exit, 1)
    wait(workers, lambda: running.value)
    last = running.value
    running.cancel()
    queued.cancel()
    assert finish(workers, workers.start(os.getpid)).value == pid
    assert (running.value, queued.value) == (last, None)


def test_an_idle_worker_is_released_and_a_busy_one_is_not(workers):
    pid = finish(workers, workers.start(os.getpid)).value
    workers.release_idle()
    running = workers.start(sample_jobs.count)
    wait(workers, lambda: running.value)
    workers.release_idle()
    running.stop()
    assert not finish(workers, running).error
    assert finish(workers, workers.start(os.getpid)).value != pid


@pytest.mark.parametrize("start_at_once", [True, False])
def test_spare_work_keeps_an_idle_worker_only_if_it_is_slow_to_start(workers, monkeypatch, start_at_once):
    monkeypatch.setattr(Workers, "start_at_once", start_at_once)
    spare_work, task = SpareWork(), SpareTask(os.getpid)
    spare_work.workers = workers
    spare_work.want(task)
    spare_work.end_frame()
    finish(workers, task.job)
    spare_work.end_frame()
    assert (finish(workers, workers.start(os.getpid)).value != task.value) == start_at_once


def test_after_a_quiet_while_only_the_latest_worker_is_kept(workers, monkeypatch):
    with closing(Workers(quick=2)) as pair:
        jobs = [pair.start(os.getpid) for _ in range(2)]
        pids = {finish(pair, job).value for job in jobs}
        with monkeypatch.context() as patch:
            patch.setattr(Workers, "start_at_once", True)
            patch.setattr(worker_pool, "QUIET_SECONDS", -1)
            pair.poll()
        jobs = [pair.start(os.getpid) for _ in range(2)]
        assert [finish(pair, job).value in pids for job in jobs] == [True, False]


def test_a_cancelled_job_that_does_not_stop_is_killed(workers, monkeypatch):
    monkeypatch.setattr(worker, "GRACE_SECONDS", 0.05)
    job = workers.start(sample_jobs.hang)
    wait(workers, lambda: job.value)
    job.cancel()
    assert finish(workers, workers.start(os.getpid)).value not in (None, job.value)


def test_a_stopped_job_delivers_its_values_however_slow_it_is(workers, monkeypatch):
    monkeypatch.setattr(worker, "GRACE_SECONDS", 0)
    job = workers.start(sample_jobs.count_slowly)
    job.stop()
    assert finish(workers, job).value is not None


def test_errors_arrive_as_messages(workers):
    assert finish(workers, workers.start(sample_jobs.refuse)).error == "no such level"
    assert "ZeroDivisionError" in finish(workers, workers.start(divmod, 1, 0)).error


def test_a_dead_worker_is_reported_and_replaced(workers):
    assert "stopped unexpectedly" in finish(workers, workers.start(os._exit, 1)).error
    assert finish(workers, workers.start(abs, -3)).value == 3


def test_a_lasting_job_does_not_hold_up_quick_ones(workers):
    endless = workers.start(sample_jobs.count, lasting=True)
    assert finish(workers, workers.start(abs, -3)).value == 3
    assert endless.running
    endless.cancel()


def test_only_the_latest_arguments_get_a_result(workers):
    latest = LatestJob(workers)
    old = latest.ask(sample_jobs.count)
    wait(workers, lambda: old.value)
    assert latest.ask(sample_jobs.count) is old
    new = latest.ask(abs, -7)
    assert (new.value, old.running) == (None, False)
    assert finish(workers, new).value == 7


def test_workers_do_not_import_pygame(workers):
    assert finish(workers, workers.start(sample_jobs.has_imported, "pygame")).value is False


@pytest.mark.skipif(sys.platform != "linux", reason="workers fork only on Linux")
def test_a_workers_own_pool_can_share_what_it_has_loaded(workers):
    assert finish(workers, workers.start(sample_jobs.forked_pool_inherits, "colorsys")).value is True


def test_workers_die_with_a_killed_window(pytestconfig):
    program = (
        "from tests.jobs.sample_jobs import hang\n"
        "from waizards.jobs.worker_pool import Workers; import time\n"
        "workers = Workers(); workers.start(hang, each=lambda pid: print(pid, flush=True))\n"
        "while True: workers.poll(); time.sleep(0.01)"
    )
    window = subprocess.Popen(
        [sys.executable, "-c", program], stdout=subprocess.PIPE, cwd=pytestconfig.rootpath
    )
    assert int(window.stdout.readline()) != window.pid
    window.kill()
    # The worker shares the pipe, so it closes only when both have gone.
    assert window.communicate(timeout=HUNG_SECONDS)[0] == b""
