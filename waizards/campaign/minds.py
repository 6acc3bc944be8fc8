"""A unit's script: its stock one, an evolved one, or the player's own. The loadout never changes."""

import dataclasses
from functools import cache, lru_cache
from pathlib import Path

from msgspec.structs import replace

from waizards.campaign.state import Campaign, Mind
from waizards.campaign.units import FOLDER, UNITS
from waizards.errors import BadInput
from waizards.script.parser import load_script, parse
from waizards.script.tree import Script
from waizards.storage.files import read_text
from waizards.storage.library import SCRIPTS


def stock_path(name: str) -> Path:
    return FOLDER / "minds" / f"{UNITS[name].look}.txt"


def own_path(name: str) -> Path:
    """Where the game keeps a mind that the player makes for that unit. It may not exist yet."""
    return SCRIPTS.own_folder / "units" / f"{UNITS[name].look}.txt"


@cache
def stock_mind(name: str) -> Script:
    return load_script(stock_path(name))


@cache
def evolved_mind(name: str) -> Script:
    """The stock mind, for a unit that has not been bred."""
    path = FOLDER / "evolved" / stock_path(name).name
    return _fitted(name, load_script(path)) if path.exists() else stock_mind(name)


@lru_cache(maxsize=64)
def own_mind(name: str, mind: Mind) -> Script:
    return _fitted(name, parse(mind.text, mind.path))


def give_mind(campaign: Campaign, name: str, path: Path | None) -> Campaign:
    """The player's units of that kind run that script from the next battle on; None for the stock one."""
    minds = {other: mind for other, mind in campaign.minds.items() if other != name}
    if path:
        minds[name] = Mind(str(path), read_text(path))
        if not minds[name].text.strip():
            raise BadInput(f"{path}: the file is empty; your editor may still be saving it")
        own_mind(name, minds[name])
    return replace(campaign, minds=minds)


def reload_minds(campaign: Campaign) -> tuple[Campaign, dict[str, BadInput]]:
    """Reads each again. A unit whose file has a mistake keeps its last good script, and is listed."""
    errors = {}
    for name, mind in campaign.minds.items():
        try:
            campaign = give_mind(campaign, name, Path(mind.path))
        except BadInput as error:
            errors[name] = error
    return campaign, errors


def _fitted(name: str, script: Script) -> Script:
    return dataclasses.replace(script, loadout=stock_mind(name).loadout)
