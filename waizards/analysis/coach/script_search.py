"""Runs one of the coach's searches on a script's text, as a single job for a worker."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from waizards.analysis.coach.study import Study
from waizards.sim.script_slot import Slots

Report = TypeVar("Report")


def search_script(search: Callable[[Study], Iterator[Report]], slots: Slots, text: str) -> Iterator[Report]:
    """Yield the search's reports. The text is parsed here, so that the window need not wait for that."""
    yield from search(Study(slots, text))
