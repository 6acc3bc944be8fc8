"""The engine's one entrance, for the window and for batches alike. Importing this loads numba."""

from waizards.engine.chance import mix
from waizards.engine.compiler import entry, rule
from waizards.engine.grid import column_of, row_of
from waizards.engine.inputs import Body, Card, Entrant, Fate, Instruction, Opening, Result, Venue
from waizards.engine.opening import open_match, reload_scripts
from waizards.engine.records import Row
from waizards.engine.state import State
from waizards.engine.terms import NOBODY
from waizards.engine.tick import tick
from waizards.engine.units import EVENTS_TO_PAUSE


@entry
def play(
    states: Row[State],
    cards: Row[Card],
    venues: Row[Venue],
    entrants: Row[Entrant],
    bodies: Row[Body],
    code: Row[Instruction],
    results: Row[Result],
    fates: Row[Fate],
) -> None:
    """Plays each card's matches, filling in a result for each match and a fate for each of its entrants."""
    state = states[0]
    played = fated = 0
    for card in cards:
        lineup = entrants[card.entrants_from : card.entrants_until]
        for number in range(card.first, card.first + card.matches):
            if card.opening == Opening.AFRESH:
                open_match(state, mix(mix(0, card.seed), number), venues[card.venue], lineup, bodies)
            elif card.opening == Opening.RELOADED:
                reload_scripts(state, lineup, bodies)
            while not state.over and state.tick < card.last_tick and state.event_count < EVENTS_TO_PAUSE:
                tick(state, code)
            _sum_up(state, results[played], fates[fated:])
            played, fated = played + 1, fated + len(lineup)


@rule
def _sum_up(state: State, result: Result, fates: Row[Fate]) -> None:
    result.ticks, result.survivors, result.wizard_ticks = state.tick, state.living, state.wizard_ticks
    result.winner, result.digest = NOBODY, state.tick
    for wizard in state.wizards[: state.wizard_count]:
        if state.teams_left == 1 and not wizard.dead:
            result.winner = wizard.team
        result.digest = mix(mix(result.digest, column_of(wizard.place.tile)), row_of(wizard.place.tile))
        result.digest = mix(mix(result.digest, wizard.health), wizard.mana)
        wizard.fate.health = wizard.health
        fates[wizard.entrant] = wizard.fate
