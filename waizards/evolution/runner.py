"""Starts, resumes and reads runs, for the command and for the window's workers."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from math import inf
from pathlib import Path

from waizards.errors import BadInput
from waizards.evolution.champion import Champion
from waizards.evolution.executor import open_executor
from waizards.evolution.population import Population, next_generation
from waizards.evolution.run import EvolutionRun, HistoryPoint
from waizards.evolution.run_folder import RunFolder
from waizards.evolution.run_plan import RunPlan


@dataclass(frozen=True, slots=True)
class RunProgress:
    """Holds what there is to show of a run. Before generation 1 it has no history and no champion."""

    folder: RunFolder
    plan: RunPlan
    generation: int
    history: tuple[HistoryPoint, ...]  # Ends with this generation. A long run keeps an even sample.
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
        """List what has happened to the player's files since this run was started or resumed."""
        notices = [f"Your edited {edited.name} is kept as {kept}" for kept, edited in self.edits.items()]
        if self.table_problem:
            notices.append(f"{self.table_problem}. Its rows will be added once it can be written.")
        return notices


@dataclass(frozen=True, slots=True)
class RunLimits:
    """Says how long to breed, and on what machines. None of it changes a generation's result."""

    generations: float = inf  # Counted from the run's start.
    seconds: float = inf  # From now. With neither limit, it breeds until it is stopped.
    jobs: int | None = None  # All cores by default.
    cluster: str | None = None


def evolve(folder: RunFolder, plan: RunPlan | None, limits: RunLimits) -> Iterator[RunProgress]:
    """Start a run of `plan` in the folder, or with no plan resume the one there.

    Yields the run as it stands, and then each generation once it is saved. It may be stopped at any moment.
    """
    began = time.monotonic()
    run = EvolutionRun(plan, Population.first(plan)) if plan else folder.open()
    with open_executor(run.plan, limits.jobs, limits.cluster) as executor:
        if plan:
            folder.create(run)
        edits: dict[Path, Path] = {}
        yield replace(_progress(folder, run), table_problem=_extend_table(folder, run))
        earlier, spent = run.seconds, 0.0
        while run.generation < limits.generations and spent < limits.seconds:
            population = next_generation(run.plan, run.population, executor)
            spent = time.monotonic() - began
            before, run = run, run.after(population, earlier + spent)
            edits = edits | {kept: edited for edited, kept in folder.save(before, run).items()}
            yield replace(_progress(folder, run), edits=edits, table_problem=_extend_table(folder, run))


def read_progress(folder: RunFolder) -> RunProgress:
    return _progress(folder, folder.open())


def _extend_table(folder: RunFolder, run: EvolutionRun) -> str:
    """Add the new rows and return any error, since a spreadsheet that holds the file must not end the run."""
    try:
        if run.generation:
            folder.extend_table(run)
    except BadInput as error:
        return str(error)
    return ""


def _progress(folder: RunFolder, run: EvolutionRun) -> RunProgress:
    if not run.generation:
        return RunProgress(folder, run.plan, 0, (), {}, {})
    best = run.population.best
    known = sorted([*run.population.champions, best], key=lambda champion: champion.crowned)
    champions = {champion.crowned: run.champion_text(champion) for champion in known}
    return RunProgress(folder, run.plan, run.generation, run.history, champions, run.style_texts(), best)
