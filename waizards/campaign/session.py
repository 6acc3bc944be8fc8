"""The order in which things happen while a player sits at a campaign, apart from how they are shown."""

from collections.abc import Callable

from waizards.campaign.ai.advisor import Option, follow
from waizards.campaign.rules.moves import Arrange, act, has_better_on_bench
from waizards.campaign.rules.rounds import fight, next_round
from waizards.campaign.rules.state import Campaign, Phase


def take_advice(campaign: Campaign, option: Option) -> list[Campaign]:
    """Returns the campaign after the advice and then, if that left better units on the bench, rearranged."""
    advised = follow(campaign, option)
    if option.moves and has_better_on_bench(advised.player):
        return [advised, act(advised, Arrange())]
    return [advised]


def next_step(campaign: Campaign, player_is_ready: bool) -> Callable[[Campaign], Campaign] | None:
    """Returns the function that leads to the next phase, if nothing is left for the player to decide.

    During a battle that is so at once: the rivals can shop while it is watched.
    """
    if campaign.phase is Phase.BATTLE:
        return next_round
    return fight if campaign.phase is Phase.SHOP and player_is_ready else None
