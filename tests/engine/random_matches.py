"""Random scripts, loadouts, relics and outside actions on random, crowded levels.

For a long soak: WAIZARDS_DEBUG=1 python -m tests.engine.random_matches 1000000 [SEED]
"""

import sys
from dataclasses import replace
from random import Random

from tests.random_scripts import random_script, random_team
from waizards.campaign.rules.relics import RELICS
from waizards.engine.cache import DEBUG
from waizards.engine.constants import TIME_LIMIT
from waizards.levels.level import MOST_COLUMNS, MOST_ROWS, Level, Tile
from waizards.script.syntax.parser import parse
from waizards.sim.batch import MatchSeries, play
from waizards.sim.lineup import Fighter, Lineup, Rules
from waizards.sim.match import Match
from waizards.sim.overrides import CHOICES
from waizards.spellbook.book import bundled_spellbook
from waizards.spellbook.traits import Traits

MATCHES_A_LINEUP = 10
ALTARS = Tile.FIRST_TEAM_ALTAR, Tile.SECOND_TEAM_ALTAR
RELIC_TRAITS = [effect.traits for relic in RELICS.values() for effect in relic.effects]
# Most random scripts stand still or fall at once, so half are given a will to fight.
FIGHTING = parse("if True Move Toward if Random < 60 Basic Aim if True Ultimate Aim").blocks


def random_level(dice):
    """Mostly small and packed; now and then as wide or as tall as a level can be."""
    width = MOST_COLUMNS if dice.random() < 0.03 else dice.randint(1, 9)
    height = MOST_ROWS if dice.random() < 0.03 else dice.randint(1, 7)
    weights = [dice.random() for _ in range(3)]
    tiles = dice.choices([Tile.VOID, Tile.WALL, Tile.FLOOR], [*weights[:2], 3 * weights[2]], k=width * height)
    for objective in dice.choice([[], [], [Tile.SHRINE] * 3, [Tile.ORB, Tile.ORB, *ALTARS]]):
        tiles[dice.randrange(len(tiles))] = objective
    for index in dice.sample(range(len(tiles)), dice.randint(1, min(len(tiles), 20))):
        tiles[index] = Tile.SPAWN
    return Level(tuple(tuple(tiles[y * width : (y + 1) * width]) for y in range(height)))


def fighting(script):
    """The script or team with a will to fight, which its own blocks can override."""
    if script.members:
        return replace(script, members=tuple(map(fighting, script.members)))
    return replace(script, blocks=FIGHTING + script.blocks)


def random_fighter(dice):
    script = dice.choice([random_script, random_script, random_team])(dice, bundled_spellbook())
    if dice.random() < 0.5:
        script = fighting(script)
    body = Traits(health=dice.choice([100, 400]), haste=dice.choice([0, 90]))
    return Fighter(script, perks=(body, dice.choice([Traits(), dice.choice(RELIC_TRAITS)])))


def random_lineup(dice):
    level = random_level(dice)
    # Allies often have one script or team file, so that their calls and shared numbers meet.
    kinds = [random_fighter(dice) for _ in range(dice.randint(1, len(level.spawns)))]
    fighters = [dice.choice(kinds) for _ in level.spawns]
    teams = dice.choice([dice.randint(1, len(fighters)), min(2, len(fighters))])
    rules = Rules(bundled_spellbook(), bleed_from=dice.choice([0, 10, 30]))
    return Lineup(level, tuple(tuple(fighters[team::teams]) for team in range(teams)), rules)


def overridden_play_outs(dice, lineup, seed):
    """Play-outs from a match in which, as in each of them, random wizards get actions from outside."""
    match = Match(lineup, seed)

    def override():
        return dice.randrange(lineup.wizards), dice.choice(CHOICES)

    for _ in range(5):
        match.override_decision(*override())
        match.advance(dice.randint(1, 40))
    return match.joined_play_outs(seed, 1, 0, [override() for _ in range(MATCHES_A_LINEUP)])


def soak(matches, seed=0):
    assert DEBUG, "invariants are checked only with WAIZARDS_DEBUG=1"
    dice = Random(seed)
    for number in range(matches // MATCHES_A_LINEUP):
        lineup = random_lineup(dice)
        if number % 4:
            (outcome,) = play([MatchSeries(lineup, number, MATCHES_A_LINEUP)])
        else:
            outcome = overridden_play_outs(dice, lineup, number)
        longest = TIME_LIMIT if lineup.mode.is_scored else 80 * 60
        assert outcome.ticks.max() <= longest, "a match outlasted the bleed or the time limit"
    print(f"{matches} matches broke no invariant")


if __name__ == "__main__":
    soak(*map(int, sys.argv[1:]))
