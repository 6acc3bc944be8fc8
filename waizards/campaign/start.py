"""Beginning a campaign for the player."""

import gc
from collections.abc import Mapping
from uuid import uuid4

from waizards.arena import readiness
from waizards.arena.seeds import chosen_seed
from waizards.campaign.echo import fit_taste
from waizards.campaign.figures import present_figures
from waizards.campaign.minds import stock_mind
from waizards.campaign.rivals import FIRST_DIFFICULTY, table
from waizards.campaign.rounds import first_round
from waizards.campaign.saves import logged_picks
from waizards.campaign.state import Campaign, Mind
from waizards.campaign.units import UNITS


def warm_up() -> None:
    """Loads what a worker needs to answer at once."""
    readiness.warm_up()
    for name in UNITS:
        stock_mind(name)
    gc.freeze()  # Sweeping numba's many lasting objects would now and then hold up an answer.


def new_campaign(
    seed: int | None = None, difficulty: str = FIRST_DIFFICULTY, minds: Mapping[str, Mind] | None = None
) -> Campaign:
    """A job for a worker, as the rivals shop first. It saves nothing. `minds` are the last run's."""
    seed = chosen_seed(seed)
    seats, echo = table(seed, difficulty), fit_taste(logged_picks())
    campaign = Campaign(
        seed,
        difficulty,
        seats,
        minds=dict(minds or {}),
        echo=echo,
        key=uuid4().hex,
        figures=present_figures(),
    )
    return first_round(campaign)
