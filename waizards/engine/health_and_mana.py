"""Changes a wizard's mana, and scales figures by its health and power."""

from waizards.engine.jit import compiled
from waizards.engine.state import State, Wizard


@compiled
def scaled_by_lost_health(wizard: Wizard, unhurt: int, gained: int) -> int:
    """Return a figure that moves from `unhurt` by `gained` as all health is lost."""
    if gained == 0:
        return unhurt
    return unhurt + gained * (wizard.stats.health - wizard.health) // wizard.stats.health


@compiled
def gain_mana(wizard: Wizard, amount: int) -> None:
    wizard.mana = max(min(wizard.mana + amount, wizard.stats.mana), 0)


@compiled
def spend_mana(wizard: Wizard, amount: int) -> bool:
    """Spend the amount if the wizard has it all, and return whether it did."""
    if wizard.mana < amount:
        return False
    wizard.mana -= amount
    return True


@compiled
def scaled_by_power(wizard: Wizard, damage: int) -> int:
    return damage * scaled_by_lost_health(wizard, wizard.stats.power, wizard.stats.power_when_hurt) // 100


@compiled
def heal(state: State, wizard: Wizard, amount: int) -> int:
    """Restore up to that much of a living wizard's health, and return how much it regained."""
    # Nothing heals in the bleed, so that it ends every match whatever the spellbook says.
    healed = 0 if is_bleeding(state, wizard) else min(amount, wizard.stats.health - wizard.health)
    wizard.health += healed
    wizard.result.regained += healed
    return healed


@compiled
def is_bleeding(state: State, wizard: Wizard) -> bool:
    return state.tick >= state.level.bleed_ticks[wizard.position.tile]
