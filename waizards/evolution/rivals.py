"""Chooses the opponents that scripts are judged against. The field is broad, so no one trick beats it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from random import Random

from waizards.evolution.enemy_tests import without_exceptions
from waizards.evolution.fitness import sample_evenly
from waizards.evolution.run_plan import FIRST_MATURE, RunPlan
from waizards.evolution.tidying import tidy
from waizards.levels.level import Mode
from waizards.script.syntax.parser import parse
from waizards.script.syntax.tree import Script
from waizards.spellbook.book import bundled_spellbook

STYLES_MET, TOP_STYLES = 11, 4  # The best scripts with so many different basics.
FIRST_STYLES_MET, GENERATIONS_A_STYLE = 5, 4  # The weaker ones join as they improve.
MATURE_REPEATS = 2  # In a mature run the top styles are the strongest opponents there are.
REFERENCES_MET = 13
PAST_CHAMPIONS_MET = 3
SIMPLE_MET = 10
HOLDERS_MET, BORROWERS_MET = 5, 2  # In a search against one basic.
NAMED_SHARE = 3  # Named opponents are met so many times as often as all the others together.

_CASTS = "if BasicReaches Aim Basic Aim  if UltimateReaches Aim Ultimate Aim"
_SIMPLE_OPENINGS = (
    "if True Move Toward",
    "if True Move Line",
    "if True Move Inward and Basic Aim",
    "if True Move Line  if Aura < 3 and not EXPOSED Here Meditate",
    "if True Meditate  if Bleeding or DANGER Here Move Safe",
    "if True Move Toward  if Bleeding or DANGER Current Move Safe",
    "if True Move Toward  if Target Shielded or DANGER Current Move Away",
    "if not DANGER Inward Move Inward  if ENEMY within 4 or THREAT within 4 Move Away",
    "if True Move Inward  if THREAT within 7 Move Away",
    "if not EXPOSED Inward Move Inward  if DANGER Current Move Safe  if EXPOSED Here Basic Lead",
)
_OBJECTIVE_OPENINGS = {
    Mode.SHRINES: "if True Move Toward SHRINE  if SHRINE Here Do Nothing",
    Mode.ORBS: "if Carrying Move Toward ALTAR  else Move Toward ORB",
}


def draw_rivals(
    plan: RunPlan,
    generation: int,
    styles: Sequence[Script],
    past: Sequence[Script],
    hybrids: Sequence[Script] = (),
) -> list[Script]:
    """List a generation's opponents. `styles` are the best with each basic, the strongest first.

    Past champions stop a run from going in circles. Simple scripts with the loadouts of the others
    expose a script that can handle only careful opponents, and hybrids one that knows only its own kind.
    """
    rng, count = plan.rng("rivals", generation), FIRST_STYLES_MET + generation // GENERATIONS_A_STYLE
    styles = styles[: min(count, STYLES_MET)]
    strong = [tidy(without_exceptions(style, plan.rules.spellbook.basics)) for style in styles]
    top = [*styles[:TOP_STYLES]] * (MATURE_REPEATS if generation >= FIRST_MATURE else 1)
    rivals = [*strong, *top, *hybrids, *rng.sample(past, min(len(past), PAST_CHAMPIONS_MET))]
    references = [fighter.script for fighter in plan.references]
    rivals += sample_evenly(rng, references, REFERENCES_MET)
    models = sample_evenly(rng, [*strong, *references], SIMPLE_MET)
    openings = sample_evenly(rng, _simple_scripts(plan.modes), SIMPLE_MET)
    rivals += (
        replace(script, loadout=rng.choice(model.wizards).loadout)
        for script, model in zip(openings, models, strict=True)
    )
    return _with_named(rng, plan, rivals)


def rivals_with(rng: Random, basic: str, rivals: Sequence[Script]) -> list[Script]:
    """List opponents with one basic. Few rivals hold it, so some others borrow it, for variety."""
    holders = [rival for rival in rivals if any(each.loadout.basic == basic for each in rival.wizards)]
    borrowers = (
        rival.with_loadout(replace(rival.wizards[0].loadout, basic=basic))
        for rival in rng.choices(rivals, k=BORROWERS_MET)
    )
    return [*sample_evenly(rng, holders, HOLDERS_MET), *borrowers]


def _with_named(rng: Random, plan: RunPlan, rivals: list[Script]) -> list[Script]:
    """Return the rivals, and the opponents that the player named in their due share."""
    named = [fighter.script for fighter in plan.against]
    return rivals + sample_evenly(rng, named, NAMED_SHARE * len(rivals) if named else 0)


@cache
def _simple_scripts(modes: frozenset[Mode]) -> list[Script]:
    openings = [opening for mode, opening in _OBJECTIVE_OPENINGS.items() if mode in modes]
    openings += _SIMPLE_OPENINGS if Mode.ELIMINATION in modes or not openings else ()
    return [parse(f"{opening} {_CASTS}", spellbook=bundled_spellbook()) for opening in openings]
