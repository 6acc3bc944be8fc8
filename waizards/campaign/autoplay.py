"""Plays whole campaigns between computer seats."""

from collections.abc import Callable, Sequence
from typing import get_args

from msgspec.structs import replace

from waizards.campaign.ai.place_fitting import PlayedCampaign, fitting_table, shop_by_the_guess
from waizards.campaign.ai.policies import let_rivals_shop
from waizards.campaign.rules.figures import BattleFigures, present_figures
from waizards.campaign.rules.rivals import Difficulty, seat_seed
from waizards.campaign.rules.rounds import fight, first_round, next_round
from waizards.campaign.rules.state import SEATS, Campaign, Phase, Policy, Seat, Weights
from waizards.campaign.rules.units import find_name
from waizards.errors import BadInput
from waizards.sim.seeds import seeded_random

POLICIES: dict[str, Policy] = {policy: policy for policy in get_args(Policy)}


def read_policies(names: Sequence[str]) -> list[Policy]:
    if not 2 <= len(names) <= SEATS:
        raise BadInput(f"a campaign takes 2 to {SEATS} seats, not {len(names)}")
    return [POLICIES[find_name(name, POLICIES, "policy")] for name in names]


def seated(
    policies: Sequence[Policy],
    seed: int,
    number: int,
    echo: Weights | None = None,
    figures: BattleFigures | None = None,
    rank: int = 0,
) -> Campaign:
    """Open game `number` of a series. The first seat plays at that rank, and none has a favourite school."""
    seed = seeded_random(seed, "game", number).getrandbits(48)
    seats = tuple(
        Seat(policy, seat_seed(seed, at), policy, rank=0 if at else rank)
        for at, policy in enumerate(policies)
    )
    return first_round(Campaign(seed, "", seats, echo=echo, figures=figures or present_figures()))


def advisor_among(
    rivals: Difficulty, seed: int, number: int, figures: BattleFigures | None = None, rank: int = 0
) -> Campaign:
    """Open game `number` of a series in which the first seat is an `advisor`, and the others those rivals."""
    campaign = seated(["advisor", *rivals.policies], seed, number, figures=figures, rank=rank)
    others = (replace(seat, evolved=rivals.evolved) for seat in campaign.seats[1:])
    return replace(campaign, seats=(campaign.player, *others))


def play_out(campaign: Campaign, shop: Callable[[Campaign], Campaign] = let_rivals_shop) -> Campaign:
    """Play a campaign to its end. `shop` does a round's shopping for all seats."""
    while campaign.phase is not Phase.OVER:
        campaign = next_round(fight(shop(campaign)))
    return campaign


def play_for_fit(seed: int, figures: BattleFigures, number: int) -> PlayedCampaign:
    """Play game `number` of those to which the advisor's model of the final place is fitted."""
    shopped = []

    def shop(campaign: Campaign) -> Campaign:
        campaign = shop_by_the_guess(campaign)
        shopped.append(campaign.seats)
        return campaign

    rivals, rank = fitting_table(seed, number)
    end = play_out(advisor_among(rivals, seed, number, figures, rank), shop)
    return PlayedCampaign(shopped, end)
