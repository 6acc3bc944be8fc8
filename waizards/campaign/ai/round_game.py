"""Presents the rest of a round to the advisor's search. A leaf is the battle, and is worth a final place."""

from functools import lru_cache
from math import exp, log
from operator import mul
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from waizards.campaign.ai.evaluation import (
    BATTLE_WEIGHT,
    Deal,
    RosterTerms,
    Wealth,
    after_deal,
    deal,
    deals,
    extra_factor,
    fighting_value,
    fitted_log_odds,
    roster_terms,
)
from waizards.campaign.ai.place_model import WAGES_TO_COME, PlaceModel, logistic, logit
from waizards.campaign.ai.search import SearchMove, ShopMoves
from waizards.campaign.rules import economy
from waizards.campaign.rules.battles import life_lost
from waizards.campaign.rules.bosses import BOSSES
from waizards.campaign.rules.economy import Assets
from waizards.campaign.rules.relics import RELICS
from waizards.campaign.rules.state import Campaign, Seat
from waizards.campaign.rules.unit_values import UNIT_VALUES, spare

HOPELESS = 0.2  # A buy that looks worse than a skip by this much wealth is searched no further.
LAST_STAND = 0.15  # What a change of wealth still counts for when a loss would end the run.
HELD_SHARE = 0.7  # What a held offer counts for, of the wealth that buying it would add.
HOLD_COST = 0.2  # In wealth: a held offer keeps a new one out of every shop.
TIE_BREAK = 1e-5  # Lets wealth and the chance decide where the place no longer depends on them.


class Forecast(NamedTuple):
    """Holds the chance in the next battle, and the expected final place after each of its results."""

    chance: float
    if_won: float
    if_lost: float

    @property
    def place(self) -> float:
        return self.chance * self.if_won + (1 - self.chance) * self.if_lost


class Defeat(NamedTuple):
    """Describes what losing the next battle would do to a seat."""

    fatal: float  # The chance that it ends the run.
    life: float  # What is left on average if it does not.


Rivals = list[tuple[float, float]]
"""For each way in which a rival may live through this round: its chance, and e to the rival's standing."""


class Table:
    """Holds how the other seats may stand after this round's battles, seen from one seat."""

    def __init__(self, campaign: Campaign, number: int, model: PlaceModel) -> None:
        self.model, self.weights = model, model.standing_weights(campaign.round)
        self.opponent = opponent_of(campaign, number)
        own, pairing = campaign.seats[number], campaign.pairing_of(number)
        self.if_won: Rivals = []
        self.if_lost: Rivals = []
        self.last_place = 1.0  # The seat's, if it goes out in this round.
        for other, rival in enumerate(campaign.seats):
            if other == number or rival.place:
                continue
            if other in pairing.seats and not pairing.copy:
                enemy, chances = own, (0.0, 1.0)
            else:
                enemy = opponent_of(campaign, other)
                chances = (logistic(fitted_log_odds(rival, enemy)),) * 2
            defeat, wealth = self.defeat(rival, enemy.board_size), model.log_wealth(rival)
            won, lost = (
                exp(self.standing(rival, life, wealth)) for life in (life_if_won(rival), defeat.life)
            )
            for rivals, chance in zip((self.if_won, self.if_lost), chances, strict=True):
                ways = (chance, won), ((1 - chance) * (1 - defeat.fatal), lost)
                rivals += [way for way in ways if way[0]]
            self.last_place += 1 - (1 - chances[1]) * defeat.fatal / 2

    def defeat(self, seat: Seat, enemies: int) -> Defeat:
        survivors = [max(round(share * enemies), 1) for share in self.model.survivors]
        lives = [life for count in survivors if (life := seat.life - life_lost(seat, count)) > 0]
        return Defeat(1 - len(lives) / len(survivors), fmean(lives or [1]))

    def standing(self, seat: Seat, life: float, log_wealth: float) -> float:
        return float(sum(map(mul, self.weights, self.model.standing_terms(seat, life, log_wealth))))


def opponent_of(campaign: Campaign, number: int) -> Seat:
    pairing = campaign.pairing_of(number)
    left, right = campaign.sides(pairing)
    return right if pairing.seats[0] == number else left


def life_if_won(seat: Seat) -> int:
    return economy.changed_life(seat.life, seat.rules.win_life)


