"""Starts a campaign and takes it from phase to phase, joining the rules to the rivals' shopping."""

import gc
from collections.abc import Callable, Mapping
from uuid import uuid4

from msgspec.structs import replace

from waizards.campaign.ai.player_imitation import fit_weights
from waizards.campaign.ai.policies import let_rivals_shop
from waizards.campaign.rules.figures import present_figures
from waizards.campaign.rules.minds import load_ready_minds
from waizards.campaign.rules.moves import Arrange, act
from waizards.campaign.rules.relics import check_rank
from waizards.campaign.rules.rivals import FIRST_DIFFICULTY, draw_seats
from waizards.campaign.rules.rounds import fight, first_round, next_round
from waizards.campaign.rules.state import Campaign, Mind, Phase
from waizards.campaign.saves import logged_picks
from waizards.errors import BadInput
from waizards.sim import engine_loading
from waizards.sim.seeds import chosen_seed


def start_next_round(campaign: Campaign) -> Campaign:
    """Open the next round and let the rivals shop. It is slow, so the window gives it to a worker."""
    return let_rivals_shop(next_round(campaign))


def can_undo_arrange(campaign: Campaign) -> bool:
    return campaign.unarranged is not None


def undo_arrange(campaign: Campaign) -> Campaign:
    """Put the player's units back where they stood before `Arrange`."""
    if campaign.unarranged is None:
        raise BadInput("There is no Arrange to undo.")
    return replace(act(campaign, Arrange(campaign.unarranged)), unarranged=None)


def next_step(campaign: Campaign, player_is_ready: bool) -> Callable[[Campaign], Campaign] | None:
    """Return the function that leads to the next phase, or None while the player is still shopping."""
    if campaign.phase is Phase.BATTLE:
        return start_next_round
    return fight if campaign.phase is Phase.SHOP and player_is_ready else None


def warm_up() -> None:
    """Load what a worker needs to answer at once."""
    engine_loading.warm_up()
    load_ready_minds()
    gc.freeze()  # Sweeping numba's many lasting objects would now and then hold up an answer.


def new_campaign(
    seed: int | None = None,
    difficulty: str = FIRST_DIFFICULTY,
    minds: Mapping[str, Mind] | None = None,
    rank: int = 0,
) -> Campaign:
    """Return a new, unsaved campaign in which the rivals have shopped. `minds` are the last run's."""
    check_rank(rank)
    seed = chosen_seed(seed)
    seats, echo, figures = draw_seats(seed, difficulty), fit_weights(logged_picks()), present_figures()
    campaign = Campaign(seed, difficulty, seats, minds=dict(minds or {}), echo=echo, figures=figures)
    campaign = replace(campaign, key=uuid4().hex, carried_minds=tuple(campaign.minds))
    return let_rivals_shop(first_round(campaign.with_player(replace(campaign.player, rank=rank))))
