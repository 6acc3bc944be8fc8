"""Turns a trial's maps into line-ups that have places for the player's script."""

import re
from dataclasses import replace
from functools import cache

from waizards.levels.file_format import load_level, parse_level
from waizards.levels.level import Spot, Tile
from waizards.script.syntax.parser import parse
from waizards.script.syntax.tree import Script
from waizards.sim.lineup import LATEST_BLEED, Fighter, Lineup, Rules
from waizards.sim.script_slot import ScriptSlot, Slots
from waizards.spellbook.book import bundled_spellbook
from waizards.storage.library import LEVELS
from waizards.trials.trial import FLAG, Rung, Trial

PLAYER_TEAM = 0
_PLAYER = Fighter(Script(), "Your wizard")


@cache
def read_script(text: str, source: str) -> Script:
    """Parse a script by the bundled spellbook, so that a player's own figures do not count."""
    return parse(text, source, bundled_spellbook())


@cache
def slots_of(trial: Trial) -> Slots:
    """Return the slots on which the trial's matches take turns."""
    rules = Rules(bundled_spellbook(), seconds=trial.seconds)
    if not trial.bleed:
        rules = replace(rules, bleed_from=LATEST_BLEED, bleed_until=LATEST_BLEED)
    if isinstance(trial, Rung):
        return tuple(side for level in trial.maps for side in _duel_slot(trial, level, rules).both_sides())
    return tuple(_drawn_slot(trial, drawing, rules) for drawing in trial.maps)


def _duel_slot(rung: Rung, level_name: str, rules: Rules) -> ScriptSlot:
    level = load_level(LEVELS.bundled_folder / f"{level_name}.txt")
    opponent = Fighter(read_script(rung.opponents[0].script, rung.name), rung.title)
    return ScriptSlot(Lineup(level, ((_PLAYER,), (opponent,)), rules))


def _drawn_slot(trial: Trial, drawing: str, rules: Rules) -> ScriptSlot:
    """Return the slot of a map: a level in which a letter marks a flag or an opponent."""
    level = parse_level(re.sub("[A-Za-z]", str(Tile.FLOOR.value), drawing), trial.title)
    own = tuple(replace(_PLAYER, perks=(trial.body,), spawn=spot) for spot in level.spawns)
    opponents = tuple(
        Fighter(read_script(one.script, one.name), one.name, (one.body,), spot, one.look)
        for one in trial.opponents
        for spot in _spots(drawing, one.letter)
    )
    teams = (own, opponents) if opponents else (own,)
    return ScriptSlot.for_whole_team(Lineup(level, teams, replace(rules, flags=_spots(drawing, FLAG))))


def _spots(drawing: str, letter: str) -> tuple[Spot, ...]:
    rows = map(str.split, drawing.strip().splitlines())
    return tuple((x, y) for y, row in enumerate(rows) for x, code in enumerate(row) if code == letter)
