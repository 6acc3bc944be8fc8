"""Whole campaigns between computer seats."""

from collections import Counter
from collections.abc import Sequence
from typing import get_args

from waizards.campaign.ai.evaluation import Weights
from waizards.campaign.rules.figures import BattleFigures, present_figures
from waizards.campaign.rules.rivals import seat_seed
from waizards.campaign.rules.rounds import Shoppers, fight, first_round, next_round
from waizards.campaign.rules.state import SEATS, Campaign, Phase, Policy, Seat
from waizards.campaign.rules.units import find_name
from waizards.errors import BadInput
from waizards.sim.seeds import seeded_random

POLICIES: dict[str, Policy] = {policy: policy for policy in get_args(Policy)}


class AutoplayResults:
    def __init__(self, seats: int) -> None:
        self.places = [Counter[int]() for _ in range(seats)]  # By seat: how often it took each.
        self.rounds = 0

    def add(self, campaign: Campaign) -> None:
        self.rounds += campaign.round
        for places, seat in zip(self.places, campaign.seats, strict=True):
            places[seat.place] += 1


def read_policies(names: Sequence[str]) -> list[Policy]:
    if not 2 <= len(names) <= SEATS:
        raise BadInput(f"a campaign takes 2 to {SEATS} seats, not {len(names)}")
    return [POLICIES[find_name(name, POLICIES, "policy")] for name in names]


def play_out(
    policies: Sequence[Policy],
    seed: int,
    number: int,
    echo: Weights | None = None,
    shoppers: Shoppers = lambda number: None,
    figures: BattleFigures | None = None,
) -> Campaign:
    """Game `number` of a series, to its end. No seat has a favourite school, so equal policies are equals."""
    seed = seeded_random(seed, "game", number).getrandbits(48)
    seats = tuple(Seat(policy, seat_seed(seed, at), policy) for at, policy in enumerate(policies))
    campaign = first_round(
        Campaign(seed, "", seats, echo=echo, figures=figures or present_figures()), shoppers
    )
    while campaign.phase is not Phase.OVER:
        campaign = next_round(fight(campaign), shoppers)
    return campaign
