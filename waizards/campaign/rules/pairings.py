"""Decides who fights whom in a round."""

from collections import Counter
from collections.abc import Iterator, Sequence

from waizards.campaign.rules.bosses import boss_in
from waizards.campaign.rules.state import PLAYER, Campaign, Pairing
from waizards.sim.seeds import seeded_random

_Pair = tuple[int, int]
_ODD_ONE_OUT = -1  # Stands in for the missing seat. Whoever is paired with it fights a copy.


def draw_pairings(campaign: Campaign) -> tuple[Pairing, ...]:
    """Pair each living seat with the round's boss, or else with a seat that it has met least."""
    living = [number for number, seat in enumerate(campaign.seats) if not seat.place]
    if boss := boss_in(campaign.seed, campaign.round):
        return tuple(Pairing((number, number), copy=True, boss=boss.name) for number in living)
    seeded_random(campaign.seed, "pairing", campaign.round).shuffle(living)
    met, last_met = _meetings(campaign)
    fewest = min(met[PLAYER, number] for number in living if number != PLAYER)

    def staleness(pairs: Sequence[_Pair]) -> tuple[bool, int, int, int]:
        """Return the keys to keep low, the most important first. Only the player's meetings are seen."""
        odd_ones = [pair for pair in pairs if pair[1] == _ODD_ONE_OUT]
        return (
            any(pair[0] == PLAYER and met[pair] > fewest for pair in pairs if pair not in odd_ones),
            sum(last_met[pair] for pair in odd_ones),  # Seats take turns at fighting a copy.
            sum(met[pair] ** 2 for pair in pairs),
            sum(last_met[pair] ** 2 for pair in pairs),
        )

    def pairing(left: int, right: int) -> Pairing:
        if right != _ODD_ONE_OUT:
            return Pairing((left, right))
        others = [number for number in living if number != left]
        return Pairing((left, min(others, key=lambda other: staleness([(left, other)]))), copy=True)

    order = sorted(living, key=lambda number: number != PLAYER) + [_ODD_ONE_OUT] * (len(living) % 2)
    pairings = [pairing(*pair) for pair in min(_ways_to_pair(order), key=staleness)]
    return tuple(sorted(pairings, key=lambda each: each.copy))


def _meetings(campaign: Campaign) -> tuple[Counter[_Pair], Counter[_Pair]]:
    """Return how often each seat has met each other, and the round in which it last did."""
    met, last_met = Counter[_Pair](), Counter[_Pair]()
    for battle in campaign.battles:
        left, right = battle.pairing.seats
        if not battle.pairing.boss:
            for pair in (left, right), (left, _ODD_ONE_OUT) if battle.pairing.copy else (right, left):
                met[pair] += 1
                last_met[pair] = battle.round
    return met, last_met


def _ways_to_pair(seats: Sequence[int]) -> Iterator[list[_Pair]]:
    """Yield every way to pair the seats, each pair in the order given. Eight have 105."""
    if not seats:
        yield []
    for at in range(1, len(seats)):
        for rest in _ways_to_pair([*seats[1:at], *seats[at + 1 :]]):
            yield [(seats[0], seats[at]), *rest]
