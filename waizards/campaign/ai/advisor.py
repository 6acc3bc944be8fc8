"""The campaign's advisor. It is given a seat's own holding and shop, and never the shops to come."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from waizards.campaign.ai.advice_reasons import reason_to_buy, reason_to_fight, reason_to_pick, reason_to_skip
from waizards.campaign.ai.classic_game import label
from waizards.campaign.ai.evaluation import CampaignGame, Weights, is_merge, purchase, to_sell
from waizards.campaign.ai.search import Branch, Outlook, Search
from waizards.campaign.rules import economy
from waizards.campaign.rules.economy import Holding
from waizards.campaign.rules.moves import Arrange, Buy, BuyPick, Hold, Move, Sell, Skip, act
from waizards.campaign.rules.state import Campaign, Seat

BUDGET = 200  # Nodes. The search goes no deeper once they are spent.


class ShoppingPlan(NamedTuple):
    """What to do, and the holding that it leaves."""

    moves: tuple[Move, ...]  # None at all means: fight.
    after: Holding
    buys: str = ""


@dataclass(frozen=True)
class Option:
    label: str  # "Buy Knight", "Skip", "Buy a pick" or "Fight".
    offers: tuple[int, ...]  # The places in the shop that show the unit which it buys.
    moves: tuple[Move, ...]  # With any sale and hold that go with it. None at all for "Fight".
    score: float
    reason: str
    branches: tuple[Branch, ...]  # What it would do at the next shop: the top of the tree.


@dataclass(frozen=True)
class Advice:
    options: tuple[Option, ...]  # The best first.
    depth: int
    nodes: int

    @property
    def best(self) -> Option:
        return self.options[0]


class SearchSettings:
    """Without a `depth` it deepens until the budget is spent."""

    def __init__(
        self, seat: Seat, taste: Weights, outlook: Outlook = Outlook.EXPECTED, depth: int = 0
    ) -> None:
        self.seat, self.game = seat, CampaignGame(taste, seat.life, seat.streak)
        self.search = Search(self.game, outlook)
        self.plans = list(self._plans())
        self.depth = depth or self.search.deepen(self.ranked, BUDGET)

    def ranked(self, depth: int = 0) -> list[tuple[float, ShoppingPlan]]:
        """The best first."""
        scores = [self._score(plan, depth or self.depth) for plan in self.plans]
        return sorted(zip(scores, self.plans, strict=True), key=lambda entry: -round(entry[0], 9))

    def shops_after(self, plan: ShoppingPlan, depth: int) -> int:
        # A bought pick is one more shop on the way to the same horizon.
        return depth - 1 + (plan.moves == (BuyPick(),))

    def _score(self, plan: ShoppingPlan, depth: int) -> float:
        return self.game.likes.get(plan.buys, 0) + self.search.value(
            plan.after, self.shops_after(plan, depth)
        )

    def _plans(self) -> Iterator[ShoppingPlan]:
        seat, holding = self.seat, self.seat.holding
        if not seat.picks:
            yield ShoppingPlan((), holding)
            if seat.gold >= economy.PICK_PRICE:
                yield ShoppingPlan((BuyPick(),), economy.buy_pick(holding))
            return
        for plan in plain_plans(seat):
            for held in dict.fromkeys([None, self._worth_holding(plan)]):
                hold = () if held == seat.held else (Hold(held),)
                after = plan.after._replace(held="" if held is None else seat.shop[held])
                yield ShoppingPlan(hold + plan.moves, after, plan.buys)

    def _worth_holding(self, plan: ShoppingPlan) -> int | None:
        """Of the offers that the plan leaves, one that merges, or else the best if gold were no object."""
        rich = plan.after._replace(gold=100)

        def appeal(offer: int | None) -> tuple[bool, float]:
            after = rich if offer is None else purchase(rich, self.seat.shop[offer])
            assert after
            return is_merge(rich, after), self.game.evaluate(after)

        left = [offer for offer in range(economy.OFFERS) if Buy(offer) not in plan.moves]
        return max([None, *left], key=appeal)


def plain_plans(seat: Seat) -> list[ShoppingPlan]:
    """A buy of each unit on offer that it can afford, with a sale if the bench is full, and then the skip."""
    holding, plans = seat.holding, []
    for name in dict.fromkeys(seat.shop):
        if after := purchase(holding, name):
            sold = to_sell(holding, name)
            sale = (Sell(len(seat.slots) - 1 - seat.slots[::-1].index(sold)),) if sold else ()
            plans.append(ShoppingPlan((*sale, Buy(seat.shop.index(name))), after, name))
    return [*plans, ShoppingPlan((Skip(),), economy.skip(holding))]


def advise(seat: Seat, outlook: Outlook = Outlook.EXPECTED) -> Advice:
    """Every option, each with its best hold. A job for a worker."""
    thought = SearchSettings(seat, Weights(), outlook)
    options: dict[str, Option] = {}
    for score, plan in thought.ranked():
        name, reason = _describe(seat, plan)
        shops = thought.shops_after(plan, thought.depth)
        branches = tuple(thought.search.branches(plan.after, shops)) if shops else ()
        offers = tuple(offer for offer, unit in enumerate(seat.shop) if unit and unit == plan.buys)
        options.setdefault(name, Option(name, offers, plan.moves, score, reason, branches))
    return Advice(tuple(options.values()), thought.depth, thought.search.nodes)


def _describe(seat: Seat, plan: ShoppingPlan) -> tuple[str, str]:
    holding = seat.holding
    if not seat.picks:
        return ("Buy a pick", reason_to_pick(holding)) if plan.moves else ("Fight", reason_to_fight(holding))
    hold = f"; hold the {plan.after.held}" if plan.after.held else ""
    if plan.buys:
        return label(plan.buys), reason_to_buy(holding, plan.buys) + hold
    return label(""), reason_to_skip(holding, seat.shop) + hold


def follow(campaign: Campaign, option: Option) -> Campaign:
    """Takes the advice. "Fight" only arranges the board. `echo` learns nothing from these picks."""
    return replace(act(campaign, *option.moves or (Arrange(),)), picks=campaign.picks)
