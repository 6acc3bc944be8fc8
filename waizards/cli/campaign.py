"""Defines `waizards campaign`, which opens the window on the Campaign tab."""

from typing import Annotated

import typer

from waizards.cli.options import Seed


def campaign(
    new: Annotated[
        bool, typer.Option("--new", help="Start afresh. Asks before it replaces a campaign in progress.")
    ] = False,
    seed: Seed = None,
) -> None:
    """Play the auto-chess campaign in the window, from where you left off."""
    from waizards.ui.launch import open_window
    from waizards.ui.screens.campaign.request import CampaignRequest

    open_window(CampaignRequest(new, seed) if new or seed is not None else "Campaign")
