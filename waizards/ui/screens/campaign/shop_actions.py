"""Makes the player's moves in the shop, and starts their animations."""

from dataclasses import dataclass

from waizards.campaign.ai.advisor import Option, follow
from waizards.campaign.rules.moves import (
    Buy,
    BuyTome,
    Hold,
    Move,
    Sell,
    TakeRelic,
    act,
    buy_onto,
    released_by,
)
from waizards.campaign.rules.state import Campaign
from waizards.campaign.rules.units import OwnedUnit
from waizards.campaign.session import undo_arrange
from waizards.ui.screens.campaign.session import CampaignSession
from waizards.ui.screens.campaign.shop_animations import ShopAnimations
from waizards.ui.widgets import Box, Ui


@dataclass(frozen=True)
class DraggedItem:
    """The player drags either a unit from its slot or an offer from the shop."""

    unit: OwnedUnit
    slot: int | None = None
    offer: int | None = None


class ShopActions:
    """Makes moves. One that is not legal becomes a toast that says why."""

    def __init__(self, session: CampaignSession) -> None:
        self.session = session
        self.animations = ShopAnimations()
        self.tiles: dict[int, Box] = {}  # Where each slot was last drawn,
        self.cards: list[Box] = []  # and each offer.

    def make(self, ui: Ui, *moves: Move) -> None:
        with ui.showing_errors():
            self._apply(ui, act(self.session.campaign, *moves), *moves)

    def hold(self, ui: Ui, offer: int | None) -> None:
        released = "" if offer is None else released_by(self.session.campaign.player, Hold(offer))
        self.make(ui, Hold(offer))
        if released:
            ui.toast(f"Only one offer can be held, so the {released} is released.")

    def sell(self, ui: Ui, slot: int, unit: OwnedUnit) -> None:
        """Sell the unit that the player chose in that slot, and no other that has taken its place since."""
        if self.session.campaign.player.slots[slot] == unit:
            self.make(ui, Sell(slot))
        else:
            ui.show_error(f"The {unit.name} has moved, so nothing was sold.")

    def undo_arrange(self, ui: Ui) -> None:
        self._apply(ui, undo_arrange(self.session.campaign))

    def buy_onto(self, ui: Ui, offer: int, slot: int) -> None:
        with ui.showing_errors():
            self._apply(ui, buy_onto(self.session.campaign, offer, slot))

    def follow(self, ui: Ui, option: Option) -> None:
        self._apply(ui, follow(self.session.campaign, option), *option.moves)
        if option.fights:
            self.session.moving_on = True

    def _apply(self, ui: Ui, campaign: Campaign, *moves: Move) -> None:
        lifted = ui.dragged.slot if isinstance(ui.dragged, DraggedItem) else None
        cards = [self.cards[move.offer].centre for move in moves if isinstance(move, Buy)]
        before, source = self.session.campaign.player, cards[0] if cards else ui.mouse
        self.animations.notice(ui, before, campaign.player, self.tiles, source, lifted)
        if any(isinstance(move, TakeRelic | BuyTome) for move in moves):
            ui.play("merge")
        self.session.update(campaign)
        ui.animate()
