"""Shops by a search over fixed weights that never looks at an opponent: the policy `planner`."""

from collections.abc import Iterator
from math import log
from typing import NamedTuple

from waizards.campaign.ai.evaluation import (
    AMPLE_GOLD,
    BATTLE_WEIGHT,
    Deal,
    Wealth,
    after_deal,
    board_term,
    deal,
    deals,
    purchase,
    roster_terms,
    to_sell,
)
from waizards.campaign.ai.fitted_chance import extra_factor
from waizards.campaign.ai.place_model import PLACE_MODEL, WAGES_TO_COME, life_saved
from waizards.campaign.ai.search import Search, SearchMove, ShopMoves, deepen
from waizards.campaign.rules import economy
from waizards.campaign.rules.economy import Assets
from waizards.campaign.rules.moves import Buy, BuyPick, BuyTome, Hold, Move, Sell, Skip, TakeRelic, play
from waizards.campaign.rules.state import Seat, Terms, Weights
from waizards.campaign.rules.unit_values import UNIT_VALUES
from waizards.campaign.rules.units import OwnedUnit
from waizards.sim.seeds import seeded_random

BUDGET = 80  # Nodes. The search goes no deeper once they are spent.
HOPELESS = 0.5  # A buy that looks this much worse than a skip is searched no further.
SAFE_LIFE = 30  # With less, gold and promises count for less, as there may be no time to use them.
RELIC_TASTE = 0.03  # The spread of a seat's own liking for each relic, as a share of its board's value.
WORTH_OF_A_LIFE = 0.007  # Likewise.
LAST_PATIENT_ROUND, LAST_LIKELY_ROUND = 8, 18  # Between these, the rest counts for less and less.
BATTLES_TO_COME = 5  # How many battles a tome or a relic is expected to serve in.


class ShoppingPlan(NamedTuple):
    """Holds some moves and the assets that they leave."""

    moves: tuple[Move, ...]  # None at all means: fight.
    after: Assets
    buys: str = ""


def _wealth_for(weights: Terms, seat: Seat) -> Wealth:
    """Return the planner's measure of wealth. The less time is left, the more only the board counts."""
    rounds_left = (LAST_LIKELY_ROUND - seat.round) / (LAST_LIKELY_ROUND - LAST_PATIENT_ROUND)
    patience = 0.4 + 0.6 * max(min(seat.life / SAFE_LIFE, rounds_left, 1), 0)
    strength, synergy, *later = weights
    return Wealth(Terms(strength, synergy, *(patience * weight for weight in later)), seat.rules)


class CampaignGame:
    """Presents the campaign to the search, through picks and on into later rounds."""

    def __init__(self, seat: Seat, preferences: Weights) -> None:
        self.seat, self.likes = seat, preferences.likes
        self.wealth = _wealth_for(preferences.weights, seat)

    def evaluate(self, state: Assets) -> float:
        return self.wealth.of_assets(state)

    def moves_at(self, state: Assets) -> ShopMoves[Assets]:
        gain = 0.0
        if not state.picks:
            gain = BATTLE_WEIGHT * board_term(roster_terms(state.roster, state.board_size))
            state = economy.new_round(state, self.seat.streak, self.seat.life)
        skipped = economy.skip(state)
        least = self.evaluate(skipped) - HOPELESS

        def buys(assets: Assets, offered: dict[str, Deal]) -> list[SearchMove[Assets]]:
            gold, likes = assets.gold, self.likes
            return [
                SearchMove(name, gain + likes.get(name, 0), after_deal(assets, each))
                for name, each in offered.items()
                if each.cost <= gold
                # A merge may leave a place empty, which looks bad only until the next buy.
                and (each.merges or self.wealth.of(each.terms, gold - each.cost) + likes.get(name, 0) > least)
            ]

        kinds = len(economy.on_sale(state.round, state.relics))
        held = buys(state._replace(held=""), {state.held: deal(state, state.held)}) if state.held else []
        draws = economy.OFFERS - bool(state.held)
        return ShopMoves([SearchMove("", gain, skipped), *held], buys(state, deals(state)), kinds, draws)


