"""A trial's map, with everybody in place."""

import re
from dataclasses import dataclass, replace
from functools import cache

from waizards.levels.file_format import parse_level
from waizards.levels.level import Level, Spot, Tile
from waizards.script.syntax.parser import parse
from waizards.script.syntax.tree import Script
from waizards.sim.lineup import LATEST_BLEED, Fighter, Lineup, Rules
from waizards.spellbook.book import bundled_spellbook
from waizards.trials.trial import FLAG, Trial

PLAYER_TEAM = 0  # The player's team.


@dataclass(frozen=True)
class TrialSetup:
    level: Level
    flags: tuple[Spot, ...]
    opponents: tuple[Fighter, ...]
    rules: Rules

    def lineup(self, script: Script) -> Lineup:
        """A pupil with that script stands on every spawn."""
        pupils = tuple(Fighter(script, "You", spawn=spot) for spot in self.level.spawns)
        return Lineup(self.level, (pupils, self.opponents) if self.opponents else (pupils,), self.rules)


def setup_of(trial: Trial, match: int) -> TrialSetup:
    return _courses(trial)[match % len(trial.maps)]


@cache
def read_script(text: str, source: str) -> Script:
    """Trials go by the bundled spellbook, so that a player's own figures neither help nor hinder."""
    return parse(text, source, bundled_spellbook())


@cache
def _courses(trial: Trial) -> list[TrialSetup]:
    """A map is a level in which a letter is floor with a flag or an opponent on it."""
    rules = Rules(bundled_spellbook(), seconds=trial.seconds)
    if not trial.bleed:
        rules = replace(rules, bleed_from=LATEST_BLEED, bleed_until=LATEST_BLEED)
    courses = []
    for drawing in trial.maps:
        level = parse_level(re.sub("[A-Za-z]", str(Tile.FLOOR.value), drawing), trial.title)
        opponents = tuple(
            Fighter(read_script(one.script, one.name), one.name, (one.body,), spot, one.look)
            for one in trial.opponents
            for spot in _spots(drawing, one.letter)
        )
        courses.append(TrialSetup(level, _spots(drawing, FLAG), opponents, rules))
    return courses


def _spots(drawing: str, letter: str) -> tuple[Spot, ...]:
    rows = map(str.split, drawing.strip().splitlines())
    return tuple((x, y) for y, row in enumerate(rows) for x, code in enumerate(row) if code == letter)
