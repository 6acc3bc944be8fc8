"""Setting a match up, and swapping its scripts."""

from waizards.engine.chance import Purpose, draw
from waizards.engine.compiler import rule, widen
from waizards.engine.grid import column_of, count_spell, flip, has, row_of, take_tile
from waizards.engine.inputs import NO_SPELL, NO_TILE, Body, Entrant, Venue
from waizards.engine.patches import mark_patch
from waizards.engine.readiness import ULTIMATE, start_cooldown
from waizards.engine.records import Row
from waizards.engine.rolls import enrol
from waizards.engine.state import State, Wizard
from waizards.engine.terms import NOBODY
from waizards.engine.units import COLUMNS, THINKING_TIME
from waizards.script.tree import Direction


@rule
def open_match(state: State, seed: int, venue: Venue, entrants: Row[Entrant], bodies: Row[Body]) -> None:
    _clear(state)
    state.seed, state.venue = seed, venue
    state.wizard_count = state.living = len(entrants)
    state.team_count = state.teams_left = entrants[len(entrants) - 1].team + 1
    for team in range(state.team_count):
        state.team_living[team] = 0
        state.team_crowds[team].fill(0)
    spawns = state.covered
    _deal_spawns(state, entrants, spawns)
    for index, entrant in enumerate(entrants):
        number = 0
        for other in spawns[: len(entrants)]:
            number += _reading_order(other) < _reading_order(spawns[index])
        state.wizards[number] = state.blank_wizard
        wizard = state.wizards[number]
        wizard.number, wizard.entrant, wizard.team = number, index, entrant.team
        _equip(wizard, entrant, bodies)
        _enter(state, wizard, spawns[index])


@rule
def reload_scripts(state: State, entrants: Row[Entrant], bodies: Row[Body]) -> None:
    for wizard in state.wizards[: state.wizard_count]:
        entrant = entrants[wizard.entrant]
        body = bodies[entrant.body]
        wizard.health = -(-wizard.health * body.health // wizard.body.health)
        wizard.mana = wizard.mana * body.mana // wizard.body.mana
        _equip(wizard, entrant, bodies)
    state.noted_on = 0


@rule
def _clear(state: State) -> None:
    """Undoes only what the last match left behind, which is far less than the whole state."""
    for missile in state.missiles[: state.missile_count]:
        count_spell(state, missile.team, missile.place.tile, -1)
    for patch in state.patches[: state.patch_count]:
        mark_patch(state, patch, -1)
    state.crowd.fill(0)
    state.over = False
    state.tick = state.wizard_ticks = state.liches = state.noted_on = state.event_count = 0
    state.missile_count = state.missiles_cast = state.patch_count = 0
    state.present.count = state.troubled.count = 0


@rule
def _deal_spawns(state: State, entrants: Row[Entrant], spawns: Row[int]) -> None:
    """Marks tiles in the crowd while dealing, so that none is given twice."""
    for index, entrant in enumerate(entrants):
        spawns[index] = entrant.spawn
        if entrant.spawn != NO_TILE:
            flip(state.crowd, entrant.spawn)
    for index, entrant in enumerate(entrants):
        attempt = 0
        while spawns[index] == NO_TILE:
            attempt += 1
            drawn = draw(state, index, Purpose.SPAWN, attempt, state.venue.spawn_counts[entrant.side])
            tile = widen(state.venue.spawns[entrant.side][drawn])
            if not has(state.crowd, tile):
                spawns[index] = tile
                flip(state.crowd, tile)
    state.crowd.fill(0)


@rule
def _reading_order(tile: int) -> int:
    return row_of(tile) * COLUMNS + column_of(tile)


@rule
def _equip(wizard: Wizard, entrant: Entrant, bodies: Row[Body]) -> None:
    wizard.body = bodies[entrant.body]
    wizard.code_from, wizard.code_until = entrant.code_from, entrant.code_until


@rule
def _enter(state: State, wizard: Wizard, tile: int) -> None:
    take_tile(state, wizard, tile)
    state.team_living[wizard.team] += 1
    wizard.health, wizard.mana = wizard.body.health, wizard.body.mana
    wizard.facing = wizard.focus = wizard.place.heading = Direction.DOWN
    wizard.blame, wizard.blamed_spell, wizard.fate.spell = NOBODY, NO_SPELL, NO_SPELL
    delay = draw(state, wizard.number, Purpose.FIRST_DECISION, 0, THINKING_TIME)
    wizard.next_decision = THINKING_TIME + delay
    start_cooldown(state, wizard, ULTIMATE)
    enrol(state.present, wizard)
    order, last = state.present.numbers, state.present.count - 1
    swap = draw(state, wizard.number, Purpose.ORDER, 0, last + 1)
    order[last], order[swap] = order[swap], order[last]