class PlanSearch:
    """Searches a seat's plans. Without a `depth` it deepens until the budget is spent."""

    def __init__(self, seat: Seat, weights: Weights, depth: int = 0) -> None:
        self.seat, self.game = seat, CampaignGame(seat, weights)
        self.search = Search(self.game)
        self.plans = list(self._plans())
        self.depth = depth or (deepen(self._nodes_at, BUDGET) if len(self.plans) > 1 else 1)

    def best(self, depth: int = 0) -> ShoppingPlan:
        return max(self.plans, key=lambda plan: round(self._score(plan, depth or self.depth), 9))

    def _nodes_at(self, depth: int) -> int:
        self.best(depth)
        return self.search.nodes

    def _score(self, plan: ShoppingPlan, depth: int) -> float:
        # A bought pick is one more shop on the way to the same horizon.
        shops = depth - 1 + (plan.moves == (BuyPick(),))
        return self.game.likes.get(plan.buys, 0) + self.search.value(plan.after, shops)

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
        """Return an offer left by the plan that merges, or else the best one if gold were plentiful."""
        rich = plan.after._replace(gold=AMPLE_GOLD)

        def appeal(offer: int | None) -> tuple[bool, float]:
            if offer is None:
                return False, self.game.evaluate(rich)
            made = deal(rich, self.seat.shop[offer])
            return made.merges, self.game.evaluate(after_deal(rich, made))

        left = [offer for offer in range(economy.OFFERS) if Buy(offer) not in plan.moves]
        return max([None, *left], key=appeal)


def plain_plans(seat: Seat) -> list[ShoppingPlan]:
    """Return a buy of each affordable offer, with a sale if the bench is full, and then the skip."""
    assets, plans = seat.assets, []
    for name in dict.fromkeys(seat.shop):
        if after := purchase(assets, name):
            sale = (sale_of(seat, sold),) if (sold := to_sell(assets, name)) else ()
            plans.append(ShoppingPlan((*sale, Buy(seat.shop.index(name))), after, name))
    return [*plans, ShoppingPlan((Skip(),), economy.skip(assets))]


def sale_of(seat: Seat, unit: OwnedUnit) -> Sell:
    """Return the move that sells such a unit, from the bench if one is there."""
    return Sell(len(seat.slots) - 1 - seat.slots[::-1].index(unit))


def relic_to_take(seat: Seat) -> TakeRelic:
    """Choose the relic that adds most by the fitted values, give or take the seat's own taste."""

    def appeal(offer: int) -> float:
        name, after = seat.relic_offers[offer], play(seat, TakeRelic(offer))
        taste = seeded_random(seat.seed, "taste", name).gauss(0, RELIC_TASTE)
        life = WORTH_OF_A_LIFE * (after.life - seat.life + BATTLES_TO_COME / 2 * life_saved(after))
        wealth = _wealth_for(Weights().weights, after).of_assets(after.assets) * extra_factor(after)
        return log(wealth + WAGES_TO_COME) + PLACE_MODEL.growth_of(after) + life + taste

    return TakeRelic(max(range(len(seat.relic_offers)), key=appeal))


def wants_tome(seat: Seat, preferences: Weights) -> bool:
    """Return whether the tome on offer is affordable, and adds more to the board than its price is worth."""
    if not seat.tome_offer or seat.gold < seat.rules.tome_price:
        return False
    after, game = play(seat, BuyTome()), CampaignGame(seat, preferences)
    gain = UNIT_VALUES.board_value(seat.board) * (extra_factor(after) / extra_factor(seat) - 1)
    price = game.evaluate(seat.assets) - game.evaluate(after.assets)
    return gain * (1 + BATTLES_TO_COME * BATTLE_WEIGHT) > price
