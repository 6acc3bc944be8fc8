"""What the Campaign tab can be asked for."""

from dataclasses import dataclass


@dataclass(frozen=True)
class CampaignRequest:
    """The payload for `app.go("Campaign", ...)`. It leads to the shop, of a new campaign if none is on."""

    tab = "Campaign"
    new: bool = False  # Even if one is on, once the player agrees.
    seed: int | None = None  # A campaign in progress with another seed is not the one asked for.
    piloted: bool = False  # The advisor plays.
