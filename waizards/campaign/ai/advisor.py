"""Advises on a shop. It sees a seat's own assets and offers, and never the shops to come."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from waizards.campaign.ai.advice_reasons import reason_to_buy, reason_to_fight, reason_to_pick, reason_to_skip
from waizards.campaign.ai.classic_game import label
from waizards.campaign.ai.evaluation import CampaignGame, is_merge, purchase, to_sell
from waizards.campaign.ai.search import NextMove, Outlook, Search
from waizards.campaign.rules import economy
from waizards.campaign.rules.economy import Assets
from waizards.campaign.rules.moves import Arrange, Buy, BuyPick, Hold, Move, Sell, Skip, act
from waizards.campaign.rules.state import Campaign, Seat, Weights

BUDGET = 200  # Nodes. The search goes no deeper once they are spent.


class ShoppingPlan(NamedTuple):
    """Holds some moves and the assets that they leave."""

    moves: tuple[Move, ...]  # None at all means: fight.
    after: Assets
    buys: str = ""


@dataclass(frozen=True)
class Option:
    label: str  # "Buy Knight", "Skip", "Buy a pick" or "Fight".
    offers: tuple[int, ...]  # The places in the shop that show the unit which it buys.
    moves: tuple[Move, ...]  # With any sale and hold that go with it. None at all for "Fight".
    score: float
    reason: str
    branches: tuple[NextMove, ...]  # What it would do at the next shop: the top of the tree.


@dataclass(frozen=True)
class Advice:
    options: tuple[Option, ...]  # The best first.
    depth: int
    nodes: int

    @property
    def best(self) -> Option:
        return self.options[0]


class PlanSearch:
    """Searches a seat's plans. Without a `depth` it deepens until the budget is spent."""

    def __init__(
        self, seat: Seat, weights: Weights, outlook: Outlook = Outlook.EXPECTED, depth: int = 0
    ) -> None:
        self.seat, self.game = seat, CampaignGame(weights, seat.life, seat.streak)
        self.search = Search(self.game, outlook)
        self.plans = list(self._plans())
        self.depth = depth or self.search.deepen(self.ranked, BUDGET)

    def ranked(self, depth: int = 0) -> list[tuple[float, ShoppingPlan]]:
        """Return each plan with its score, the best first."""
        scores = [self._score(plan, depth or self.depth) for plan in self.plans]
        return sorted(zip(scores, self.plans, strict=True), key=lambda entry: -round(entry[0], 9))

    def shops_after(self, plan: ShoppingPlan, depth: int) -> int:
        # A bought pick is one more shop on the way to the same horizon.
        return depth - 1 + (plan.moves == (BuyPick(),))

    def _score(self, plan: ShoppingPlan, depth: int) -> float:
        value = self.search.value(plan.after, self.shops_after(plan, depth))
        return self.game.likes.get(plan.buys, 0) + value

    def _plans(self) -> Iterator[ShoppingPlan]:
        seat, assets = self.seat, self.seat.assets
        if not seat.picks:
            yield ShoppingPlan((), assets)
            if seat.gold >= seat.rules.pick_price:
                yield ShoppingPlan((BuyPick(),), economy.buy_pick(assets))
            return
        for plan in plain_plans(seat):
            for held in dict.fromkeys([None, self._offer_to_hold(plan)]):
                hold = () if held == seat.held else (Hold(held),)
                after = plan.after._replace(held="" if held is None else seat.shop[held])
                yield ShoppingPlan(hold + plan.moves, after, plan.buys)

    def _offer_to_hold(self, plan: ShoppingPlan) -> int | None:
        """Return an offer left by the plan that merges, or else the best one if gold were no object."""
        rich = plan.after._replace(gold=100)

        def appeal(offer: int | None) -> tuple[bool, float]:
            after = rich if offer is None else purchase(rich, self.seat.shop[offer])
            assert after
            return is_merge(rich, after), self.game.evaluate(after)

        left = [offer for offer in range(economy.OFFERS) if Buy(offer) not in plan.moves]
        return max([None, *left], key=appeal)


def plain_plans(seat: Seat) -> list[ShoppingPlan]:
    """Return a buy of each affordable offer, with a sale if the bench is full, and then the skip."""
    assets, plans = seat.assets, []
    for name in dict.fromkeys(seat.shop):
        if after := purchase(assets, name):
            sold = to_sell(assets, name)
            sale = (Sell(len(seat.slots) - 1 - seat.slots[::-1].index(sold)),) if sold else ()
            plans.append(ShoppingPlan((*sale, Buy(seat.shop.index(name))), after, name))
    return [*plans, ShoppingPlan((Skip(),), economy.skip(assets))]


def advise(seat: Seat, outlook: Outlook = Outlook.EXPECTED) -> Advice:
    """Score every option, each with its best hold. It is slow, so the window gives it to a worker."""
    planner = PlanSearch(seat, Weights(), outlook)
    options: dict[str, Option] = {}
    for score, plan in planner.ranked():
        name, reason = _describe(seat, plan)
        shops = planner.shops_after(plan, planner.depth)
        branches = tuple(planner.search.branches(plan.after, shops)) if shops else ()
        offers = tuple(offer for offer, unit in enumerate(seat.shop) if unit and unit == plan.buys)
        options.setdefault(name, Option(name, offers, plan.moves, score, reason, branches))
    return Advice(tuple(options.values()), planner.depth, planner.search.nodes)


def _describe(seat: Seat, plan: ShoppingPlan) -> tuple[str, str]:
    assets = seat.assets
    if not seat.picks:
        return ("Buy a pick", reason_to_pick(assets)) if plan.moves else ("Fight", reason_to_fight(assets))
    hold = f"; hold the {plan.after.held}" if plan.after.held else ""
    if plan.buys:
        return label(plan.buys), reason_to_buy(assets, plan.buys) + hold
    return label(""), reason_to_skip(assets, seat.shop) + hold


def follow(campaign: Campaign, option: Option) -> Campaign:
    """Take the advice. "Fight" only arranges the board. `echo` learns nothing from these picks."""
    return replace(act(campaign, *option.moves or (Arrange(),)), picks=campaign.picks)
