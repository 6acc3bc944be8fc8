"""Saves and loads `run.json`. It has its own copy of the levels, scripts and spellbook, safe from edits."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from waizards.errors import BadInput
from waizards.evolution.champion import Champion
from waizards.evolution.families import Family
from waizards.evolution.population import Population
from waizards.evolution.run import EvolutionRun, HistoryPoint, Share
from waizards.evolution.run_plan import RunPlan, Scenario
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


class _Scenario(Struct):
    level: Count
    teams: StoredTeams
    places: Positive
    bleed: tuple[float, float]


class _Plan(Struct, rename={"scenarios": "stages", "references": "yardstick"}):
    seed: int
    spellbook: Figures
    levels: list[tuple[str, str]]  # A name and a text.
    scripts: list[str]
    scenarios: Annotated[list[_Scenario], Some]
    starts: list[StoredFighter]
    against: list[StoredFighter]
    references: list[StoredFighter]
    locked: bool
    unit: str
    team_size: Count = 0
    most_blocks: Count = 0


class _Family(Struct, omit_defaults=True, rename={"fitness": "merit"}):
    basic: str
    members: Annotated[list[str], Some]
    fitness: float
    stalls: Count = 0


class _Champion(Struct, omit_defaults=True):
    script: str
    crowned: Positive
    score: Share
    strength: Share
    retest: Share | None = None


class _Run(Struct, rename={"champions": "hall"}):
    generation: Count
    plan: _Plan
    families: Annotated[list[_Family], Some]
    champions: list[_Champion]
    history: tuple[HistoryPoint, ...]
    strongest: _Champion | None = None


_FORMAT = Format("evolution run", 1, _Run, 64 * MB)


def save_run(path: Path, run: EvolutionRun) -> None:
    now = run.population
    families = [
        _Family(f.basic, list(map(script_text, f.members)), f.fitness, f.stalls) for f in now.families
    ]
    past = list(map(_stored_champion, now.champions))
    strongest = _stored_champion(now.strongest) if now.strongest else None
    _FORMAT.save(path, _Run(run.generation, _stored_plan(run.plan), families, past, run.history, strongest))


def load_run(path: Path) -> EvolutionRun:
    stored = _FORMAT.load(path)
    try:
        plan = _plan(stored.plan)
        if not bool(stored.generation) == bool(stored.champions) == bool(stored.history):
            raise BadInput("its past is missing")
        if any(family.basic not in ("", *plan.rules.spellbook.basics) for family in stored.families):
            raise BadInput("a family keeps an unknown spell")

        def script(text: str) -> Script:
            read = parse(text, spellbook=plan.rules.spellbook).with_source(None)
            if len(read.wizards) != (plan.team_size or 1):
                raise BadInput("a team is of the wrong size")
            return read

        def champion(each: _Champion) -> Champion:
            return Champion(script(each.script), each.crowned, each.score, each.strength, each.retest)

        families = (
            Family(f.basic, tuple(map(script, f.members)), f.fitness, f.stalls) for f in stored.families
        )
        champions, strongest = tuple(map(champion, stored.champions)), None
        if plan.unit and champions:  # Release 0.1.0 did not store the strongest.
            strongest = champion(stored.strongest or max(stored.champions, key=lambda each: each.strength))
        population = Population(stored.generation, tuple(families), champions, strongest)
        return EvolutionRun(plan, population, stored.history)
    except BadInput as error:
        raise BadInput(f"{path}: damaged ({error})") from error


def saved_seed_and_generation(path: Path) -> tuple[int, int]:
    stored = _FORMAT.load(path)
    return stored.plan.seed, stored.generation


def _stored_champion(champion: Champion) -> _Champion:
    text = script_text(champion.script)
    return _Champion(text, champion.crowned, champion.score, champion.strength, champion.retest)


def _stored_plan(plan: RunPlan) -> _Plan:
    scripts: dict[str, int] = {}
    levels, scenarios = plan.levels, []
    for each in plan.scenarios:
        teams, rules = stored_teams(each.lineup.teams, scripts), each.lineup.rules
        bleed = rules.bleed_from, rules.bleed_until
        scenarios.append(_Scenario(levels.index(each.lineup.level), teams, each.places, bleed))
    starts, against, references = stored_teams([plan.starts, plan.against, plan.references], scripts)
    texts = [(level.name, level_text(level)) for level in levels]
    copies = plan.rules.spellbook.figures(), texts, list(scripts)
    return _Plan(
        plan.seed,
        *copies,
        scenarios,
        starts,
        against,
        references,
        plan.locked,
        plan.unit,
        plan.team_size,
        plan.most_blocks,
    )


def _plan(stored: _Plan) -> RunPlan:
    spellbook = from_figures(stored.spellbook, "its spellbook")
    teams = team_reader(stored.scripts, spellbook)
    levels = [parse_level(text, name) for name, text in stored.levels]
    if any(scenario.level >= len(levels) for scenario in stored.scenarios):
        raise BadInput("a level is missing")
    scenarios = tuple(
        Scenario(Lineup(levels[each.level], teams(each.teams), Rules(spellbook, *each.bleed)), each.places)
        for each in stored.scenarios
    )
    starts, against, references = teams([stored.starts, stored.against, stored.references])
    return RunPlan(
        stored.seed,
        scenarios,
        starts,
        against,
        references,
        stored.locked,
        stored.unit,
        stored.team_size,
        stored.most_blocks,
    )
