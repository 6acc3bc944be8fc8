"""Runs the fifth phase of a tick, in which wizards that were hit die, fall, escape or are knocked back."""

from waizards.engine.constants import BLAST_RANGE
from waizards.engine.enums import NOBODY, Cause, EventKind, Motion
from waizards.engine.events import add_event
from waizards.engine.forced_moves import blink, escape_fall, knock_back
from waizards.engine.grid import distance, has, leave_tile, up_to_date
from waizards.engine.inputs import NO_SPELL
from waizards.engine.jit import compiled, inlined, not_inlined
from waizards.engine.phases.damage import apply_pending_damage
from waizards.engine.sleep import mark_busy, note_all_wizards
from waizards.engine.spells.hits import hurt
from waizards.engine.state import State, Wizard
from waizards.engine.wizard_lists import remove_from_list, wizard_in


@inlined
def resolve_deaths(state: State) -> None:
    while state.hit.count:  # Again only after a blast, whose victims are hit on this same tick.
        may_explode = False
        for index in range(state.hit.count):
            wizard = wizard_in(state, state.hit, index)
            _resolve(state, wizard)
            wizard.was_hit = False
            wizard.pending_damage = wizard.push_x = wizard.push_y = 0
            may_explode |= wizard.dead and wizard.stats.death_blast > 0
        state.hit.count = 0
        if may_explode:
            _explode_first_deaths(state)
    if state.liches:
        for index in range(state.present.count - 1, -1, -1):
            wizard = wizard_in(state, state.present, index)
            if wizard.dead and state.tick >= wizard.lich_until:
                _end_lich(state, wizard, Cause.NONE)
            elif wizard.dead:
                mark_busy(state, wizard.lich_until)


@not_inlined
def _explode_first_deaths(state: State) -> None:
    """Hurt the enemies near each dead wizard that has a blast, unless one of its team has exploded."""
    wizards = state.wizards[: state.wizard_count]
    for wizard in wizards:
        explodes = wizard.dead and wizard.stats.death_blast > 0
        for other in wizards:
            explodes &= not (other.has_exploded and other.team == wizard.team)
        if not explodes:
            continue
        wizard.has_exploded = True
        damage = wizard.stats.health * wizard.stats.death_blast // 100
        for other in wizards:
            is_near = distance(other.position.tile, wizard.position.tile) <= BLAST_RANGE
            if is_near and other.team != wizard.team and not other.dead:
                add_event(state, EventKind.BURNED, wizard).other = other.number
                hurt(state, other, wizard, damage, Cause.BURN, NO_SPELL)
    apply_pending_damage(state)


@not_inlined
def _resolve(state: State, wizard: Wizard) -> None:
    if wizard.motion == Motion.RESTING and not has(state.level.floor, wizard.position.tile):
        _fall(state, wizard)
    elif wizard.health <= 0 and not wizard.dead:
        _die(state, wizard, wizard.stats.undeath)
    elif not (wizard.pending_damage and blink(state, wizard)):
        knock_back(state, wizard)


@compiled
def _fall(state: State, wizard: Wizard) -> None:
    if wizard.dead:
        _end_lich(state, wizard, Cause.FALL)
    elif wizard.health <= 0 or not escape_fall(state, wizard):
        wizard.cause, wizard.last_hit_spell = Cause.FALL, NO_SPELL
        _die(state, wizard, 0)


@compiled
def _die(state: State, wizard: Wizard, undeath: int) -> None:
    wizard.dead, wizard.health = True, 0
    wizard.result.deaths += 1
    wizard.result.died, wizard.result.cause, wizard.result.spell = (
        state.tick,
        wizard.cause,
        wizard.last_hit_spell,
    )
    if wizard.last_attacker != NOBODY:
        state.wizards[wizard.last_attacker].result.kills += 1
    event = add_event(state, EventKind.DIED, wizard)
    event.cause, event.spell, event.other = wizard.cause, wizard.last_hit_spell, wizard.last_attacker
    state.living -= 1
    state.team_living[wizard.team] -= 1
    if state.team_living[wizard.team] == 0:
        state.teams_left -= 1
    if undeath:
        wizard.lich_until = state.tick + undeath
        state.liches += 1
    else:
        _remove(state, wizard)


@not_inlined
def _end_lich(state: State, lich: Wizard, cause: Cause) -> None:
    add_event(state, EventKind.CRUMBLED, lich).cause = cause
    state.liches -= 1
    _remove(state, lich)


@compiled
def _remove(state: State, wizard: Wizard) -> None:
    wizard.gone = True
    up_to_date(state, wizard.position).speed = 0
    leave_tile(state, wizard)
    remove_from_list(state.present, wizard)
    note_all_wizards(state)
