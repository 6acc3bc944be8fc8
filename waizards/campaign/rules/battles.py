"""Turns two boards into a line-up, and decides their battle."""

from collections.abc import Iterator, Mapping
from functools import cache

from waizards.analysis.statistics import Estimate, win_rate
from waizards.campaign.rules import board
from waizards.campaign.rules.figures import BattleFigures
from waizards.campaign.rules.minds import evolved_mind, own_mind, stock_mind
from waizards.campaign.rules.state import PLAYER, Battle, Campaign, Mind, Pairing, Phase, Seat
from waizards.campaign.rules.synergy import body, synergy
from waizards.campaign.rules.units import FOLDER
from waizards.levels.file_format import load_level
from waizards.levels.level import Level, Spot
from waizards.sim.batch import MatchSeries, play
from waizards.sim.frames import NOBODY
from waizards.sim.lineup import Fighter, Lineup, Rules, Team
from waizards.sim.match import Match
from waizards.sim.seeds import seeded_random
from waizards.storage.library import LEVELS

BLEED_FROM, BLEED_UNTIL = 22, 42
LEAST_LOSS = 2
ROUNDS_PER_LOSS = 2
CHANCE_STEPS = (30, 90, 180)  # Battles played for each refinement of a win chance.


@cache
def levels() -> list[Level]:
    """Return the campaign's levels. Each is mirrored left to right, with a spawn for every board slot."""
    return [load_level(path) for path in LEVELS.files_in(FOLDER / "levels")]


def level_of(campaign: Campaign) -> Level:
    """Return this round's level. Each comes once before any comes again."""
    order = seeded_random(campaign.seed, "levels").sample(levels(), len(levels()))
    return order[campaign.round % len(order)]


def spawn(level: Level, side: int, slot: int) -> Spot:
    x, y = level.team_spawns[0][slot]
    return (level.width - 1 - x, y) if side else (x, y)


def team(seat: Seat, level: Level, side: int, minds: Mapping[str, Mind], figures: BattleFigures) -> Team:
    among, usual = synergy(seat.board), evolved_mind if seat.evolved else stock_mind
    return tuple(
        Fighter(
            own_mind(unit.name, minds[unit.name]) if unit.name in minds else usual(unit.name),
            unit.name,
            (body(unit, figures, among),),
            spawn(level, side, slot),
            unit.kind.look,
            unit.stars,
        )
        for slot, unit in board.fielded(seat.slots).items()
    )


def face_off(
    left: Seat, right: Seat, level: Level, figures: BattleFigures, left_minds: Mapping[str, Mind] = {}
) -> Lineup | None:
    """Return the line-up of two boards, or None if either is empty and so loses without a fight."""
    teams = team(left, level, 0, left_minds, figures), team(right, level, 1, {}, figures)
    return Lineup(level, teams, Rules(figures.book, BLEED_FROM, BLEED_UNTIL)) if all(teams) else None


def lineup(campaign: Campaign, pairing: Pairing | None = None, practice: bool = False) -> Lineup | None:
    """Return a line-up of this round, by default the player's. `practice` uses the newest minds."""
    left, right = (pairing or campaign.pairing).seats
    own = campaign.minds if practice or campaign.phase is Phase.SHOP else campaign.battle_minds
    minds = own if left == PLAYER else {}  # The player always fights on the left.
    return face_off(campaign.seats[left], campaign.seats[right], level_of(campaign), campaign.figures, minds)


def decide(campaign: Campaign, pairing: Pairing) -> Battle:
    """Play a battle. `Match(lineup(campaign, pairing), battle.seed)` shows the same one."""
    seed = seeded_random(campaign.seed, "battle", campaign.round, *pairing.seats).getrandbits(31)
    left, right = (campaign.seats[number].board for number in pairing.seats)
    winner, survivors, seconds = 0 if left else 1 if right else NOBODY, len(left + right), 0.0
    damage = [0.0] * len(left)
    if fought := lineup(campaign, pairing):
        [outcome] = play([MatchSeries(fought, seed)])
        winner, survivors = int(outcome.winners[0]), int(outcome.survivors[0])
        seconds, damage = float(outcome.seconds[0]), outcome.by_fighter("dealt")[0].tolist()
    dealt = tuple(zip(left, map(round, damage), strict=False))
    if winner == NOBODY:
        return Battle(pairing, campaign.round, seed, None, 0, seconds, (LEAST_LOSS, LEAST_LOSS), dealt)
    loss = LEAST_LOSS + survivors + campaign.round // ROUNDS_PER_LOSS
    if winner == 0:
        return Battle(pairing, campaign.round, seed, 0, survivors, seconds, (0, loss), dealt)
    return Battle(pairing, campaign.round, seed, 1, survivors, seconds, (loss, 0), dealt)


def match_to_watch(campaign: Campaign) -> Match | None:
    """Return the player's decided battle, to be watched, or None if there is none that goes as it did.

    A level or a stock mind may have changed since, and a save of release 0.1.0 holds no figures.
    """
    battle, fought = campaign.player_battles[-1], lineup(campaign)
    return Match(fought, battle.seed) if fought and decide(campaign, battle.pairing) == battle else None


def win_chance(campaign: Campaign) -> Iterator[tuple[Estimate, int]]:
    """Yield ever better estimates of the player's chance, each with the number of battles behind it.

    The seeds are fixed, so the estimate moves only with the board. The real battle is not among them.
    """
    fought = lineup(campaign, practice=True)
    if not fought:
        sure = float(bool(campaign.player.board))
        yield Estimate(sure, sure, sure), 0
        return
    seed = seeded_random(campaign.seed, "chance", campaign.round).getrandbits(31)
    wins = played = 0
    for matches in CHANCE_STEPS:
        wins += play([MatchSeries(fought, seed, matches, played)])[0].wins(0)
        played += matches
        yield win_rate(wins, played), played
