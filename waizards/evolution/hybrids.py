"""Crosses the blocks of the leading scripts with other loadouts, to find strong scripts of many kinds.

A family's blocks come to suit its own loadout, so a run alone would meet only a few strong opponents, and
learn just their habits. Good blocks are mostly good with any spells, so a hybrid is a quick way to one more.
"""

from collections.abc import Sequence
from random import Random

from waizards.evolution.fitness import draw_contests
from waizards.evolution.habits import casts_ultimate, ultimate_habit
from waizards.evolution.run_plan import RunPlan
from waizards.evolution.successive_halving import successive_halving
from waizards.evolution.tidying import is_playable, tidy, warning_count
from waizards.evolution.variation import parts_of, with_part
from waizards.script.syntax.tree import Loadout, Script
from waizards.spellbook.book import Spellbook

PARENTS = 8  # The strongest leaders.
HYBRIDS = 14  # That compete with each other.
ROUND_SIZES, SURVIVORS = (8, 16, 24), (6, 3, 1)  # Contests in each round, and the scripts left after it.


def best_hybrid(
    plan: RunPlan, generation: int, number: int, leaders: Sequence[Script], rivals: Sequence[Script]
) -> Script | None:
    """Return the best of some new hybrids, unless it has warnings. The strongest leaders come first."""
    rng = plan.rng("hybrids", generation, number)
    drawn = (_hybrid(rng, plan.rules.spellbook, leaders[:PARENTS]) for _ in range(HYBRIDS))
    hybrids = [each for each in drawn if is_playable(each) and plan.size_cap.allows(each)]
    if not hybrids:
        return None
    rounds = [draw_contests(rng, plan.smallest_scenarios, rivals, count, 1) for count in ROUND_SIZES]
    best = successive_halving(hybrids[:1], hybrids[1:], rounds, SURVIVORS)[0]
    return None if warning_count(best, plan.rules.spellbook) else best


def _hybrid(rng: Random, spellbook: Spellbook, parents: Sequence[Script]) -> Script:
    """Give a wizard of one parent any two spells, and the passives of another parent."""
    script, mate = rng.choices(parents, k=2)
    member = rng.randrange(len(script.wizards))
    wizard = parts_of(script)[member]
    basic, ultimate = rng.choice(list(spellbook.basics)), rng.choice(list(spellbook.ultimates))
    blocks = (*(block for block in wizard.blocks if not casts_ultimate(block)), rng.choice(ultimate_habit()))
    loadout = Loadout(basic, ultimate, rng.choice(mate.wizards).loadout.passives)
    return tidy(with_part(script, member, loadout=loadout, blocks=blocks))
