"""What the window and the command ask of evolution. `evolve` and `look_up` can be given to a worker."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from waizards.errors import BadInput
from waizards.evolution.champion import Champion
from waizards.evolution.executor import hire
from waizards.evolution.history import Point
from waizards.evolution.population import founders, next_generation
from waizards.evolution.run import EvolutionRun
from waizards.evolution.run_folder import RunFolder
from waizards.evolution.run_plan import RunPlan
from waizards.jobs.executors import cores


@dataclass(frozen=True, slots=True)
class Progress:
    """All that there is to show of a run. Before the first generation it has no history and no champion."""

    folder: RunFolder
    plan: RunPlan
    generation: int
    history: tuple[Point, ...]  # Ends with this generation. A long run keeps an even sample.
    champions: dict[int, str]  # Texts by when they were crowned: the first, some since, and the present one.
    styles: dict[str, str]  # The best text for each basic spell, the strongest first.
    best: Champion | None = None  # The one to offer the player. Its text is among `champions`.
    edits: dict[Path, Path] = field(default_factory=dict)  # Where edited scripts went, and where they were.
    table_problem: str = ""

    @property
    def champion(self) -> str:
        return self.champions[self.best.crowned] if self.best else ""

    @property
    def notices(self) -> list[str]:
        """Lists what has happened to the player's files since this run was started or resumed."""
        notices = [f"Your edited {edited.name} is kept as {kept}" for kept, edited in self.edits.items()]
        if self.table_problem:
            notices.append(f"{self.table_problem}. Its rows will be added once it can be written.")
        return notices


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


def evolve(folder: RunFolder, plan: RunPlan | None, effort: Effort) -> Iterator[Progress]:
    """Starts a run of `plan` in the folder, or with no plan resumes the one there.

    Yields the run as it stands, and then each generation once it is saved. It may be stopped at any moment.
    """
    began = time.monotonic()
    run = EvolutionRun(plan, founders(plan)) if plan else folder.open()
    with hire(run.plan, effort.jobs, effort.cluster) as crew:
        if plan:
            folder.create(run)
        edits: dict[Path, Path] = {}
        yield replace(
            _progress(folder, run), table_problem=_extend_table(folder, run) if run.generation else ""
        )
        earlier, spent = run.seconds, 0.0
        while _goes_on(effort, run, spent):
            population = next_generation(run.plan, run.population, crew)
            spent = time.monotonic() - began
            before, run = run, run.after(population, earlier + spent)
            edits = edits | {kept: edited for edited, kept in folder.save(before, run).items()}
            yield replace(_progress(folder, run), edits=edits, table_problem=_extend_table(folder, run))


def look_up(folder: RunFolder) -> Progress:
    return _progress(folder, folder.open())


def _goes_on(effort: Effort, run: EvolutionRun, spent: float) -> bool:
    bred_enough = effort.generations is not None and run.generation >= effort.generations
    return not bred_enough and (effort.seconds is None or spent < effort.seconds)


def _extend_table(folder: RunFolder, run: EvolutionRun) -> str:
    """Returns what went wrong, if anything. A spreadsheet that holds the file must not end the run."""
    try:
        folder.extend_table(run)
    except BadInput as error:
        return str(error)
    return ""


def _progress(folder: RunFolder, run: EvolutionRun) -> Progress:
    if not run.generation:
        return Progress(folder, run.plan, 0, (), {}, {})
    best = run.population.best
    known = sorted([*run.population.hall, best], key=lambda champion: champion.crowned)
    champions = {champion.crowned: run.champion_text(champion) for champion in known}
    return Progress(folder, run.plan, run.generation, run.history, champions, run.style_texts(), best)
