"""Defines the request that the Campaign tab accepts."""

from dataclasses import dataclass


@dataclass(frozen=True)
class CampaignRequest:
    """This request opens the shop, and starts a campaign if none is in progress."""

    tab = "Campaign"
    new: bool = False  # Replace a campaign in progress, once the player agrees.
    seed: int | None = None  # A campaign in progress with another seed is not the one asked for.
    advisor_plays: bool = False
