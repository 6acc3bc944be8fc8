"""Builds the battles in which a unit's mind is tried out or evolved."""

import dataclasses
from random import Random

from msgspec.structs import replace

from waizards.campaign.rules import board, economy
from waizards.campaign.rules.battles import face_off, level_of
from waizards.campaign.rules.figures import present_figures
from waizards.campaign.rules.maps import levels
from waizards.campaign.rules.minds import script_of, seat_to_edit
from waizards.campaign.rules.state import Campaign, Seat
from waizards.campaign.rules.units import UNITS, OwnedUnit, find_name
from waizards.levels.level import Level
from waizards.script.syntax.tree import Script
from waizards.sim.lineup import Lineup
from waizards.sim.script_slot import ScriptSlot
from waizards.sim.seeds import seeded_random

LAST_USUAL_ROUND = 16
TRAINING_BATTLES = 40


def likely_seat(rng: Random, round: int, with_unit: str = "") -> Seat:
    """Return a seat with a random board that is typical of that round."""
    names, size = economy.on_sale(round), economy.board_size(round)
    school = rng.choice(UNITS[rng.choice(names)].schools)
    count = size - (rng.random() < 0.2)  # Short boards show what one unit adds, which fixes the scale.
    kinds = rng.choices(names, [4 if school in UNITS[name].schools else 1 for name in names], k=count)
    kinds[0] = with_unit or kinds[0]
    stars = rng.choices((1, 2, 3), (max(14 - round, 2), round - 1, max(round - 8, 0) / 4), k=count)
    roster = tuple(sorted(map(OwnedUnit, kinds, stars)))
    return Seat("", 0, round=round, slots=board.arranged(roster, size))


def training_battles(
    unit: str, seed: int, campaign: Campaign | None = None
) -> tuple[str, Script, tuple[Lineup, ...]]:
    """Return the unit's proper name, its mind, and battles of two like teams that both list it first."""
    name = find_name(unit, UNITS)
    rng, battles = seeded_random(seed, "drills", name), []
    figures = campaign.figures if campaign else present_figures()
    owner = seat_to_edit(campaign, name) if campaign else Seat("", 0)
    for number in range(TRAINING_BATTLES):
        seat = replace(likely_seat(rng, rng.randint(1, LAST_USUAL_ROUND), name), tomes=owner.tomes)
        mirror = face_off(seat, seat, levels()[number % len(levels())], figures)
        assert mirror
        teams = tuple(tuple(sorted(team, key=lambda each: each.name != name)) for team in mirror.teams)
        battles.append(dataclasses.replace(mirror, teams=teams))
    return name, script_of(owner, name, campaign.minds if campaign else {}), tuple(battles)


def next_battle_slot(campaign: Campaign, name: str) -> ScriptSlot:
    """Return the coming battle, with a slot for the mind of that kind of unit."""
    return _battle_with_slot(campaign, name, campaign.opponent, level_of(campaign))


def other_battle_slots(campaign: Campaign, name: str) -> tuple[ScriptSlot, ...]:
    """Return battles against every living rival and on every level, so that a gain outlasts the round."""
    rivals = [seat for seat in campaign.seats[1:] if seat.board and not seat.place] or [campaign.opponent]
    return tuple(
        _battle_with_slot(campaign, name, rivals[number % len(rivals)], levels()[number % len(levels())])
        for number in range(max(len(rivals), len(levels())))
    )


def _battle_with_slot(campaign: Campaign, name: str, rival: Seat, level: Level) -> ScriptSlot:
    """Set the player's board against that rival's. If it lacks the unit, one replaces its last."""
    player = seat_to_edit(campaign, name)
    if name not in (unit.name for unit in player.board):
        unit = max((unit for unit in player.assets.roster if unit.name == name), default=OwnedUnit(name))
        slots = board.arranged((*player.board[: player.board_size - 1], unit), player.board_size)
        player = replace(player, slots=slots)
    fought = face_off(player, rival if rival.board else player, level, campaign.figures, campaign.minds)
    assert fought
    places = tuple(place for place, fighter in enumerate(fought.teams[0]) if fighter.name == name)
    return ScriptSlot(fought, places, locked=True, opponent=rival.name if rival.board else "")
