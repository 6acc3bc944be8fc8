"""Turns a trial's maps into levels, flags and line-ups."""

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

PLAYER_TEAM = 0


@dataclass(frozen=True)
class TrialSetup:
    level: Level
    flags: tuple[Spot, ...]
    opponents: tuple[Fighter, ...]
    rules: Rules

    def lineup(self, script: Script) -> Lineup:
        """Return a line-up with a wizard of that script on every spawn. Members take them in turn."""
        own = tuple(Fighter(script, "You", spawn=spot) for spot in self.level.spawns)
        return Lineup(self.level, (own, self.opponents) if self.opponents else (own,), self.rules)


def setup_of(trial: Trial, match: int) -> TrialSetup:
    return setups_of(trial)[match % len(trial.maps)]


@cache
def read_script(text: str, source: str) -> Script:
    """Parse a script by the bundled spellbook, so that a player's own figures do not count."""
    return parse(text, source, bundled_spellbook())


@cache
def setups_of(trial: Trial) -> list[TrialSetup]:
    """Return a setup for each map. A map is a level in which a letter marks a flag or an opponent."""
    rules = Rules(bundled_spellbook(), seconds=trial.seconds)
    if not trial.bleed:
        rules = replace(rules, bleed_from=LATEST_BLEED, bleed_until=LATEST_BLEED)
    setups = []
    for drawing in trial.maps:
        level = parse_level(re.sub("[A-Za-z]", str(Tile.FLOOR.value), drawing), trial.title)
        opponents = tuple(
            Fighter(read_script(one.script, one.name), one.name, (one.body,), spot, one.look)
            for one in trial.opponents
            for spot in _spots(drawing, one.letter)
        )
        setups.append(TrialSetup(level, _spots(drawing, FLAG), opponents, rules))
    return setups


def _spots(drawing: str, letter: str) -> tuple[Spot, ...]:
    rows = map(str.split, drawing.strip().splitlines())
    return tuple((x, y) for y, row in enumerate(rows) for x, code in enumerate(row) if code == letter)
