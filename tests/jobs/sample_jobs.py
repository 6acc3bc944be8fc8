"""Work for the workers under test, importable by a spawned process."""

import itertools
import os
import sys
import time

from waizards.errors import BadInput
from waizards.jobs.executors import fork_pools, processes


def count(limit=None):
    for number in itertools.islice(itertools.count(), limit):
        yield number
        time.sleep(0.002)


def count_slowly():
    for number in itertools.count():
        time.sleep(0.1)
        yield number


def hang():
    yield os.getpid()
    time.sleep(600)


def refuse():
    raise BadInput("no such level")


def has_imported(module):
    return module in sys.modules


def forked_pool_inherits(module):
    __import__(module)
    fork_pools()
    with processes(2) as pool:
        return pool.submit(has_imported, module).result()
