"""Gives the player advice: each option with its chance, its expected place, its reasons and its tree."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from waizards.campaign.ai.advice_reasons import Fact, facts_for, reason_in_words, steps_in_words
from waizards.campaign.ai.advisor_search import (
    FIRST,
    REFINED,
    AdvisorSearch,
    Ranking,
    SearchedPlan,
    mean_forecast,
)
from waizards.campaign.ai.classic_game import label
from waizards.campaign.ai.plans import FIGHT
from waizards.campaign.ai.round_game import Forecast
from waizards.campaign.ai.search import Outlook
from waizards.campaign.ai.trial_battles import result_of
from waizards.campaign.rules.moves import Move, act
from waizards.campaign.rules.state import Campaign, Seat

MOST_BRANCHES = 4


@dataclass(frozen=True)
class Branch:
    """Describes the best move at the next shop, for some of the shops that may come."""

    label: str
    buys: str  # A unit, or "".
    share: float  # Of those shops.
    forecast: Forecast


@dataclass(frozen=True)
class Option:
    label: str  # Such as "Buy Knight", "Skip", "Buy a pick" or "Fight".
    offers: tuple[int, ...]  # The places in the shop, or among the relics, that show what it takes.
    moves: tuple[Move, ...]  # With any sales, hold, placement and orders that go with it.
    chance: float  # In the next battle, with the board that the moves leave.
    forecast: Forecast  # After the rest of this round's shopping: the tree's last level.
    branches: tuple[Branch, ...]  # The best first. There are none if no further shop matters.
    facts: tuple[Fact, ...]

    @property
    def fights(self) -> bool:
        """Return whether the battle is to start after the moves."""
        return self.label == FIGHT

    @property
    def place(self) -> float:
        return self.forecast.place

    @property
    def reason(self) -> str:
        return reason_in_words(self.facts)

    @property
    def steps(self) -> str:
        return steps_in_words(self.facts)


@dataclass(frozen=True)
class Advice:
    options: tuple[Option, ...]  # The best first.
    depth: int
    nodes: int
    battles: int
    refined: bool
    loss_ends_run: bool  # More likely than not.

    @property
    def best(self) -> Option:
        return self.options[0]


def first_advice(campaign: Campaign, outlook: Outlook = Outlook.EXPECTED) -> Advice:
    """Return advice from the fitted values alone."""
    return next(advise(campaign, outlook))


def advise(campaign: Campaign, outlook: Outlook = Outlook.EXPECTED) -> Iterator[Advice]:
    """Yield the first advice, again between portions of battles, and last the advice that they refine."""
    seat, search = campaign.player, AdvisorSearch(campaign, outlook=outlook)

    def refining() -> Iterator[Advice | None]:
        yield _advice(search, seat, (yield from search.rank(seat, REFINED)), refined=True)

    first = _advice(search, seat, result_of(search.rank(seat, FIRST)), refined=False)
    yield first
    yield from (refined or first for refined in refining())


def follow(campaign: Campaign, option: Option) -> Campaign:
    """Make the option's moves. `echo` learns nothing from these picks."""
    return replace(act(campaign, *option.moves), picks=campaign.picks)


def _advice(search: AdvisorSearch, seat: Seat, ranking: Ranking, refined: bool) -> Advice:
    (plans, depth, nodes), options = ranking, []
    for each in plans:
        # The best is explained against the next best, and every other against the best.
        rival = next((other for other in plans if other is not each), None)
        plan, forecast = each.plan, each.forecast(each.state, each.shops(depth))
        facts = facts_for(seat, each, rival, depth, is_best=each is plans[0])
        options.append(
            Option(plan.label, plan.offers, plan.moves, each.chance, forecast, _branches(each, depth), facts)
        )
    return Advice(tuple(options), depth, nodes, search.trials.played, refined, search.fatal(seat) > 0.5)


def _branches(searched: SearchedPlan, depth: int) -> tuple[Branch, ...]:
    """Return the best few moves at the next shop and the worst, with those between merged into one."""
    state, shops = searched.state, searched.shops(depth)
    moves = [] if searched.search.stops_at(state, shops) else searched.search.branches(state, shops)
    if not any(move.buys for move in moves):
        return ()
    branches = [
        Branch(
            f"Buy the held {move.buys}" if move.state.held != state.held else label(move.buys),
            move.buys,
            move.chance,
            searched.forecast(move.state, shops - 1),
        )
        for move in moves
    ]
    if len(branches) > MOST_BRANCHES:
        between = [(branch.forecast, branch.share) for branch in branches[MOST_BRANCHES - 2 : -1]]
        share = sum(share for _, share in between)
        branches[MOST_BRANCHES - 2 : -1] = [
            Branch(f"Buy one of {len(between)} others", "", share, mean_forecast(between))
        ]
    return tuple(branches)
