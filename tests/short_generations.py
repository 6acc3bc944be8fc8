"""Makes evolution far cheaper, for tests that are not about how well it breeds.

`python -m tests.short_generations ARGUMENTS` runs the program in that way.
"""

import sys

import pytest

from waizards.cli.main import main
from waizards.evolution import champion, population, pruning, schedule


def hand_out_few_tasks(patch):
    """This holds for any executor, since the process that hands out the tasks counts them."""
    patch.setattr(population, "BROODS", 4)
    patch.setattr(population, "SEARCH_ROUNDS", 2)
    patch.setattr(schedule, "SAMPLES", 1)
    patch.setattr(schedule, "FIRST_FAVOURED", 1)


def shorten_generations(patch):
    """This also shortens the tasks, so it holds only for those that run in this process."""
    hand_out_few_tasks(patch)
    patch.setattr(population, "SEARCH_ROUNDS", 1)
    patch.setattr(champion, "CONTESTS", 6)
    patch.setattr(champion, "MOST_CONTESTS", 6)
    patch.setattr(champion, "RETEST_CONTESTS", 6)
    patch.setattr(pruning, "WORK_LIMIT", 2000)


if __name__ == "__main__":
    shorten_generations(pytest.MonkeyPatch())
    main(sys.argv[1:])
