"""Random scripts and loadouts on random, crowded levels.

For a long soak: WAIZARDS_DEBUG=1 python -m tests.engine.random_matches 1000000 [SEED]
"""

import sys
from dataclasses import replace
from random import Random

from tests.random_scripts import random_script, random_team
from waizards.engine.cache import DEBUG
from waizards.engine.constants import TIME_LIMIT
from waizards.levels.level import MOST_COLUMNS, MOST_ROWS, Level, Tile
from waizards.script.syntax.parser import parse
from waizards.sim.batch import MatchSeries, play
from waizards.sim.lineup import Fighter, Lineup, Rules
from waizards.spellbook.book import bundled_spellbook
from waizards.spellbook.traits import Traits

MATCHES_A_LINEUP = 10
ALTARS = Tile.FIRST_TEAM_ALTAR, Tile.SECOND_TEAM_ALTAR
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
    return Fighter(script, perks=(Traits(health=dice.choice([100, 400]), haste=dice.choice([0, 90])),))


def random_lineup(dice):
    level = random_level(dice)
    # Allies often have one script or team file, so that their calls and shared numbers meet.
    kinds = [random_fighter(dice) for _ in range(dice.randint(1, len(level.spawns)))]
    fighters = [dice.choice(kinds) for _ in level.spawns]
    teams = dice.choice([dice.randint(1, len(fighters)), min(2, len(fighters))])
    rules = Rules(bundled_spellbook(), bleed_from=dice.choice([0, 10, 30]))
    return Lineup(level, tuple(tuple(fighters[team::teams]) for team in range(teams)), rules)


def soak(matches, seed=0):
    assert DEBUG, "invariants are checked only with WAIZARDS_DEBUG=1"
    dice = Random(seed)
    for number in range(matches // MATCHES_A_LINEUP):
        lineup = random_lineup(dice)
        (outcome,) = play([MatchSeries(lineup, number, MATCHES_A_LINEUP)])
        longest = TIME_LIMIT if lineup.mode.is_scored else 80 * 60
        assert outcome.ticks.max() <= longest, "a match outlasted the bleed or the time limit"
    print(f"{matches} matches broke no invariant")


if __name__ == "__main__":
    soak(*map(int, sys.argv[1:]))
