"""Saves and loads the campaign in progress, past campaigns, and the log of the player's picks."""

from collections import Counter
from collections.abc import Callable, Iterable
from datetime import date
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from waizards.campaign.rules import board, economy
from waizards.campaign.rules.rivals import DIFFICULTIES
from waizards.campaign.rules.state import PLAYER, SEATS, Campaign, Phase, Pick
from waizards.campaign.rules.units import MOST_STARS, UNITS, OwnedUnit
from waizards.errors import BadInput
from waizards.spellbook.differences import rules_notice
from waizards.storage import places
from waizards.storage.files import file_stamp
from waizards.storage.formats import Format

MOST_RUNS = 200
MOST_PICKS = 1000


class FinishedCampaign(Struct, frozen=True):
    """A finished campaign is kept in the history as this summary."""

    key: str
    day: date
    seed: int
    difficulty: str
    place: int
    rounds: int
    wins: int
    losses: int
    merges: int
    board: tuple[OwnedUnit, ...]
    dealt: tuple[tuple[str, int], ...]  # Damage over the whole run, by unit, the most first.
    changed_rules: str = ""  # How its spellbook differed from the bundled one, in a line.


class _Saved(Struct, frozen=True):
    campaign: Campaign

    def __post_init__(self) -> None:
        _check(self.campaign)


_CAMPAIGN = Format("campaign", 1, _Saved)
_HISTORY = Format("history", 1, list[FinishedCampaign])
_PICKS = Format("picks", 1, dict[str, list[Pick]])


def load_campaign() -> Campaign | None:
    saved = _CAMPAIGN.load_if_there(_path(_CAMPAIGN))
    return _with_mind_paths(saved.campaign, lambda path: str(places.locate(path))) if saved else None


def save_campaign(campaign: Campaign) -> None:
    """Save the campaign. A finished one also enters the history, but only once."""
    if campaign.phase is Phase.OVER:
        runs = {run.key: run for run in _HISTORY.load_unless_damaged(_path(_HISTORY)) or []}
        runs.setdefault(campaign.key, summary(campaign))
        _HISTORY.save(_path(_HISTORY), list(runs.values())[-MOST_RUNS:])
    portable = _with_mind_paths(campaign, lambda path: places.from_home(Path(path)))
    _CAMPAIGN.save(_path(_CAMPAIGN), _Saved(portable))
    if campaign.phase is not Phase.SHOP:
        _log_picks(campaign)


def save_stamp() -> tuple[int, ...]:
    """Return a value that changes whenever any copy of the game saves the campaign."""
    return file_stamp(_path(_CAMPAIGN))


def load_history() -> list[FinishedCampaign]:
    """Return the finished campaigns, the latest first."""
    return [run for run in reversed(_HISTORY.load_if_there(_path(_HISTORY)) or []) if _exist(run.board)]


def has_history() -> bool:
    return bool(_HISTORY.load_or_none(_path(_HISTORY)))


def logged_picks() -> list[Pick]:
    picks = [pick for run in (_PICKS.load_or_none(_path(_PICKS)) or {}).values() for pick in run]
    return [pick for pick in picks if _is_sound(pick)][-MOST_PICKS:]


def summary(campaign: Campaign) -> FinishedCampaign:
    player, battles = campaign.player, campaign.player_battles
    results = Counter(battle.winner for battle in battles)
    dealt: Counter[str] = Counter()
    for battle in battles:
        for unit, damage in battle.dealt:
            dealt[unit.name] += damage
    return FinishedCampaign(
        *(campaign.key, date.today(), campaign.seed, campaign.difficulty, player.place, campaign.round),
        *(results[0], results[1], player.merges, player.board, tuple(dealt.most_common())),
        rules_notice(campaign.figures.book),
    )


def _with_mind_paths(campaign: Campaign, convert: Callable[[str], str]) -> Campaign:
    """Convert each mind's path. Paths are absolute in play, and relative to the home in a save."""
    minds, battle_minds = (
        {name: replace(mind, path=convert(mind.path)) for name, mind in given.items()}
        for given in (campaign.minds, campaign.battle_minds)
    )
    return replace(campaign, minds=minds, battle_minds=battle_minds)


def _log_picks(campaign: Campaign) -> None:
    log = (_PICKS.load_unless_damaged(_path(_PICKS)) or {}) | {campaign.key: list(campaign.picks)}
    while sum(map(len, list(log.values())[1:])) >= MOST_PICKS:
        del log[next(iter(log))]
    _PICKS.save(_path(_PICKS), log)


def _path(format: Format[Any]) -> Path:
    return places.home() / "campaign" / f"{format.name}.json"


def _exist(units: Iterable[OwnedUnit]) -> bool:
    return all(name in UNITS and 1 <= stars <= MOST_STARS for name, stars in units)


def _is_sound(pick: Pick) -> bool:
    size = economy.board_size(pick.assets.round) + economy.BENCH
    units = [*pick.assets.roster, *map(OwnedUnit, pick.shop)]
    return _exist(units) and len(pick.shop) == economy.OFFERS and len(pick.assets.roster) <= size


def _check(campaign: Campaign) -> None:
    """Raise ValueError if a save breaks something that the rules rely on and the types cannot say."""
    if len(campaign.seats) != SEATS or campaign.difficulty not in DIFFICULTIES:
        raise ValueError("the table is not one of this game's")
    if not any(pairing.seats[0] == PLAYER for pairing in campaign.pairings):
        raise ValueError("the player has no opponent")
    if campaign.phase is not Phase.SHOP and not campaign.player_battles:
        raise ValueError("the last battle is missing")
    named = [OwnedUnit(name) for name in (*campaign.minds, *campaign.battle_minds)]
    named += [unit for battle in campaign.battles for unit, _ in battle.dealt]
    for seat in campaign.seats:
        roster = board.roster_of(seat.slots)
        if len(seat.slots) != len(board.EMPTY) or len(seat.board) != min(len(roster), seat.board_size):
            raise ValueError("a board is of the wrong size")
        if len(seat.shop) != economy.OFFERS or (seat.picks and not all(seat.shop)):
            raise ValueError("a shop is of the wrong size")
        named += [*roster, *map(OwnedUnit, filter(None, seat.shop))]
    if not _exist(named):
        raise ValueError("it has a unit that this game has not")
    try:
        campaign.figures.book  # noqa: B018 (reading it checks it)
    except BadInput as error:
        raise ValueError(str(error)) from error
