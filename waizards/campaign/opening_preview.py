"""Works out, for the planning view, what each unit reaches from its place and where it walks first."""

from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from waizards.campaign.rules.battles import lineup
from waizards.campaign.rules.state import Campaign
from waizards.levels.level import Spot
from waizards.script.syntax.parser import parse
from waizards.sim.frames import TICKS_PER_SECOND
from waizards.sim.lineup import Lineup
from waizards.sim.match import Match

SECONDS = 3
TICKS_A_LOOK = 10  # Fewer than the fastest step takes.
SEED = 0
# The engine traces the tiles that these tests look at, so the reach shown is the one that is played.
REACH_TESTS = "\n".join(f"if BasicReaches {way} Do Nothing" for way in ("Up", "Right", "Down", "Left"))


class UnitOpening(NamedTuple):
    reach: frozenset[Spot]  # The floor that its basic spell covers from its place, aimed any way.
    path: tuple[Spot, ...]  # Its place, then each tile that it enters in the first seconds.


def preview_opening(campaign: Campaign) -> dict[Spot, UnitOpening]:
    """Return each unit's opening in one likely run of the next battle, by the tile on which it stands."""
    fought = lineup(campaign)
    if not fought:
        return {}
    return {
        path[0]: UnitOpening(reach, path)
        for reach, path in zip(_reaches(fought), _paths(fought), strict=True)
    }


def _paths(fought: Lineup) -> list[tuple[Spot, ...]]:
    match, looks = Match(fought, SEED), []
    for _ in range(SECONDS * TICKS_PER_SECOND // TICKS_A_LOOK):
        looks.append([(round(wizard.x), round(wizard.y)) for wizard in match.frame().wizards])
        match.advance(TICKS_A_LOOK)
    return [tuple(tile for tile, _ in groupby(tiles)) for tiles in zip(*looks, strict=True)]


def _reaches(fought: Lineup) -> list[frozenset[Spot]]:
    tests = parse(REACH_TESTS, "reach", fought.rules.spellbook)
    teams = tuple(
        tuple(replace(each, script=replace(tests, loadout=each.script.loadout)) for each in team)
        for team in fought.teams
    )
    match, floor, reaches = Match(replace(fought, teams=teams), SEED), frozenset(fought.level.floor), []
    for wizard in range(len(fought.fighters)):
        match.inspect(wizard)
        if not match.last_decision():
            match.advance_until(lambda _: True)
        decision = match.last_decision()
        assert decision
        reaches.append(
            floor & {tile for block in range(len(tests.blocks)) for tile in decision.looked(block)}
        )
    return reaches
