"""Presents the rest of a round to the advisor's search. A leaf is the battle, and is worth a final place."""

from functools import lru_cache
from math import exp, log
from typing import NamedTuple

from msgspec.structs import replace

from waizards.campaign.ai.evaluation import (
    Deal,
    RosterTerms,
    after_deal,
    board_term,
    deal,
    deals,
    roster_terms,
)
from waizards.campaign.ai.fitted_chance import extra_factor, fighting_value, fitted_log_odds
from waizards.campaign.ai.place_model import (
    WAGES_TO_COME,
    log_wealth_of,
    logistic,
    measured_log_odds,
    wealth_for,
)
from waizards.campaign.ai.search import SearchMove, ShopMoves
from waizards.campaign.ai.table import Table, life_if_won
from waizards.campaign.rules import economy
from waizards.campaign.rules.bosses import BOSSES
from waizards.campaign.rules.economy import Assets, Roster
from waizards.campaign.rules.relics import RELICS
from waizards.campaign.rules.state import Seat
from waizards.campaign.rules.unit_values import UNIT_VALUES, spare

HOPELESS = 0.2  # A buy that looks worse than a skip by this much wealth is searched no further.
WEALTH_SHARE_IF_FATAL = 0.15  # What a change of wealth still counts for when a loss would end the run.
HELD_SHARE = 0.7  # What a held offer counts for, of the wealth that buying it would add.
HOLD_COST = 0.15  # In wealth: a held offer keeps a new one out of every shop.
FREED_PLACE = 2.5  # In wealth: a merge that leaves a place empty looks poor only until the next buy.
TIE_BREAK = 1e-5  # Lets wealth and the chance decide where the place no longer depends on them.


class Forecast(NamedTuple):
    """Holds the chance in the next battle, and the expected final place after each of its results."""

    chance: float
    if_won: float
    if_lost: float

    @property
    def place(self) -> float:
        return self.chance * self.if_won + (1 - self.chance) * self.if_lost


