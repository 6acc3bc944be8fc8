"""Battles in which to try out or breed a unit's mind."""

from dataclasses import replace
from random import Random

from waizards.campaign.rules import board, economy
from waizards.campaign.rules.battles import face_off, level_of, levels
from waizards.campaign.rules.figures import present_figures
from waizards.campaign.rules.minds import own_mind, stock_mind
from waizards.campaign.rules.state import Campaign, Seat
from waizards.campaign.rules.units import UNITS, OwnedUnit, find_name
from waizards.levels.level import Level
from waizards.script.syntax.tree import Script
from waizards.sim.lineup import Lineup
from waizards.sim.script_slot import ScriptSlot
from waizards.sim.seeds import seeded_random

LAST_USUAL_ROUND = 16
DRILLS = 40


def likely_seat(roll: Random, round: int, with_unit: str = "") -> Seat:
    """A board such as that round might see: more units and stars the later it is, and often a school."""
    names, size = economy.on_sale(round), economy.board_size(round)
    school = roll.choice(UNITS[roll.choice(names)].schools)
    count = size - (roll.random() < 0.2)  # Short boards show what one unit adds, which fixes the scale.
    kinds = roll.choices(names, [4 if school in UNITS[name].schools else 1 for name in names], k=count)
    kinds[0] = with_unit or kinds[0]
    stars = roll.choices((1, 2, 3), (max(14 - round, 2), round - 1, max(round - 8, 0) / 4), k=count)
    roster = tuple(sorted(map(OwnedUnit, kinds, stars)))
    return Seat("", 0, round=round, slots=board.arranged(roster, size))


def drills(unit: str, seed: int, campaign: Campaign | None = None) -> tuple[str, Script, tuple[Lineup, ...]]:
    """The unit's proper name, its present mind, and battles of two like teams that both list it first."""
    name = find_name(unit, UNITS)
    roll, battles = seeded_random(seed, "drills", name), []
    figures = campaign.figures if campaign else present_figures()
    for number in range(DRILLS):
        seat = likely_seat(roll, roll.randint(1, LAST_USUAL_ROUND), name)
        mirror = face_off(seat, seat, levels()[number % len(levels())], figures)
        assert mirror
        teams = tuple(tuple(sorted(team, key=lambda each: each.name != name)) for team in mirror.teams)
        battles.append(replace(mirror, teams=teams))
    own = campaign and campaign.minds.get(name)
    return name, own_mind(name, own) if own else stock_mind(name), tuple(battles)


def rehearsal(campaign: Campaign, name: str) -> ScriptSlot:
    """Returns the coming battle, as a place in which to try a mind for that kind of unit."""
    return _ring(campaign, name, campaign.opponent, level_of(campaign))


def other_rehearsals(campaign: Campaign, name: str) -> tuple[ScriptSlot, ...]:
    """Returns battles against every living rival and on every level, so that a gain outlasts the round."""
    rivals = [seat for seat in campaign.seats[1:] if seat.board and not seat.place] or [campaign.opponent]
    return tuple(
        _ring(campaign, name, rivals[number % len(rivals)], levels()[number % len(levels())])
        for number in range(max(len(rivals), len(levels())))
    )


def _ring(campaign: Campaign, name: str, rival: Seat, level: Level) -> ScriptSlot:
    """Sets the player's board against that rival's. If it lacks the unit, one steps in for its last."""
    player = campaign.player
    if name not in (piece.name for piece in player.board):
        piece = max((piece for piece in player.holding.roster if piece.name == name), default=OwnedUnit(name))
        slots = board.arranged((*player.board[: player.board_size - 1], piece), player.board_size)
        player = Seat("", 0, round=player.round, slots=slots)
    fought = face_off(player, rival if rival.board else player, level, campaign.figures, (campaign.minds, {}))
    assert fought
    seats = tuple(place for place, fighter in enumerate(fought.teams[0]) if fighter.name == name)
    return ScriptSlot(fought, seats, locked=True)
