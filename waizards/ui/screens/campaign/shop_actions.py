"""The player's moves in the shop, each with its flourish."""

from dataclasses import dataclass

from waizards.campaign.ai.advisor import Option
from waizards.campaign.rules.moves import Buy, Move, act, buy_onto
from waizards.campaign.rules.state import Campaign
from waizards.campaign.rules.units import OwnedUnit
from waizards.campaign.session import take_advice
from waizards.ui.screens.campaign.shop_animations import ShopAnimations
from waizards.ui.screens.campaign.sitting import Sitting
from waizards.ui.widgets import Box, Ui


@dataclass(frozen=True)
class DraggedItem:
    """What is being dragged: a unit from its slot, or an offer from the shop."""

    piece: OwnedUnit
    slot: int | None = None
    offer: int | None = None


class ShopActions:
    """A move that is not legal becomes a toast that says why."""

    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.flourishes = ShopAnimations()
        self.tiles: dict[int, Box] = {}  # Where each slot was last drawn,
        self.cards: list[Box] = []  # and each offer.

    def make(self, ui: Ui, move: Move) -> None:
        with ui.complaining():
            self._become(ui, act(self.sitting.campaign, move), move)

    def buy_onto(self, ui: Ui, offer: int, slot: int) -> None:
        with ui.complaining():
            self._become(ui, buy_onto(self.sitting.campaign, offer, slot))

    def follow(self, ui: Ui, option: Option) -> None:
        advised, *rearranged = take_advice(self.sitting.campaign, option)
        self._become(ui, advised, *option.moves)
        for campaign in rearranged:
            self._become(ui, campaign)
        if not option.moves:
            self.sitting.moving_on = True

    def _become(self, ui: Ui, campaign: Campaign, *moves: Move) -> None:
        lifted = ui.dragged.slot if isinstance(ui.dragged, DraggedItem) else None
        cards = [self.cards[move.offer].centre for move in moves if isinstance(move, Buy)]
        before, source = self.sitting.campaign.player.slots, cards[0] if cards else ui.mouse
        self.flourishes.notice(ui, before, campaign.player.slots, self.tiles, source, lifted)
        self.sitting.become(campaign)
        ui.animate()
