"""Finds a unit's script: its stock one, an evolved one, or the player's own. The loadout never changes."""

import os
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import count
from pathlib import Path, PureWindowsPath

from msgspec.structs import replace

from waizards.campaign.rules.state import Campaign, Mind
from waizards.campaign.rules.units import FOLDER, UNITS
from waizards.errors import BadInput
from waizards.script.syntax.headers import HEADERS, loadout_names
from waizards.script.syntax.parser import load_script, parse
from waizards.script.syntax.printer import source_text
from waizards.script.syntax.tree import MOST_NAMES, Script
from waizards.script.tooling.text_edits import with_header, written_names
from waizards.spellbook.book import bundled_spellbook
from waizards.storage import places
from waizards.storage.files import FileWatcher, read_text
from waizards.storage.library import SCRIPTS


def stock_path(name: str) -> Path:
    return FOLDER / "minds" / f"{UNITS[name].look}.txt"


def is_bundled(path: Path) -> bool:
    return path.is_relative_to(places.RESOURCES)


def path_to_edit(campaign: Campaign, name: str) -> Path:
    """Return the file in which to edit that unit's present mind. It may not exist yet.

    A stock or bundled mind, or one whose file is gone, is edited as a copy that replaces no other script.
    """
    mind, stem = campaign.minds.get(name), UNITS[name].look
    if mind:
        source = Path(mind.path)
        if os.path.isfile(source) and not is_bundled(source):  # noqa: PTH113 (pathlib's can raise)
            return source
        # Named after its source too, so that an unsaved draft of another mind does not open in its place.
        stem = "-".join([stem, *re.findall(r"\w+", PureWindowsPath(mind.path).stem[:40])])
    text = source_text(own_mind(name, mind) if mind else stock_mind(name))
    stems = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    paths = (SCRIPTS.own_folder / "units" / f"{each}.txt" for each in stems)
    return next(path for path in paths if not os.path.lexists(path) or FileWatcher(path).holds(text))


@cache
def stock_mind(name: str) -> Script:
    return load_script(stock_path(name), bundled_spellbook())


@cache
def evolved_mind(name: str) -> Script:
    """Return the unit's evolved mind, or its stock one if it has none."""
    path = FOLDER / "evolved" / stock_path(name).name
    return _fitted(name, load_script(path, bundled_spellbook())) if path.exists() else stock_mind(name)


@lru_cache(maxsize=64)
def own_mind(name: str, mind: Mind) -> Script:
    """Read the player's script for that unit. Its header is not used, so it may name anything."""
    text, book = mind.text, bundled_spellbook()
    written = written_names(text, book)
    for header, own in zip(HEADERS, loadout_names(stock_mind(name).loadout), strict=True):
        if written[header] is None:
            text = with_header(text, header, own)
    script = parse(text, mind.path, book)
    if script.members:
        advice = "give each unit a script without 'Wizard:' lines; they can still share names and calls"
        raise BadInput(f"{mind.path}: this is a team file, and a mind drives one kind of unit; {advice}")
    return _fitted(name, script)


def give_mind(campaign: Campaign, name: str, path: Path | None) -> Campaign:
    """Make the player's units of that kind run that script from the next battle on. None is the stock one."""
    minds = {other: mind for other, mind in campaign.minds.items() if other != name}
    if path:
        minds[name] = _read_mind(name, path)
        if (shared := len(_shared_names(minds))) > MOST_NAMES:
            limit = f"your minds may declare {MOST_NAMES} shared names between them, and this makes {shared}"
            raise BadInput(f"{path}: {limit}; reuse a name, or move one to 'Memory:'")
    return replace(campaign, minds=minds)


def reload_minds(campaign: Campaign) -> tuple[Campaign, dict[str, BadInput]]:
    """Read each mind again. A unit whose file has a mistake keeps its last good script, and is listed."""
    minds, errors = dict(campaign.minds), {}
    for name, mind in campaign.minds.items():
        try:
            minds[name] = _read_mind(name, Path(mind.path))
        except BadInput as error:
            errors[name] = error
    # They are tried together first, since a shared name may have been renamed in all of them.
    if len(_shared_names(minds)) <= MOST_NAMES:
        return replace(campaign, minds=minds), errors
    for name in [name for name, mind in minds.items() if mind != campaign.minds[name]]:
        try:
            campaign = give_mind(campaign, name, Path(minds[name].path))
        except BadInput as error:
            errors[name] = error
    return campaign, errors


def _read_mind(name: str, path: Path) -> Mind:
    mind = Mind(str(path), read_text(path))
    if not mind.text.strip():
        raise BadInput(f"{path}: the file is empty; your editor may still be saving it")
    own_mind(name, mind)
    return mind


def _shared_names(minds: Mapping[str, Mind]) -> set[str]:
    """Return every shared name that could meet on the player's board, whatever is bought later."""
    scripts = [*map(stock_mind, UNITS), *(own_mind(name, mind) for name, mind in minds.items())]
    return {name for script in scripts for name in script.shared}


def _fitted(name: str, script: Script) -> Script:
    return script.with_loadout(stock_mind(name).loadout)
