"""Finds moves to a better board, checked against the present one, and the win chance under each order."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from waizards.campaign.ai.board_search import BoardSearch
from waizards.campaign.ai.trial_battles import Steps, TrialBattles, result_of
from waizards.campaign.rules.battles import CHANCE_STEPS
from waizards.campaign.rules.minds import mind_choices
from waizards.campaign.rules.moves import Arrange, GiveOrder, Move, play
from waizards.campaign.rules.state import Campaign, Seat
from waizards.sim.seeds import seeded_random

FIRST_LOOK = 12  # Battles that show whether the result is in doubt, if there is no time for a check.
LEAST_EFFORT = 0.25  # The share of its battles that such a search plays where the result looks sure.


class ArrangingEffort(NamedTuple):
    """Counts the battles that a search may play."""

    search: int
    check: int  # For the old board and again for the new. With none, the new one is taken on trust.


BUTTON_EFFORT = ArrangingEffort(800, sum(CHANCE_STEPS))


@dataclass(frozen=True)
class Arrangement:
    moves: tuple[Move, ...]  # None at all if nothing better was found.
    before: float
    after: float
    battles: int


def arrange(campaign: Campaign) -> Iterator[Arrangement | None]:
    """Search for a better placement of the player's units. Yield None until the result is there."""
    trials, seat, check = TrialBattles(campaign), campaign.player, BUTTON_EFFORT.check
    moves = yield from improvements(trials, seat, BUTTON_EFFORT, with_orders=False)
    before = yield from trials.wins(seat, check)
    after = yield from trials.wins(reduce(play, moves, seat), check)
    yield Arrangement(moves, before / check, after / check, trials.played)


def order_chances(campaign: Campaign, unit: str) -> Iterator[dict[str, float]]:
    """Yield ever better chances in the next battle, for each mind that the player can give that unit."""
    trials = TrialBattles(campaign)
    seats = {
        choice: play(campaign.player, GiveOrder(unit, choice)) for choice in mind_choices(campaign, unit)
    }
    chances: dict[str, float] = {}
    for battles in accumulate(CHANCE_STEPS):
        for seat in seats.values():
            yield from (chances for _ in trials.record(seat, battles))
        chances = {choice: result_of(trials.wins(seat, battles)) / battles for choice, seat in seats.items()}
        yield chances


def improvements(
    trials: TrialBattles, seat: Seat, effort: ArrangingEffort, with_orders: bool
) -> Steps[tuple[Move, ...]]:
    """Return the moves to the best board found, or none unless it wins more often in the check."""
    looked_at = effort.check or FIRST_LOOK
    before = yield from trials.wins(seat, looked_at)
    if before == looked_at or not seat.board:
        return ()
    rng, chance = seeded_random(trials.seed, "arranging", trials.number), before / looked_at
    share = 1 if effort.check else max(4 * chance * (1 - chance), LEAST_EFFORT)
    battles = trials.affordable(ceil(share * effort.search))
    best = yield from BoardSearch(trials, seat, with_orders).best_board(battles, rng)
    if effort.check and (yield from trials.wins(best, effort.check)) <= before:
        return ()
    kinds = dict.fromkeys(unit.name for unit in best.board)
    given = [
        GiveOrder(name, best.order_of(name)) for name in kinds if best.order_of(name) != seat.order_of(name)
    ]
    return (Arrange(best.slots), *given) if best.slots != seat.slots else tuple(given)
