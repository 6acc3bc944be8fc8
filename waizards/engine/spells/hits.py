"""Applies a hit to a wizard. Damage and pushes add up here, and land in the damage phase."""

from waizards.engine.constants import DAMAGE_PER_MANA
from waizards.engine.enums import Cause, EventKind, Motion
from waizards.engine.events import add_event, add_event_on_tile
from waizards.engine.grid import column_of, has_enemy, row_of, step_x, step_y, turned, wizard_on
from waizards.engine.health_and_mana import gain_mana, heal, scaled_by_power
from waizards.engine.inputs import PackedSpell, ShapeCode
from waizards.engine.jit import compiled, not_inlined
from waizards.engine.random_draws import Purpose, draw_direction
from waizards.engine.stances import scaled_by_auras, try_parry
from waizards.engine.state import State, Wizard
from waizards.engine.wizard_lists import mark_as_hit
from waizards.script.syntax.tree import Direction


@not_inlined
def strike(state: State, victim: Wizard, caster: Wizard, spell: PackedSpell, direction: int) -> None:
    """Apply all of a spell's effects to an enemy that it meets while going in that direction."""
    if victim.motion == Motion.LEAPING:
        return
    faces_it = victim.facing == turned(direction, 2)
    damage = spell.damage + (0 if faces_it else spell.flank_damage)
    hurt(state, victim, caster, scaled_by_power(caster, damage), Cause.SPELL, spell.number)
    push_wizard(state, victim, caster, direction, spell.push, scaled_by_power(caster, spell.slam_damage))
    until = state.tick + spell.lingers
    if spell.poison and until >= victim.poisoned_until:
        victim.poison, victim.poisoned_until = scaled_by_power(caster, spell.poison), until
        victim.poisoner, victim.poison_spell = caster.number, spell.number
        state.poisoned_until = max(state.poisoned_until, until)
    if spell.slow and until >= victim.slowed_until:
        victim.slow, victim.slowed_until = spell.slow, until


@compiled
def hurt(state: State, victim: Wizard, attacker: Wizard, damage: int, cause: Cause, spell: int) -> None:
    if damage == 0 or victim.dead or victim.motion == Motion.LEAPING:
        return
    if state.tick < victim.shielded_until:
        add_event(state, EventKind.ABSORBED, victim).amount = damage
        return
    damage = scaled_by_auras(attacker, victim, damage) * (100 - victim.stats.armour) // 100
    if victim.motion == Motion.WALKING or victim.motion == Motion.TURNING_BACK:
        damage = damage * (100 - victim.stats.walking_armour) // 100
    if cause == Cause.SLAM:
        damage = damage * (100 - victim.stats.slam_armour) // 100
    elif cause == Cause.POISON:
        damage = damage * (100 - victim.stats.poison_armour) // 100
    victim.pending_damage += damage
    victim.last_attacker, victim.last_hit_spell, victim.cause = attacker.number, spell, cause
    victim.result.taken += damage
    attacker.result.dealt += damage
    if not attacker.gone:
        gain_mana(attacker, damage // DAMAGE_PER_MANA)
        if attacker.stats.life_steal and not attacker.dead:
            heal(state, attacker, damage * attacker.stats.life_steal // 100)
    mark_as_hit(state, victim)


@compiled
def push_wizard(
    state: State, victim: Wizard, pusher: Wizard, direction: int, tiles: int, slam_damage: int
) -> None:
    tiles = tiles * pusher.stats.push_power // 100 - victim.stats.footing
    if tiles > 0:
        victim.push_x += step_x(direction) * tiles
        victim.push_y += step_y(direction) * tiles
        victim.last_attacker = victim.pusher = pusher.number
        victim.slam_damage = slam_damage
        mark_as_hit(state, victim)


@compiled
def main_direction(state: State, wizard: Wizard, x: int, y: int) -> int:
    """Return the way that (x, y) mostly points. On a diagonal, either is drawn."""
    sideways = 1 << (Direction.RIGHT.value if x > 0 else Direction.LEFT.value)
    upright = 1 << (Direction.DOWN.value if y > 0 else Direction.UP.value)
    options = (sideways if abs(x) >= abs(y) else 0) | (upright if abs(y) >= abs(x) else 0)
    return draw_direction(state, wizard.number, Purpose.SHOVE, 0, options)


@compiled
def strike_covered_tiles(state: State, caster: Wizard, spell: PackedSpell, origin: int) -> None:
    """Strike every enemy on `state.covered`.

    Landings and bursts push outward. The rest push the caster's way, and strike the caster if parried.
    """
    for tile in state.covered[: state.covered_count]:
        if state.watched:
            add_event_on_tile(state, EventKind.SWEPT, caster, tile)
        if not has_enemy(state, caster.team, tile):
            continue
        victim, direction = wizard_on(state, tile), caster.facing
        if spell.shape == ShapeCode.WALL and state.level.spells[victim.stats.basic].shape == ShapeCode.WALL:
            continue
        if spell.shape == ShapeCode.LEAP or spell.shape == ShapeCode.WALL:
            x, y = column_of(tile) - column_of(origin), row_of(tile) - row_of(origin)
            direction = main_direction(state, victim, x, y)
        elif try_parry(state, victim, caster, spell, direction):
            strike(state, caster, victim, spell, victim.facing)
            continue
        strike(state, victim, caster, spell, direction)
