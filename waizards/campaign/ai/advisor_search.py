"""Ranks a seat's options by the final place that they lead to. It never sees the shops to come."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from waizards.campaign.ai.arranging import FIRST_LOOK, ArrangingEffort, improvements
from waizards.campaign.ai.board_search import fielding, fitted_team
from waizards.campaign.ai.place_model import PLACE_MODEL, PlaceModel, logistic, measured_log_odds
from waizards.campaign.ai.plans import FIGHT, Plan, plans_from
from waizards.campaign.ai.round_game import Forecast, RoundGame
from waizards.campaign.ai.search import Outlook, Search, deepen
from waizards.campaign.ai.table import Table
from waizards.campaign.ai.trial_battles import Steps, TrialBattles
from waizards.campaign.rules.battles import CHANCE_STEPS
from waizards.campaign.rules.economy import Assets
from waizards.campaign.rules.moves import Arrange
from waizards.campaign.rules.state import PLAYER, Campaign, Seat

FITTED_WEIGHT = 4  # In battles: what the fitted chance counts for beside a measured one.
ENOUGH_BATTLES = 40  # With so many, it counts for nothing.
CLEARLY_BETTER = 0.03  # The chance that another team must add before the advice changes the player's.


class Effort(NamedTuple):
    """Counts what one piece of advice may cost. Time plays no part, so a seed fixes a campaign."""

    nodes: int  # The search goes no deeper once they are spent.
    present_board: int = 0  # Battles, which correct the fitted chance of every board.
    each_option: int = 0  # Battles for the board that it leaves.
    arranging: ArrangingEffort | None = None  # Before the fight.


FIRST = Effort(30)  # One shop ahead. A second would take up to five times as long.
REFINED = Effort(1200, sum(CHANCE_STEPS), 100, ArrangingEffort(400, 100))
RIVAL = Effort(FIRST.nodes, FIRST_LOOK, 0, ArrangingEffort(496, 0))


@dataclass(frozen=True)
class SearchedPlan:
    """Holds a plan with the search of what may follow it."""

    plan: Plan
    chance: float  # In the next battle, with the board that the plan leaves.
    game: RoundGame
    search: Search[Assets]
    state: Assets
    takes_a_pick: bool

    def shops(self, depth: int) -> int:
        """Return how many further shops it looks at. All plans but the fight have the same horizon."""
        return 0 if self.plan.label == FIGHT else depth - self.takes_a_pick

    def score(self, depth: int) -> float:
        return self.search.value(self.state, self.shops(depth))

    def forecast(self, state: Assets, shops: int) -> Forecast:
        """Return the mean over the battles that the best play from that state leads to."""
        leaves = [(self.game.forecast(leaf), share) for leaf, share in self.search.leaves(state, shops)]
        return mean_forecast(leaves)


class Ranking(NamedTuple):
    best_first: list[SearchedPlan]  # The best plan for each option.
    depth: int
    nodes: int


def mean_forecast(shares: list[tuple[Forecast, float]]) -> Forecast:
    """Return one forecast for several, whose place is the mean of theirs."""
    total, tiny = sum(share for _, share in shares), 1e-12  # Keeps a sure result from dividing by zero.
    wins = [(share * (each.chance + tiny), each.if_won) for each, share in shares]
    losses = [(share * (1 - each.chance + tiny), each.if_lost) for each, share in shares]
    won, lost = (sum(w * place for w, place in ways) / sum(w for w, _ in ways) for ways in (wins, losses))
    return Forecast(sum(share * each.chance for each, share in shares) / total, won, lost)


class AdvisorSearch:
    """Searches for one seat throughout one round, and remembers the battles that it has played."""

    def __init__(
        self,
        campaign: Campaign,
        number: int = PLAYER,
        outlook: Outlook = Outlook.EXPECTED,
        model: PlaceModel = PLACE_MODEL,
    ) -> None:
        self.table, self.trials = Table(campaign, number, model), TrialBattles(campaign, number)
        self.outlook = outlook

    def fatal(self, seat: Seat) -> float:
        """Return the chance that a loss in the next battle would end the seat's run."""
        return self.table.defeat(seat, len(self.table.opponent.board)).fatal

    def rank(self, seat: Seat, effort: Effort) -> Steps[Ranking]:
        start = Plan("", (), seat)
        ranking = yield from self._rank(start, effort)
        if effort.arranging and ranking.best_first[0].plan.label == FIGHT:
            moves = yield from improvements(self.trials, seat, effort.arranging, with_orders=True)
            if moves:
                ranking = yield from self._rank(start.then(*moves), effort)
        return ranking

    def _rank(self, start: Plan, effort: Effort) -> Steps[Ranking]:
        seat, searched = start.seat, []
        # The first few battles show how long they are, and so how many more there is time for.
        yield from self._chance(seat, min(effort.present_board, FIRST_LOOK), 0)
        present = yield from self._chance(seat, self.trials.affordable(effort.present_board), 0)
        is_measured = effort.present_board and seat.board
        fitted = self.trials.fitted_log_odds(seat)
        error = measured_log_odds(present, fitted) - fitted if is_measured else 0
        battles = self.trials.affordable(effort.each_option)
        chance_of = partial(self._chance, battles=battles, fitted_error=error)
        takes_a_pick = bool(seat.picks) and not seat.relic_offers
        for plain in plans_from(start, RoundGame(self.table, seat, seat, present), self.trials):
            plan, chance = plain, (yield from chance_of(plain.seat))
            slots = fielding(fitted_team(plan.seat), plan.seat).slots
            if takes_a_pick and slots != plan.seat.slots:
                other = plan.then(Arrange(slots))
                if (other_chance := (yield from chance_of(other.seat))) > chance + CLEARLY_BETTER:
                    plan, chance = other, other_chance
            game = RoundGame(self.table, seat, plan.seat, chance)
            search = Search(game, self.outlook)
            searched.append(SearchedPlan(plan, chance, game, search, plan.seat.assets, takes_a_pick))

        def nodes_at(depth: int) -> int:
            searched.sort(key=lambda each: -round(each.score(depth), 9))
            return sum(each.search.nodes for each in searched)

        depth = deepen(nodes_at, effort.nodes)
        best: dict[str, SearchedPlan] = {}
        for each in searched:
            best.setdefault(each.plan.label, each)
        return Ranking(list(best.values()), depth, nodes_at(depth))

    def _chance(self, seat: Seat, battles: int, fitted_error: float) -> Steps[float]:
        """Return the seat's chance by the fitted values, less their known error, and that many battles."""
        if not seat.board or not self.trials.opponent(seat).board:
            return float(bool(seat.board))
        won = (yield from self.trials.record(seat, battles)) if battles else []
        fitted = logistic(self.trials.fitted_log_odds(seat) + fitted_error)
        weight = FITTED_WEIGHT if len(won) < ENOUGH_BATTLES else 0
        return (sum(won) + weight * fitted) / (len(won) + weight)
