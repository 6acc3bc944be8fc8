"""Giving a unit another mind: choosing, editing, evolving and reloading it."""

from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

from waizards.campaign.practice_battles import drills, other_rehearsals, rehearsal
from waizards.campaign.rules.minds import give_mind, is_bundled, path_to_edit, reload_minds
from waizards.campaign.rules.state import Mind, Phase
from waizards.errors import BadInput
from waizards.evolution.run_plan import FixedUnit
from waizards.storage.files import read_text
from waizards.storage.library import SCRIPTS
from waizards.ui import theme
from waizards.ui.screens.campaign.sitting import Sitting
from waizards.ui.screens.evolve.request import EvolveRequest
from waizards.ui.screens.workshop.request import WorkshopRequest
from waizards.ui.widgets import Box, Menu, Ui, banner

STOCK = "The mind it came with"


def give(sitting: Sitting, name: str, path: Path | None) -> None:
    if saved := sitting.keeper.news():  # Another window played on while this one was on another tab.
        sitting.take_up(saved)
    sitting.become(give_mind(sitting.campaign, name, path))
    sitting.broken_minds.pop(name, None)
    mind = path.stem if path else "the mind it came with"
    when = "" if sitting.campaign.phase is Phase.SHOP else " from the next battle on"
    sitting.app.ui.toast(f"Your {name} runs {mind}{when}.", theme.HEALTH)


def choose(ui: Ui, anchor: Box, sitting: Sitting, name: str) -> None:
    own_first = sorted(SCRIPTS.listing().items(), key=lambda entry: is_bundled(entry[1]))
    paths: dict[str, Path | None] = {STOCK: None, **dict(own_first)}
    mind = sitting.campaign.minds.get(name)
    present = next((label for label, path in paths.items() if mind and str(path) == mind.path), STOCK)
    ui.open(Menu(anchor, list(paths), present, lambda label: give(sitting, name, paths[label])))


def edit(sitting: Sitting, name: str) -> None:
    """In the Workshop, against the board that it is about to meet. A bundled script is edited as a copy."""
    campaign = sitting.campaign
    commission = WorkshopRequest(
        path_to_edit(campaign, name),
        rehearsal(campaign, name),
        f"Your {name} against {campaign.opponent.name}",
        "Campaign",
        partial(give, sitting, name),
        other_rings=other_rehearsals(campaign, name),
    )
    sitting.app.go("Workshop", commission)


def evolve(sitting: Sitting, name: str) -> None:
    body = FixedUnit(*drills(name, sitting.campaign.seed, sitting.campaign))
    sitting.app.go("Evolve", EvolveRequest(body, "Campaign", partial(give, sitting, name)))


def offer_reload(ui: Ui, room: Box, sitting: Sitting) -> bool:
    """Takes the key L, and says at the top of the room what it would mend. True after a reload."""
    minds, room = sitting.campaign.minds, room.centred(min(room.width, 480), room.height)
    changed = [name for name, mind in minds.items() if _has_changed(mind, int(ui.time))]
    for name, error in list(sitting.broken_minds.items())[:1]:
        problem = str(error).replace(minds[name].path, Path(minds[name].path).name)
        banner(ui, room, f"{problem}\nYour {name} keeps its last good mind.")
    for name in [name for name in changed if name not in sitting.broken_minds][:1]:
        if ui.clicked(banner(ui, room, f"Your {name}'s mind has changed. Press L.", theme.GOLD, "edit")):
            ui.controls.press("L")
    if not ui.key("L", "Reload your units' minds from disk", "reload minds"):
        return False
    if not minds:
        ui.toast("Your units run the minds they came with. Click one to give it a script of yours.")
        return False
    campaign, sitting.broken_minds = reload_minds(sitting.campaign)
    sitting.become(campaign)
    _has_changed.cache_clear()
    if sitting.broken_minds:
        ui.play("error")
    else:
        ui.toast("Reloaded" if campaign.minds != minds else "Reloaded; nothing had changed", theme.HEALTH)
    return not sitting.broken_minds


@lru_cache(maxsize=32)
def _has_changed(mind: Mind, second: int) -> bool:
    """On disk. Each file is read once a second, not on every frame."""
    with suppress(BadInput):
        return read_text(Path(mind.path)) != mind.text
    return True
