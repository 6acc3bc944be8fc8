"""Saves and loads the campaign in progress, past campaigns, and the log of the player's picks."""

from collections import Counter
from collections.abc import Callable, Iterable
from datetime import date
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from waizards.campaign.rules import board, economy
from waizards.campaign.rules.bosses import BOSSES
from waizards.campaign.rules.minds import own_mind
from waizards.campaign.rules.moves import Arrange, play
from waizards.campaign.rules.orders import ready_minds
from waizards.campaign.rules.relics import MOST_RANK, RELIC_ROUNDS, RELICS
from waizards.campaign.rules.rivals import DIFFICULTIES
from waizards.campaign.rules.state import PLAYER, SEATS, Campaign, Phase, Pick, Rank, Seat
from waizards.campaign.rules.tomes import TOMES
from waizards.campaign.rules.units import MOST_STARS, UNITS, OwnedUnit
from waizards.errors import BadInput
from waizards.sim.lineup import Rules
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
    rank: Rank = 0
    relics: tuple[str, ...] = ()


class _Saved(Struct, frozen=True):
    campaign: Campaign

    def __post_init__(self) -> None:
        _check(self.campaign)


def _with_planners(saved: _Saved) -> _Saved:
    """Keep the rivals of a version 1 save as strong as they were: its `advisor` is today's `planner`."""
    seats = [
        replace(seat, policy="planner") if seat.policy == "advisor" else seat for seat in saved.campaign.seats
    ]
    return _Saved(replace(saved.campaign, seats=tuple(seats)))


# Version 2 adds relics, tomes, orders, bosses and ranks. Their defaults are right for a file that has none.
_CAMPAIGN = Format("campaign", 2, _Saved, upgrades=(_with_planners,))
_HISTORY = Format("history", 2, list[FinishedCampaign], upgrades=(list,))
_PICKS = Format("picks", 2, dict[str, list[Pick]], upgrades=(dict,))


def load_campaign() -> Campaign | None:
    saved = _CAMPAIGN.load_if_there(_path(_CAMPAIGN))
    return _with_mind_paths(saved.campaign, lambda path: str(places.locate(path))) if saved else None


def save_campaign(campaign: Campaign) -> None:
    """Save the campaign. A finished one also enters the history, but only once."""
    if campaign.phase is Phase.OVER:
        runs = {run.key: run for run in _HISTORY.load_unless_damaged(_path(_HISTORY)) or []}
        runs.setdefault(campaign.key, summary(campaign))
        _HISTORY.save(_path(_HISTORY), _trimmed(list(runs.values())))
    portable = _with_mind_paths(campaign, lambda path: places.from_home(Path(path)))
    _CAMPAIGN.save(_path(_CAMPAIGN), _Saved(portable))
    if campaign.phase is not Phase.SHOP:
        _log_picks(campaign)


def save_stamp() -> tuple[int, ...]:
    """Return a value that changes whenever any copy of the game saves the campaign."""
    return file_stamp(_path(_CAMPAIGN))


def load_history() -> list[FinishedCampaign]:
    """Return the finished campaigns, the latest first."""
    runs = reversed(_HISTORY.load_if_there(_path(_HISTORY)) or [])
    return [run for run in runs if _exist(run.board) and RELICS.keys() >= set(run.relics)]


def open_rank() -> int:
    """Return the highest rank that the player may choose: the one after the highest that they have won."""
    best = _best_win(_HISTORY.load_or_none(_path(_HISTORY)) or [])
    return min(best.rank + 1, MOST_RANK) if best else 0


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
        key=campaign.key,
        day=date.today(),
        seed=campaign.seed,
        difficulty=campaign.difficulty,
        place=player.place,
        rounds=campaign.round,
        wins=results[0],
        losses=results[1],
        merges=player.merges,
        board=player.board,
        dealt=tuple(dealt.most_common()),
        changed_rules=rules_notice(campaign.figures.book),
        rank=player.rank,
        relics=player.relics,
    )


def _best_win(runs: list[FinishedCampaign]) -> FinishedCampaign | None:
    return max((run for run in reversed(runs) if run.place == 1), key=lambda run: run.rank, default=None)


