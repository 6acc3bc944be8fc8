"""Finds a unit's script: its stock one, an order, an evolved one, a boss's or the player's own."""

import os
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import count
from pathlib import Path, PureWindowsPath

from msgspec.structs import replace

from waizards.campaign.rules.bosses import BOSSES
from waizards.campaign.rules.moves import GiveOrder, play
from waizards.campaign.rules.orders import ORDERS, OWN, STOCK, ready_minds
from waizards.campaign.rules.state import Campaign, Mind, Seat
from waizards.campaign.rules.tomes import Tome, taught
from waizards.campaign.rules.units import FOLDER, UNITS
from waizards.errors import BadInput
from waizards.script.syntax.headers import HEADERS, loadout_names
from waizards.script.syntax.parser import load_script, parse
from waizards.script.syntax.printer import source_text
from waizards.script.syntax.tree import MOST_NAMES, Loadout, Script
from waizards.script.tooling.text_edits import with_header, written_names
from waizards.spellbook.book import bundled_spellbook
from waizards.storage import places
from waizards.storage.files import FileWatcher, read_text
from waizards.storage.library import SCRIPTS


def is_bundled(path: Path) -> bool:
    return path.is_relative_to(places.RESOURCES)


def path_to_edit(campaign: Campaign, name: str) -> Path:
    """Return the file in which to edit the player's own mind for that unit. It may not exist yet.

    A stock or bundled mind, an order, or a mind whose file is gone, is edited as a copy that replaces no
    other script.
    """
    mind, stem = campaign.minds.get(name), UNITS[name].look
    if mind:
        source = Path(mind.path)
        if os.path.isfile(source) and not is_bundled(source):  # noqa: PTH113 (pathlib's can raise)
            return source
        # Named after its source too, so that an unsaved draft of another mind does not open in its place.
        stem = "-".join([stem, *re.findall(r"\w+", PureWindowsPath(mind.path).stem[:40])])
    elif (order := mind_in_use(campaign, name)) != STOCK:
        stem = "-".join([stem, *re.findall(r"\w+", order.lower())])
    text = _text_to_edit(campaign, name)
    stems = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    paths = (SCRIPTS.own_folder / "units" / f"{each}.txt" for each in stems)
    return next(path for path in paths if not os.path.lexists(path) or FileWatcher(path).holds(text))


def is_unedited(campaign: Campaign, name: str, path: Path) -> bool:
    """Return whether that file is the unit's own mind as last read, or an unchanged copy of a bundled one."""
    mind = campaign.minds.get(name)
    if mind and not is_bundled(Path(mind.path)):
        original, text = Path(mind.path), mind.text
    else:
        original, text = path_to_edit(campaign, name), _text_to_edit(campaign, name)
    return path.resolve() == original.resolve() and read_text(path) == text


def _text_to_edit(campaign: Campaign, name: str) -> str:
    """Return the text of the player's own mind for that unit or, if there is none, of the one in use."""
    return source_text(script_of(seat_to_edit(campaign, name), name, campaign.minds))


def seat_to_edit(campaign: Campaign, name: str) -> Seat:
    """Return the player's seat with its own mind for that unit in use, if it has one."""
    return play(campaign.player, GiveOrder(name, OWN)) if name in campaign.minds else campaign.player


def mind_choices(campaign: Campaign, name: str) -> list[str]:
    """Return the names of the minds that the player can give that kind of unit with `GiveOrder`."""
    return ready_minds(name) + [OWN] * (name in campaign.minds)


def mind_in_use(campaign: Campaign, name: str) -> str:
    return campaign.player.order_of(name) or (OWN if name in campaign.minds else STOCK)


def loadout_of(seat: Seat, name: str) -> Loadout:
    return taught(stock_mind(name).loadout, seat.tomes_for(name))


def script_of(seat: Seat, name: str, own_minds: Mapping[str, Mind] = {}) -> Script:
    """Return the script that the seat's units of that kind run, with their loadout."""
    source: Path | Mind = stock_path(name)
    if seat.boss:
        stems = BOSSES[seat.boss].minds
        if stem := stems.get(name) or stems.get(UNITS[name].trait):
            source = FOLDER / "bosses" / f"{stem}.txt"
    elif order := seat.order_of(name):
        source = _order_path(name, order)
    elif name in own_minds:
        source = own_minds[name]
    elif seat.evolved:
        source = _evolved_path(name)
    return _script(name, source, seat.tomes_for(name))


def order_mind(name: str, order: str) -> Script:
    return _script(name, _order_path(name, order), ())


@cache
def stock_path(name: str) -> Path:
    return FOLDER / "minds" / f"{UNITS[name].look}.txt"


def stock_mind(name: str) -> Script:
    return _bundled_script(stock_path(name))


@cache
def load_ready_minds() -> tuple[Script, ...]:
    """Return every unit's stock mind and orders. Call it early, since reading them takes several frames."""
    return tuple(order_mind(name, order) for name in UNITS for order in ready_minds(name))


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
    return script.with_loadout(stock_mind(name).loadout)


def give_mind(campaign: Campaign, name: str, path: Path | None) -> Campaign:
    """Make the player's units of that kind run that script from the next battle on. None is the stock one."""
    campaign = campaign.with_player(play(campaign.player, GiveOrder(name, OWN)))
    carried = tuple(other for other in campaign.carried_minds if other != name)
    return replace(_with_mind(campaign, name, path), carried_minds=carried)


def drop_carried_minds(campaign: Campaign) -> Campaign:
    """Stop using the minds that came from an earlier campaign. Their files stay."""
    minds = {name: mind for name, mind in campaign.minds.items() if name not in campaign.carried_minds}
    return replace(campaign, minds=minds, carried_minds=())


def _with_mind(campaign: Campaign, name: str, path: Path | None) -> Campaign:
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
            campaign = _with_mind(campaign, name, Path(minds[name].path))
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
    scripts = [*load_ready_minds(), *(own_mind(name, mind) for name, mind in minds.items())]
    return {name for script in scripts for name in script.shared}


@cache
def _order_path(name: str, order: str) -> Path:
    stems = {each.name: each.script for each in ORDERS[name]}
    return stock_path(name) if order == STOCK else FOLDER / "orders" / f"{stems[order]}.txt"


@cache
def _evolved_path(name: str) -> Path:
    path = FOLDER / "evolved" / stock_path(name).name
    return path if path.exists() else stock_path(name)


@cache
def _bundled_script(path: Path) -> Script:
    return load_script(path, bundled_spellbook())


@lru_cache(maxsize=512)
def _script(name: str, source: Path | Mind, tomes: tuple[Tome, ...]) -> Script:
    """Return one shared script for equal arguments, since the engine compiles each copy of one anew."""
    script = own_mind(name, source) if isinstance(source, Mind) else _bundled_script(source)
    loadout = taught(stock_mind(name).loadout, tomes)
    return script if script.loadout == loadout else script.with_loadout(loadout)
