"""What the window and the command ask of evolution. `evolve` and `look_up` can be given to a worker."""

import time
from collections.abc import Iterator
from dataclasses import dataclass

from waizards.evolution.crew import hire
from waizards.evolution.folder import Folder
from waizards.evolution.history import Point
from waizards.evolution.plan import Plan
from waizards.evolution.population import founders, next_generation
from waizards.evolution.run import Run
from waizards.jobs.executors import cores


@dataclass(frozen=True, slots=True)
class Progress:
    """All that there is to show of a run. Before the first generation it has no history and no champion."""

    folder: Folder
    plan: Plan
    generation: int
    history: tuple[Point, ...]  # Ends with this generation. A long run keeps an even sample.
    champions: dict[int, str]  # Texts by when they were crowned: the first, some since, and the present one.
    styles: dict[str, str]  # The best text for each basic spell, the strongest first.

    @property
    def champion(self) -> str:
        return next(reversed(self.champions.values()), "")


@dataclass(frozen=True, slots=True)
class Effort:
    """How long to breed, and on what. None of it changes what a generation comes to."""

    generations: int | None = None  # Counted from the run's start.
    seconds: float | None = None  # From now. With neither limit, it breeds until it is stopped.
    jobs: int | None = None  # All cores by default.
    cluster: str | None = None

    @staticmethod
    def beside_window() -> "Effort":
        return Effort(jobs=max(1, cores() - 1))


def evolve(folder: Folder, plan: Plan | None, effort: Effort) -> Iterator[Progress]:
    """Starts a run of `plan` in the folder, or with no plan resumes the one there.

    Yields the run as it stands, and then each generation once it is saved. It may be stopped at any moment.
    """
    began = time.monotonic()
    run = Run(plan, founders(plan)) if plan else folder.open()
    with hire(run.plan, effort.jobs, effort.cluster) as crew:
        if plan:
            folder.create(run)
        folder.drop_unsaved_row(run)
        yield _progress(folder, run)
        earlier, spent = run.seconds, 0.0
        while _goes_on(effort, run, spent):
            population = next_generation(run.plan, run.population, crew)
            spent = time.monotonic() - began
            before, run = run, run.after(population, earlier + spent)
            folder.save(before, run)
            yield _progress(folder, run)


def look_up(folder: Folder) -> Progress:
    return _progress(folder, folder.open())


def _goes_on(effort: Effort, run: Run, spent: float) -> bool:
    bred_enough = effort.generations is not None and run.generation >= effort.generations
    return not bred_enough and (effort.seconds is None or spent < effort.seconds)


def _progress(folder: Folder, run: Run) -> Progress:
    champions = {champion.crowned: run.champion_text(champion) for champion in run.population.hall}
    styles = run.style_texts() if run.generation else {}
    return Progress(folder, run.plan, run.generation, run.history, champions, styles)
