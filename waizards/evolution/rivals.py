"""Chooses the opponents that scripts are judged against. The field is broad, so no one trick beats it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from random import Random

from waizards.evolution.fitness import draw_contests, evaluate, sample_evenly
from waizards.evolution.random_nodes import random_loadout
from waizards.evolution.run_plan import RunPlan
from waizards.levels.level import Mode
from waizards.script.syntax.parser import parse
from waizards.script.syntax.tree import Script
from waizards.spellbook.book import bundled_spellbook

STYLES_MET = 5  # The best scripts with so many different basics.
REFERENCES_MET = 12
PAST_CHAMPIONS_MET = 3
SIMPLE_MET = 4
RIVAL_SEARCHES, HARDEST_OF_A_SEARCH = 4, 2
SIMPLE_TRIED = 24  # In each search, with random loadouts.
SEARCH_ROUND_SIZES, SEARCH_SURVIVORS = (3, 8), (8, HARDEST_OF_A_SEARCH)
SEARCH_WIZARDS = 4
NAMED_SHARE = 3  # Named opponents are met so many times as often as all the others together.

_CASTS = "if BasicReaches Aim Basic Aim  if UltimateReaches Aim Ultimate Aim"
_SIMPLE_OPENINGS = (
    "if True Move Toward",
    "if True Move Line",
    "if True Move Inward and Basic Aim",
    "if True Move Toward  if Bleeding or DANGER Current Move Safe",
)
_OBJECTIVE_OPENINGS = {
    Mode.SHRINES: "if True Move Toward SHRINE  if SHRINE Here Do Nothing",
    Mode.ORBS: "if Carrying Move Toward ALTAR  else Move Toward ORB",
}


def draw_rivals(
    rng: Random,
    plan: RunPlan,
    styles: Sequence[Script],
    past: Sequence[Script],
    hardest: Sequence[Script] = (),
) -> list[Script]:
    """List a generation's opponents. `styles` are the best with each basic, the strongest first.

    Past champions stop a run from going in circles. Simple scripts with the loadouts that are doing well
    expose a script that can handle only careful opponents.
    """
    strong = styles[:STYLES_MET]
    rivals = [*strong, *hardest, *past[-1:], *rng.sample(past, min(len(past), PAST_CHAMPIONS_MET))]
    rivals += sample_evenly(rng, [fighter.script for fighter in plan.references], REFERENCES_MET)
    rivals += (_simple_like(rng, plan, model) for model in sample_evenly(rng, strong, SIMPLE_MET))
    return with_named(rng, plan, rivals)


def hardest_rivals(
    plan: RunPlan, generation: int, search: int, styles: Sequence[Script], champion: Script
) -> list[Script]:
    """Return the scripts that do best against the champion, among some styles and many simple scripts.

    A champion soon beats nearly all of the usual rivals, and then only its weak spots have more to teach.
    """
    rng = plan.rng("hardest", generation, search)
    left = [*styles[search::RIVAL_SEARCHES], *random_simple_scripts(rng, plan, SIMPLE_TRIED)]
    for count, survivors in zip(SEARCH_ROUND_SIZES, SEARCH_SURVIVORS, strict=True):
        contests = draw_contests(rng, plan.smallest_scenarios, [champion], count, SEARCH_WIZARDS)
        left = [left[at] for at in (-evaluate(left, contests).fitness).argsort(kind="stable")[:survivors]]
    return left


def random_simple_scripts(rng: Random, plan: RunPlan, count: int) -> list[Script]:
    """Draw scripts that only walk and cast, with any loadout."""
    scripts = rng.choices(_simple_scripts(plan.modes), k=count)
    return [replace(script, loadout=random_loadout(rng, plan.rules.spellbook)) for script in scripts]


def with_named(rng: Random, plan: RunPlan, rivals: list[Script]) -> list[Script]:
    """Return the rivals, and the opponents that the player named in their due share."""
    named = [fighter.script for fighter in plan.against]
    return rivals + sample_evenly(rng, named, NAMED_SHARE * len(rivals) if named else 0)


def _simple_like(rng: Random, plan: RunPlan, model: Script) -> Script:
    return replace(rng.choice(_simple_scripts(plan.modes)), loadout=rng.choice(model.wizards).loadout)


@cache
def _simple_scripts(modes: frozenset[Mode]) -> list[Script]:
    openings = [opening for mode, opening in _OBJECTIVE_OPENINGS.items() if mode in modes]
    openings += _SIMPLE_OPENINGS if Mode.ELIMINATION in modes or not openings else ()
    return [parse(f"{opening} {_CASTS}", spellbook=bundled_spellbook()) for opening in openings]
