"""Begins a campaign for the player."""

import gc
from collections.abc import Mapping
from uuid import uuid4

from msgspec.structs import replace

from waizards.campaign.ai.player_imitation import fit_weights
from waizards.campaign.rules.figures import present_figures
from waizards.campaign.rules.minds import stock_mind
from waizards.campaign.rules.rivals import FIRST_DIFFICULTY, table
from waizards.campaign.rules.rounds import first_round
from waizards.campaign.rules.state import Campaign, Mind
from waizards.campaign.rules.units import UNITS
from waizards.campaign.saves import logged_picks
from waizards.campaign.session import let_rivals_shop
from waizards.sim import engine_loading
from waizards.sim.seeds import chosen_seed


def warm_up() -> None:
    """Load what a worker needs to answer at once."""
    engine_loading.warm_up()
    for name in UNITS:
        stock_mind(name)
    gc.freeze()  # Sweeping numba's many lasting objects would now and then hold up an answer.


def new_campaign(
    seed: int | None = None, difficulty: str = FIRST_DIFFICULTY, minds: Mapping[str, Mind] | None = None
) -> Campaign:
    """Return a new, unsaved campaign in which the rivals have shopped. `minds` are the last run's."""
    seed = chosen_seed(seed)
    seats, echo, figures = table(seed, difficulty), fit_weights(logged_picks()), present_figures()
    campaign = Campaign(seed, difficulty, seats, minds=dict(minds or {}), echo=echo, figures=figures)
    return let_rivals_shop(first_round(replace(campaign, key=uuid4().hex)))
