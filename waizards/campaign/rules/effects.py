"""Defines the few general effects of which relics, ranks' hardships and bosses' rules are built."""

from typing import Annotated, Literal, NamedTuple, get_args

from msgspec import Meta, Struct, field
from msgspec.structs import asdict

from waizards.campaign.rules.units import UNITS
from waizards.spellbook.traits import Traits, changes

Group = Literal[
    "all", "melee", "ranged", "front", "back", "alone", "flanked", "one_star", "twins", "champion", "taught",
    "boss",
]  # fmt: skip
Measure = Literal["once", "round", "bench", "gold", "lost_life", "school"]
PercentMore = Annotated[int, Meta(ge=-99, le=2000)]


class ShopRules(NamedTuple):
    """Holds the figures outside a battle that can differ from seat to seat."""

    picks: int = 4
    pick_price: int = 1
    skip_gold: int = 0
    wage: int = 6
    prize: int = 1  # For a win.
    boss_prize: int = 3
    most_interest: int = 4
    gold_per_lost_life: int = 0  # Each round pays 1 gold for every so much life lost, unless this is 0.
    sale_fee: int = 1
    copy_discount: int = 0  # On a unit of a kind that the seat owns.
    least_cost: int = 0  # Of the units on offer.
    most_cost: int = 6
    places: int = 0  # More on the board.
    tome_price: int = 3
    relic_choices: int = 3
    extra_loss: int = 0  # Of life, in a defeat.
    win_life: int = 0  # Regained by a win.


USUAL = ShopRules()


class UnitEffect(Struct, frozen=True, forbid_unknown_fields=True):
    """Changes some units for a battle. resources/campaign/relics.toml explains each field."""

    who: str = "all"  # A `Group`, or the name of a unit.
    enemies: bool = False
    per: Measure = "once"
    health: PercentMore = 0
    power: PercentMore = 0
    traits: Traits = Traits()

    def __post_init__(self) -> None:
        if self.who not in (*get_args(Group), *UNITS):
            raise ValueError(f"`who` must be a unit or one of {', '.join(get_args(Group))}")
        if self.per != "once" and self.traits != Traits():
            raise ValueError("`per` multiplies only health and power")


class Modifier(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """Changes the rules for one seat, for as long as that seat has it."""

    about: str  # May name its own figures in braces.
    shop: dict[str, int] = field(default_factory=dict)  # Added to those of `ShopRules`.
    gold: int = 0  # These two are given once, as the seat gets it.
    life: int = 0
    effects: tuple[UnitEffect, ...] = ()

    def __post_init__(self) -> None:
        for name in self.shop.keys() - ShopRules._fields:
            raise ValueError(f"the shop has no figure {name!r}")
        try:
            self.text  # noqa: B018 (reading it checks it)
        except KeyError as error:
            raise ValueError(f"`about` names {error}, which it does not change") from error

    @property
    def text(self) -> str:
        """Return `about` with its figures filled in, so that it stays true when they are tuned."""
        figures: dict[str, float] = {"gold": self.gold, "life": self.life, **self.shop}
        for effect in reversed(self.effects):
            traits = {name: asdict(effect.traits)[name] for name in changes(effect.traits)}
            figures |= traits | {name: by for name in ("health", "power") if (by := getattr(effect, name))}
        return self.about.format(**{name: f"{abs(figure):g}" for name, figure in figures.items() if figure})
