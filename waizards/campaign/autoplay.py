"""Plays whole campaigns between computer seats."""

from collections.abc import Mapping, Sequence
from typing import get_args

from waizards.campaign.ai.policies import Chooser
from waizards.campaign.rules.figures import BattleFigures, present_figures
from waizards.campaign.rules.rivals import seat_seed
from waizards.campaign.rules.rounds import fight, first_round, next_round
from waizards.campaign.rules.state import SEATS, Campaign, Phase, Policy, Seat, Weights
from waizards.campaign.rules.units import find_name
from waizards.campaign.session import let_rivals_shop
from waizards.errors import BadInput
from waizards.sim.seeds import seeded_random

POLICIES: dict[str, Policy] = {policy: policy for policy in get_args(Policy)}


def read_policies(names: Sequence[str]) -> list[Policy]:
    if not 2 <= len(names) <= SEATS:
        raise BadInput(f"a campaign takes 2 to {SEATS} seats, not {len(names)}")
    return [POLICIES[find_name(name, POLICIES, "policy")] for name in names]


def play_out(
    policies: Sequence[Policy],
    seed: int,
    number: int,
    echo: Weights | None = None,
    choosers: Mapping[int, Chooser] | None = None,
    figures: BattleFigures | None = None,
) -> Campaign:
    """Play game `number` of a series to its end. No seat has a favourite school."""
    seed = seeded_random(seed, "game", number).getrandbits(48)
    seats = tuple(Seat(policy, seat_seed(seed, at), policy) for at, policy in enumerate(policies))
    campaign = first_round(Campaign(seed, "", seats, echo=echo, figures=figures or present_figures()))
    while campaign.phase is not Phase.OVER:
        campaign = next_round(fight(let_rivals_shop(campaign, choosers)))
    return campaign
