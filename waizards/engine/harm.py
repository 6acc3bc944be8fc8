"""What one wizard can do to another. Wounds and shoves add up here, and land in the damage phase."""

from waizards.engine.chance import Purpose, draw_direction
from waizards.engine.compiler import rule
from waizards.engine.events import report
from waizards.engine.grid import across, down, turned
from waizards.engine.inputs import Spell
from waizards.engine.rolls import trouble
from waizards.engine.state import State, Wizard
from waizards.engine.terms import Cause, Happening, Motion
from waizards.engine.units import DAMAGE_PER_MANA
from waizards.engine.vitals import empowered, gain_mana
from waizards.script.tree import Direction


@rule
def strike(state: State, victim: Wizard, caster: Wizard, spell: Spell, direction: int) -> None:
    """All of a spell's effects, on an enemy that it meets while going in that direction."""
    if victim.motion == Motion.LEAPING:
        return
    faces_it = victim.facing == turned(direction, 2)
    damage = spell.damage + (0 if faces_it else spell.flank_damage)
    hurt(state, victim, caster, empowered(caster, damage), Cause.SPELL, spell.number)
    shove(state, victim, caster, direction, spell.push, empowered(caster, spell.slam_damage))
    until = state.tick + spell.lingers
    if spell.poison and until >= victim.poisoned_until:
        victim.poison, victim.poisoned_until = empowered(caster, spell.poison), until
        victim.poisoner, victim.poison_spell = caster.number, spell.number
    if spell.slow and until >= victim.slowed_until:
        victim.slow, victim.slowed_until = spell.slow, until


@rule
def hurt(state: State, victim: Wizard, attacker: Wizard, damage: int, cause: Cause, spell: int) -> None:
    if damage == 0 or victim.dead or victim.motion == Motion.LEAPING:
        return
    if state.tick < victim.shielded_until:
        report(state, Happening.ABSORBED, victim).amount = damage
        return
    damage = damage * (100 - victim.body.armour) // 100
    if victim.motion == Motion.WALKING or victim.motion == Motion.TURNING_BACK:
        damage = damage * (100 - victim.body.walking_armour) // 100
    if cause == Cause.SLAM:
        damage = damage * (100 - victim.body.slam_armour) // 100
    elif cause == Cause.POISON:
        damage = damage * (100 - victim.body.poison_armour) // 100
    victim.wounds += damage
    victim.blame, victim.blamed_spell, victim.cause = attacker.number, spell, cause
    victim.fate.taken += damage
    attacker.fate.dealt += damage
    if not attacker.gone:
        gain_mana(attacker, damage // DAMAGE_PER_MANA)
    trouble(state, victim)


@rule
def shove(state: State, victim: Wizard, pusher: Wizard, direction: int, tiles: int, slam_damage: int) -> None:
    tiles -= victim.body.footing
    if tiles > 0:
        victim.shove_x += across(direction) * tiles
        victim.shove_y += down(direction) * tiles
        victim.blame = victim.pusher = pusher.number
        victim.slam_damage = slam_damage
        trouble(state, victim)


@rule
def main_direction(state: State, wizard: Wizard, x: int, y: int) -> int:
    """The way that (x, y) mostly points; on a diagonal, either."""
    sideways = 1 << (Direction.RIGHT.value if x > 0 else Direction.LEFT.value)
    upright = 1 << (Direction.DOWN.value if y > 0 else Direction.UP.value)
    options = (sideways if abs(x) >= abs(y) else 0) | (upright if abs(y) >= abs(x) else 0)
    return draw_direction(state, wizard.number, Purpose.SHOVE, 0, options)
