"""A run as text and plain figures. It keeps its own levels, scripts and spellbook, safe from later edits."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from waizards.errors import BadInput
from waizards.evolution.champion import Champion
from waizards.evolution.families import Family
from waizards.evolution.history import Point, Share
from waizards.evolution.population import Population
from waizards.evolution.run import EvolutionRun
from waizards.evolution.run_plan import RunPlan, Stage
from waizards.levels.file_format import level_text, parse_level
from waizards.script.syntax.parser import parse
from waizards.script.syntax.printer import script_text
from waizards.script.syntax.tree import Script
from waizards.sim.frames import Count
from waizards.sim.lineup import Lineup, Rules
from waizards.sim.stored_teams import StoredFighter, StoredTeams, stored_teams, team_reader
from waizards.spellbook.book import Figures, from_figures
from waizards.storage.files import MB
from waizards.storage.formats import Format

Positive = Annotated[int, Meta(ge=1)]
Some = Meta(min_length=1)


class _Stage(Struct):
    level: Count
    teams: StoredTeams
    places: Positive
    bleed: tuple[float, float]


class _Plan(Struct):
    seed: int
    spellbook: Figures
    levels: list[tuple[str, str]]  # A name and a text.
    scripts: list[str]
    stages: Annotated[list[_Stage], Some]
    starts: list[StoredFighter]
    against: list[StoredFighter]
    yardstick: list[StoredFighter]
    locked: bool
    unit: str


class _Family(Struct):
    basic: str
    members: Annotated[list[str], Some]
    merit: float


class _Champion(Struct, omit_defaults=True):
    script: str
    crowned: Positive
    score: Share
    strength: Share
    retest: Share | None = None


class _Run(Struct):
    generation: Count
    plan: _Plan
    families: Annotated[list[_Family], Some]
    hall: list[_Champion]
    history: tuple[Point, ...]
    strongest: _Champion | None = None


_FORMAT = Format("evolution run", 1, _Run, 64 * MB)


def save_run(path: Path, run: EvolutionRun) -> None:
    families = [
        _Family(family.basic, list(map(script_text, family.members)), family.merit)
        for family in run.population.families
    ]
    hall = list(map(_stored_champion, run.population.hall))
    strongest = _stored_champion(run.population.strongest) if run.population.strongest else None
    _FORMAT.save(path, _Run(run.generation, _stored_plan(run.plan), families, hall, run.history, strongest))


def load_run(path: Path) -> EvolutionRun:
    stored = _FORMAT.load(path)
    try:
        plan = _plan(stored.plan)
        if not bool(stored.generation) == bool(stored.hall) == bool(stored.history):
            raise BadInput("its past is missing")
        if any(family.basic not in ("", *plan.rules.spellbook.basics) for family in stored.families):
            raise BadInput("a family keeps an unknown spell")

        def script(text: str) -> Script:
            read = parse(text, spellbook=plan.rules.spellbook)
            return Script(read.loadout, read.blocks)

        def champion(each: _Champion) -> Champion:
            return Champion(script(each.script), each.crowned, each.score, each.strength, each.retest)

        families = (Family(f.basic, tuple(map(script, f.members)), f.merit) for f in stored.families)
        hall, strongest = tuple(map(champion, stored.hall)), None
        if plan.unit and hall:  # Release 0.1.0 did not store the strongest.
            strongest = champion(stored.strongest or max(stored.hall, key=lambda each: each.strength))
        return EvolutionRun(
            plan, Population(stored.generation, tuple(families), hall, strongest), stored.history
        )
    except BadInput as error:
        raise BadInput(f"{path}: damaged ({error})") from error


def saved_mark(path: Path) -> tuple[int, int]:
    """The seed and the generation. Much quicker than `load_run`."""
    stored = _FORMAT.load(path)
    return stored.plan.seed, stored.generation


def _stored_champion(champion: Champion) -> _Champion:
    text = script_text(champion.script)
    return _Champion(text, champion.crowned, champion.score, champion.strength, champion.retest)


def _stored_plan(plan: RunPlan) -> _Plan:
    scripts: dict[str, int] = {}
    levels = plan.levels
    stages = [
        _Stage(
            levels.index(stage.lineup.level),
            stored_teams(stage.lineup.teams, scripts),
            stage.places,
            (stage.lineup.rules.bleed_from, stage.lineup.rules.bleed_until),
        )
        for stage in plan.stages
    ]
    starts, against, yardstick = stored_teams([plan.starts, plan.against, plan.yardstick], scripts)
    texts = [(level.name, level_text(level)) for level in levels]
    figures = plan.rules.spellbook.figures()
    return _Plan(
        plan.seed, figures, texts, list(scripts), stages, starts, against, yardstick, plan.locked, plan.unit
    )


def _plan(stored: _Plan) -> RunPlan:
    spellbook = from_figures(stored.spellbook, "its spellbook")
    teams = team_reader(stored.scripts, spellbook)
    levels = [parse_level(text, name) for name, text in stored.levels]
    if any(stage.level >= len(levels) for stage in stored.stages):
        raise BadInput("a level is missing")
    stages = tuple(
        Stage(Lineup(levels[stage.level], teams(stage.teams), Rules(spellbook, *stage.bleed)), stage.places)
        for stage in stored.stages
    )
    starts, against, yardstick = teams([stored.starts, stored.against, stored.yardstick])
    return RunPlan(stored.seed, stages, starts, against, yardstick, stored.locked, stored.unit)
