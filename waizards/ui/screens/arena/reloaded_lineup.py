"""Hands the scripts that were read again to the wizards of a running match."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice

from waizards.script.syntax.tree import Script
from waizards.sim.lineup import Lineup, Team


def reloaded_lineup(running: Lineup, scripts: Sequence[Script]) -> Lineup:
    """Return the same wizards with those scripts: one for each team, or a single one for all."""
    return replace(running, teams=tuple(map(_reloaded_team, running.teams, cycle(scripts))))


def _reloaded_team(team: Team, script: Script) -> Team:
    """Let each wizard stay the member that it was, so that it keeps its memory. The rest take those left."""
    left = list(islice(cycle(script.wizards), max(len(team), len(script.wizards))))
    kept = {}
    for place, fighter in enumerate(team):
        names = [member.name.lower() for member in left]
        if (name := fighter.script.name.lower()) in names:
            kept[place] = left.pop(names.index(name))
    return tuple(
        replace(fighter, script=kept.get(place) or left.pop(0)) for place, fighter in enumerate(team)
    )