class RoundGame:
    """Values what may follow from a seat as one option leaves it, given its chance with that very board."""

    def __init__(self, table: Table, before: Seat, seat: Seat, chance: float) -> None:
        self.table, self.seat, self.size = table, seat, seat.board_size
        self.wealth, self.factor = wealth_for(seat), extra_factor(seat)
        defeat = table.defeat(seat, len(table.opponent.board))
        self.fatal = defeat.fatal
        # Both leave out wealth, which each leaf adds.
        self._standing_if_won, self._standing_if_lost = (
            table.standing(seat, life, 0) for life in (life_if_won(seat), defeat.life)
        )
        self._wealth_before = log_wealth_of(before)
        self.wealth_share = 1 - (1 - WEALTH_SHARE_IF_FATAL) * self.fatal
        effects = [effect for name in seat.relics for effect in RELICS[name].effects]
        self._gold_adds_power = any(effect.per == "gold" for effect in effects)
        assets, boss = seat.assets, table.opponent.boss
        # A boss that copies the board gains all that the board does.
        self._steepness = 0 if boss and BOSSES[boss].mirror else UNIT_VALUES.steepness
        # Other boards are judged by their fitted value, relative to this one or else to the opponent's.
        value = self.factor * board_term(roster_terms(assets.roster, self.size))
        fitted = fitted_log_odds(seat, table.opponent, table.level)
        log_odds = measured_log_odds(chance, fitted) if value else 0
        self._shift = log_odds - self._steepness * log(value or fighting_value(table.opponent) or 1)
        self._held_worths: dict[tuple[Roster, str], float] = {}

    def worth_of_holding(self, assets: Assets, name: str) -> float:
        """Return the wealth that an offer is worth if held. It depends on what is owned by then."""
        if not name:
            return 0
        if (key := (assets.roster, name)) not in self._held_worths:
            made, now = deal(assets, name), roster_terms(assets.roster, self.size)
            gain = (
                self.wealth.of(made.terms, 0) - self.wealth.of(now, 0) - self.wealth.weights.gold * made.cost
            )
            gain += FREED_PLACE * (made.merges and len(made.roster) < self.size)
            self._held_worths[key] = HELD_SHARE * max(gain, 0) - HOLD_COST
        return self._held_worths[key]

    def forecast(self, state: Assets) -> Forecast:
        held = self.worth_of_holding(state, state.held)
        return Forecast(*self._leaf(roster_terms(state.roster, self.size), state.gold, held)[:3])

    def evaluate(self, state: Assets, bonus: float = 0) -> float:
        """Return the expected place, negated, since the search takes more to be better. `bonus` is wealth."""
        held = self.worth_of_holding(state, state.held)
        return self._score(roster_terms(state.roster, self.size), state.gold, held + bonus)

    def places_per_wealth(self, state: Assets) -> float:
        """Return how many places one more unit of wealth gains there."""
        return self.evaluate(state, bonus=1) - self.evaluate(state)

    def places_per_standing(self, state: Assets) -> float:
        """Return how many places one more unit of standing gains there."""
        wealth = self.wealth.of_assets(state) + WAGES_TO_COME
        return self.places_per_wealth(state) * wealth / (self.wealth_share * self.table.weights.log_wealth)

    def moves_at(self, state: Assets) -> ShopMoves[Assets]:
        may_stop = not state.picks
        if may_stop:
            if state.gold < self.seat.rules.pick_price:
                return ShopMoves([], [], 0, 0, may_stop)
            state = economy.buy_pick(state)
        skipped, kinds = economy.skip(state), len(economy.on_sale(state.round, state.relics))
        least = self.evaluate(skipped._replace(held=""), bonus=-HOPELESS)
        sure = [SearchMove("", 0, skipped)]
        if state.held:
            sure += self._buys(state._replace(held=""), {state.held: deal(state, state.held)}, least)
        draws = economy.OFFERS - bool(state.held)
        return ShopMoves(sure, self._buys(state, deals(state), least), kinds, draws, may_stop)

    def _buys(self, state: Assets, offered: dict[str, Deal], least: float) -> list[SearchMove[Assets]]:
        moves = []
        for name, made in offered.items():
            start = state
            if made.merges or self.fatal:
                while made.cost > start.gold and len(start.roster) > self.size:
                    start = economy.sell(start, spare(start.roster, self.size, name))
                    made = deal(start, name)
            left = start.gold - made.cost
            # A merge may leave a place empty, which looks bad only until the next buy.
            if left >= 0 and (made.merges or self._score(made.terms, left) > least):
                moves.append(SearchMove(name, 0, after_deal(start, made)))
        return moves

    def _score(self, roster: RosterTerms, gold: int, bonus: float = 0) -> float:
        chance, if_won, if_lost, log_wealth = self._leaf(roster, gold, bonus)
        return TIE_BREAK * (log_wealth + chance) - chance * if_won - (1 - chance) * if_lost

    def _leaf(self, roster: RosterTerms, gold: int, bonus: float) -> tuple[float, float, float, float]:
        """Return the fields of a forecast, and then the logarithm of the wealth."""
        table, board = self.table, board_term(roster)
        factor = _factor_with_gold(self.seat, gold) if self._gold_adds_power else self.factor
        chance = logistic(self._steepness * log(board * factor) + self._shift) if board else 0
        wealth = self.wealth.of(roster, gold) + bonus
        log_wealth = log((wealth + WAGES_TO_COME) * self.factor)
        counted = self._wealth_before + self.wealth_share * (log_wealth - self._wealth_before)
        won, lost = (
            exp(rest + table.weights.log_wealth * counted)
            for rest in (self._standing_if_won, self._standing_if_lost)
        )
        if_won = 1 + sum([share * odds / (odds + won) for share, odds in table.if_won])
        if_alive = 1 + sum([share * odds / (odds + lost) for share, odds in table.if_lost])
        return chance, if_won, if_alive + self.fatal * (table.last_place - if_alive), log_wealth


@lru_cache(maxsize=256)
def _factor_with_gold(seat: Seat, gold: int) -> float:
    return extra_factor(replace(seat, gold=gold))