class RoundGame:
    """Values what may follow from a seat as one option leaves it, given its chance with that very board."""

    def __init__(self, table: Table, before: Seat, seat: Seat, chance: float) -> None:
        self.table, self.seat, self.size = table, seat, seat.board_size
        self.wealth, self.factor = Wealth(table.model.weights, seat), extra_factor(seat)
        defeat = table.defeat(seat, len(table.opponent.board))
        self.fatal = defeat.fatal
        self._won, self._lost = (table.standing(seat, life, 0) for life in (life_if_won(seat), defeat.life))
        self._wealth_before, self._care = table.model.log_wealth(before), 1 - (1 - LAST_STAND) * self.fatal
        effects = [effect for name in seat.relics for effect in RELICS[name].effects]
        self._gold_fights = any(effect.per == "gold" for effect in effects)
        assets, boss = seat.assets, table.opponent.boss
        # A boss that copies the board gains all that the board does.
        self._steepness = 0 if boss and BOSSES[boss].mirror else UNIT_VALUES.steepness
        # Other boards are judged by their fitted value, relative to this one or else to the opponent's.
        value = self.factor * sum(roster_terms(assets.roster, self.size)[:2])
        log_odds = logit(chance) if value else 0
        self._shift = log_odds - self._steepness * log(value or fighting_value(table.opponent) or 1)
        self.held_worth = self.worth_of_holding(assets, assets.held) if assets.held else 0

    def worth_of_holding(self, assets: Assets, name: str) -> float:
        made, now = deal(assets, name), roster_terms(assets.roster, self.size)
        gain = self.wealth.of(made.terms, 0) - self.wealth.of(now, 0) - self.wealth.weights.gold * made.cost
        gain += BATTLE_WEIGHT * (sum(made.terms[:2]) - sum(now[:2]))  # It would serve in the battle after.
        return HELD_SHARE * max(gain, 0) - HOLD_COST

    def forecast(self, state: Assets) -> Forecast:
        return Forecast(*self._leaf(roster_terms(state.roster, self.size), state.gold, state.held)[:3])

    def evaluate(self, state: Assets, bonus: float = 0) -> float:
        """Return the expected place, negated, since the search takes more to be better. `bonus` is wealth."""
        return self._score(roster_terms(state.roster, self.size), state.gold, state.held, bonus)

    def places_per_wealth(self, state: Assets) -> float:
        """Return how many places one more unit of wealth gains there."""
        return self.evaluate(state, bonus=1) - self.evaluate(state)

    def places_per_standing(self, state: Assets) -> float:
        """Return how many places one more unit of standing gains there."""
        wealth = self.wealth.of_assets(state) + WAGES_TO_COME / self.factor
        return self.places_per_wealth(state) * wealth / (self._care * self.table.weights.log_wealth)

    def moves_at(self, state: Assets) -> ShopMoves[Assets]:
        may_stop = not state.picks
        if may_stop:
            if state.gold < self.seat.rules.pick_price:
                return ShopMoves([], [], 0, 0, may_stop)
            state = economy.buy_pick(state)
        skipped, kinds = economy.skip(state), len(economy.on_sale(state.round, state.relics))
        least = self.evaluate(skipped, bonus=-HOPELESS)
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
            if left >= 0 and (made.merges or self._score(made.terms, left, state.held) > least):
                moves.append(SearchMove(name, 0, after_deal(start, made)))
        return moves

    def _score(self, roster: RosterTerms, gold: int, held: str, bonus: float = 0) -> float:
        chance, if_won, if_lost, log_wealth = self._leaf(roster, gold, held, bonus)
        return TIE_BREAK * (log_wealth + chance) - chance * if_won - (1 - chance) * if_lost

    def _leaf(
        self, roster: RosterTerms, gold: int, held: str, bonus: float = 0
    ) -> tuple[float, float, float, float]:
        """Return the fields of a forecast, and then the logarithm of the wealth."""
        table, board = self.table, roster[0] + roster[1]
        factor = _factor_with_gold(self.seat, gold) if self._gold_fights else self.factor
        chance = logistic(self._steepness * log(board * factor) + self._shift) if board else 0
        wealth = self.wealth.of(roster, gold) + (self.held_worth if held else 0) + bonus
        log_wealth = log(wealth * factor + WAGES_TO_COME)
        counted = self._wealth_before + self._care * (log_wealth - self._wealth_before)
        won, lost = (exp(rest + table.weights.log_wealth * counted) for rest in (self._won, self._lost))
        if_won = 1 + sum([share * odds / (odds + won) for share, odds in table.if_won])
        if_alive = 1 + sum([share * odds / (odds + lost) for share, odds in table.if_lost])
        return chance, if_won, if_alive + self.fatal * (table.last_place - if_alive), log_wealth


@lru_cache(maxsize=256)
def _factor_with_gold(seat: Seat, gold: int) -> float:
    return extra_factor(replace(seat, gold=gold))
