"""Lets the player choose, edit, evolve and reload a unit's mind."""

from functools import lru_cache, partial
from pathlib import Path

from waizards.campaign.practice_battles import next_battle_slot, other_battle_slots, training_battles
from waizards.campaign.rules.minds import give_mind, is_bundled, is_unedited, path_to_edit, reload_minds
from waizards.campaign.rules.state import Mind, Phase
from waizards.evolution.run_plan import FixedUnit
from waizards.storage.files import FileWatcher
from waizards.storage.library import SCRIPTS
from waizards.ui import theme
from waizards.ui.battle.wording import script_title
from waizards.ui.screens.campaign.session import CampaignSession
from waizards.ui.screens.evolve.request import EvolveRequest
from waizards.ui.screens.workshop.request import WorkshopRequest
from waizards.ui.widgets import Box, Menu, Ui, banner

STOCK_MIND = "The mind it came with"
_watcher = lru_cache(FileWatcher)  # One for each path.


def mind_title(mind: Mind) -> str:
    return script_title(Path(mind.path).stem)


def give(session: CampaignSession, name: str, path: Path | None) -> None:
    """Make that script, or with None the stock one, the mind of that kind of unit."""
    # Another window may have played on while this one was on another tab.
    if saved := session.autosave.load_if_changed():
        session.switch_to(saved)
    session.update(give_mind(session.campaign, name, path))
    session.broken_minds.pop(name, None)
    mind = "your script" if path else "the mind it came with"
    when = "" if session.campaign.phase is Phase.SHOP else " from the next battle on"
    session.app.ui.toast(f"Every {name} of yours now follows {mind}{when}.", theme.HEALTH)


def choose(ui: Ui, anchor: Box, session: CampaignSession, name: str) -> None:
    own_first = sorted(SCRIPTS.listing().items(), key=lambda entry: is_bundled(entry[1]))
    paths: dict[str, Path | None] = {STOCK_MIND: None, **dict(own_first)}
    mind = session.campaign.minds.get(name)
    present = next((label for label, path in paths.items() if mind and str(path) == mind.path), STOCK_MIND)
    ui.open(Menu(anchor, list(paths), present, lambda label: give(session, name, paths[label])))


def edit(session: CampaignSession, name: str) -> None:
    """Open the mind in the Workshop, against the next opponent. A bundled script is edited as a copy."""
    campaign = session.campaign

    def give_if_edited(path: Path) -> None:
        if is_unedited(campaign, name, path) and name not in session.broken_minds:
            session.app.ui.toast(f"Nothing was changed, so your {name} keeps its mind.")
        else:
            give(session, name, path)

    request = WorkshopRequest(
        path_to_edit(campaign, name),
        next_battle_slot(campaign, name),
        f"Your {name} against {campaign.opponent.name}",
        "Campaign",
        give_if_edited,
        other_slots=other_battle_slots(campaign, name),
    )
    session.app.go(request)


def evolve(session: CampaignSession, name: str) -> None:
    body = FixedUnit(*training_battles(name, session.campaign.seed, session.campaign))
    session.app.go(EvolveRequest(body, "Campaign", partial(give, session, name)))


def offer_reload(ui: Ui, room: Box, session: CampaignSession) -> bool:
    """Announce changed or broken minds at the top of the room, and reload them on the key L.

    Return True after a good reload.
    """
    minds = session.campaign.minds
    changed = [name for name, mind in minds.items() if not _watcher(Path(mind.path)).holds(mind.text)]
    if session.broken_minds:
        name, error = next(iter(session.broken_minds.items()))
        problem = str(error).replace(minds[name].path, Path(minds[name].path).name)
        banner(ui, room, f"{problem}\nYour {name} keeps its last good mind.")
    if unread := [name for name in changed if name not in session.broken_minds]:
        notice = f"Your {unread[0]}'s mind has changed. Press L."
        if ui.clicked(banner(ui, room, notice, theme.GOLD, "edit")):
            ui.controls.press("L")
    if not ui.key("L", "Reload your units' minds from disk", "reload minds" if minds else ""):
        return False
    if not minds:
        ui.toast("Your units run the minds they came with. Click one to give it a script of yours.")
        return False
    campaign, session.broken_minds = reload_minds(session.campaign)
    session.update(campaign)
    if session.broken_minds:
        ui.play("error")
    else:
        ui.toast("Reloaded" if campaign.minds != minds else "Reloaded; nothing had changed", theme.HEALTH)
    return not session.broken_minds
