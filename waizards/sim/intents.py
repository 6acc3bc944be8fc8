"""Works out what is about to happen in a match, to show while it is paused."""

from typing import NamedTuple

from waizards.engine.constants import DECISION_TICKS
from waizards.levels.level import Spot
from waizards.script.syntax.tree import Direction, Verb
from waizards.sim.frames import EventKind, Status
from waizards.sim.match import Match

LOOK_AHEAD = 3  # In decisions. A wizard that is slowed or leaping takes longer than one.


class Intent(NamedTuple):
    """An intent is a wizard's next decision."""

    tile: Spot  # Where it will stand by then.
    verb: Verb
    direction: Direction
    target: int  # A wizard, or NOBODY.
    struck: tuple[Spot, ...] = ()  # The tiles of a spell that strikes at once.


class NextMoves(NamedTuple):
    """These are the intents of all wizards that live to decide again, and the tiles in danger."""

    intents: dict[int, Intent]  # By wizard.
    danger: dict[Spot, frozenset[int]]  # The teams for which a tile is DANGER now.


def next_moves(match: Match) -> NextMoves:
    """Return what comes next. This plays the match on, so pass a copy."""
    present = [number for number, view in enumerate(match.frame().wizards) if not view.status & Status.GONE]
    danger = _danger(match, present)
    intents: dict[int, Intent] = {}
    for _ in range(LOOK_AHEAD):
        for event in match.advance(DECISION_TICKS):  # Too short for any wizard to decide twice.
            number = event.wizard
            if event.kind is EventKind.DECIDED and number in present and number not in intents:
                tile = round(event.x), round(event.y)
                intents[number] = Intent(tile, event.verb, event.direction, match.latest_target(number))
            elif event.kind is EventKind.CAST and number in present and number in intents:
                intents[number] = intents[number]._replace(struck=event.tiles)
        if not (present := [number for number in present if number not in intents]):
            break
    return NextMoves(intents, danger)


def _danger(match: Match, wizards: list[int]) -> dict[Spot, frozenset[int]]:
    players, teams = match.scene.players, dict[Spot, set[int]]()
    # What is dangerous depends only on a wizard's team and its basic spell.
    for (team, _), wizard in {
        (players[each].team, players[each].loadout.basic): each for each in wizards
    }.items():
        for spot in match.danger(wizard):
            teams.setdefault(spot, set()).add(team)
    return {spot: frozenset(endangered) for spot, endangered in teams.items()}
