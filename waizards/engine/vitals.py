"""Health and mana, and the figures that follow them."""

from waizards.engine.compiler import rule
from waizards.engine.state import State, Wizard


@rule
def when_hurt(wizard: Wizard, unhurt: int, gained: int) -> int:
    """A figure that moves from `unhurt` by `gained` as all health is lost."""
    if gained == 0:
        return unhurt
    return unhurt + gained * (wizard.body.health - wizard.health) // wizard.body.health


@rule
def gain_mana(wizard: Wizard, amount: int) -> None:
    wizard.mana = max(min(wizard.mana + amount, wizard.body.mana), 0)


@rule
def spend_mana(wizard: Wizard, amount: int) -> bool:
    """All of it or none; says which."""
    if wizard.mana < amount:
        return False
    wizard.mana -= amount
    return True


@rule
def empowered(wizard: Wizard, damage: int) -> int:
    return damage * when_hurt(wizard, wizard.body.power, wizard.body.power_when_hurt) // 100


@rule
def is_bleeding(state: State, wizard: Wizard) -> bool:
    return state.tick >= state.venue.bleed_ticks[wizard.place.tile]
