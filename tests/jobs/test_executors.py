import itertools
import time

import pytest

from waizards.jobs.executors import in_order, processes, threads


@pytest.mark.parametrize("executor", [threads, processes])
def test_results_keep_their_order_however_many_tasks_there_are(executor):
    with executor(2) as pool:
        results = in_order(pool, abs, itertools.count(0, -1), ahead=4)
        assert list(itertools.islice(results, 20)) == list(range(20))


def test_an_interrupt_ends_the_tasks_in_hand():
    with pytest.raises(KeyboardInterrupt), processes(1) as pool:
        endless = pool.submit(time.sleep, 600)
        raise KeyboardInterrupt
    assert endless.done()