def _trimmed(runs: list[FinishedCampaign]) -> list[FinishedCampaign]:
    """Return the latest runs, and the win that holds the ranks open however old it is."""
    best = _best_win(runs)
    return [run for run in runs[:-MOST_RUNS] if run is best] + runs[-MOST_RUNS:]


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


def _could_be_held(relics: tuple[str, ...], round: int) -> bool:
    """Return whether one seat could have those relics in that round."""
    are_known = len(RELICS.keys() & relics) == len(relics) <= len(RELIC_ROUNDS)
    return are_known and bool(economy.on_sale(round, relics))


def _is_sound(pick: Pick) -> bool:
    assets = pick.assets
    if not _could_be_held(assets.relics, assets.round) or assets.rank not in range(MOST_RANK + 1):
        return False
    units, room = [*assets.roster, *map(OwnedUnit, pick.shop)], assets.board_size + economy.BENCH
    return _exist(units) and len(pick.shop) == economy.OFFERS and len(assets.roster) <= room


def _check(campaign: Campaign) -> None:
    """Raise ValueError if a save breaks something that the rules rely on and the types cannot say."""
    has_all_seats = len(campaign.seats) == SEATS and len(campaign.battle_seats) in (0, SEATS)
    if not has_all_seats or campaign.difficulty not in DIFFICULTIES:
        raise ValueError("the table is not one of this game's")
    _check_pairings(campaign)
    if campaign.phase is not Phase.SHOP and not campaign.player_battles:
        raise ValueError("the last battle is missing")
    for seat in (*campaign.seats, *campaign.battle_seats):
        _check_seat(seat)
    named = [OwnedUnit(name) for name in (*campaign.minds, *campaign.battle_minds, *campaign.carried_minds)]
    for battle in campaign.battles:
        named += [unit for unit, _ in battle.dealt] + [death.unit for death in battle.deaths]
    _check_units(named)
    try:
        Rules(campaign.figures.book, *campaign.figures.bleed)
        for name, mind in (*campaign.minds.items(), *campaign.battle_minds.items()):
            own_mind(name, mind)
        if campaign.unarranged is not None:
            play(campaign.player, Arrange(campaign.unarranged))
    except BadInput as error:
        raise ValueError(str(error)) from error


def _check_pairings(campaign: Campaign) -> None:
    if not any(pairing.seats[0] == PLAYER for pairing in campaign.pairings):
        raise ValueError("the player has no opponent")
    paired = {number for pairing in campaign.pairings for number in pairing.at_stake}
    if any(not seat.place and number not in paired for number, seat in enumerate(campaign.seats)):
        raise ValueError("a rival has no opponent")
    pairings = (*campaign.pairings, *(battle.pairing for battle in campaign.battles))
    if any(pairing.boss and pairing.boss not in BOSSES for pairing in pairings):
        raise ValueError("it has a boss that this game has not")


def _check_seat(seat: Seat) -> None:
    tomes = [*seat.tomes, *filter(None, [seat.tome_offer])]
    names = [*filter(None, seat.shop), *(unit for unit, _ in seat.orders)]
    _check_units([*board.roster_of(seat.slots), *map(OwnedUnit, names)])
    choices = [seat.relics, *((*seat.relics, offer) for offer in seat.relic_offers)]
    if not all(_could_be_held(relics, seat.round) for relics in choices):
        raise ValueError("a seat has relics that this game does not deal")
    if not TOMES.keys() >= set(tomes) or len(set(tomes)) < len(tomes):
        raise ValueError("a seat has tomes that this game does not deal")
    if seat.boss or any(order not in ready_minds(unit) for unit, order in seat.orders):
        raise ValueError("a seat has a mind that this game has not")
    if not board.is_sound(seat.slots, seat.board_size):
        raise ValueError("a board is of the wrong size")
    if len(seat.shop) != economy.OFFERS or (seat.picks and not all(seat.shop)):
        raise ValueError("a shop is of the wrong size")


def _check_units(units: Iterable[OwnedUnit]) -> None:
    if not _exist(units):
        raise ValueError("it has a unit that this game has not")
