"""Turns two boards into a line-up, and decides their battle."""

from collections.abc import Iterator, Mapping
from math import ceil
from typing import Literal, NamedTuple

from msgspec.structs import replace

from waizards.analysis.statistics import Estimate, win_rate
from waizards.campaign.rules import board
from waizards.campaign.rules.bodies import bodies
from waizards.campaign.rules.bosses import BOSSES
from waizards.campaign.rules.figures import BattleFigures
from waizards.campaign.rules.maps import level_in
from waizards.campaign.rules.minds import script_of
from waizards.campaign.rules.state import PLAYER, Battle, Campaign, Death, Mind, Pairing, Phase, Seat
from waizards.campaign.rules.units import OwnedUnit
from waizards.levels.level import Level, Spot
from waizards.sim.batch import MatchSeries, SeriesResult, play
from waizards.sim.frames import NOBODY, Cause
from waizards.sim.lineup import Fighter, Lineup, Rules, Team
from waizards.sim.match import Match
from waizards.sim.seeds import seeded_random

LEAST_LOSS = 2
ROUNDS_PER_LOSS = 2
CHANCE_STEPS = (30, 90, 180)  # Battles played for each refinement of a win chance.


def level_of(campaign: Campaign) -> Level:
    return level_in(campaign.seed, campaign.round)


def spawn(level: Level, side: int, slot: int) -> Spot:
    """Return the tile of a board's slot. Side 1 is the mirror image of side 0."""
    x, y = level.team_spawns[0][slot]
    return (level.width - 1 - x, y) if side else (x, y)


def _team(
    seat: Seat, enemy: Seat, level: Level, side: int, minds: Mapping[str, Mind], figures: BattleFigures
) -> Team:
    traits = bodies(seat, figures, enemy)
    return tuple(
        Fighter(
            script_of(seat, unit.name, minds),
            unit.name,
            (traits[slot],),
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
    if boss := BOSSES.get(right.boss):
        figures = replace(
            figures, spellbook=boss.applied_to(figures.spellbook), bleed=boss.bleed or figures.bleed
        )
    teams = _team(left, right, level, 0, left_minds, figures), _team(right, left, level, 1, {}, figures)
    return Lineup(level, teams, Rules(figures.book, *figures.bleed)) if all(teams) else None


def lineup(campaign: Campaign, pairing: Pairing | None = None, practice: bool = False) -> Lineup | None:
    """Return a line-up of this round, by default the player's. `practice` uses the newest minds."""
    pairing, fought = pairing or campaign.pairing, _as_battles_began(campaign)
    if practice:
        player = replace(fought.player, orders=campaign.player.orders)
        fought = replace(fought.with_player(player), minds=campaign.minds)
    minds = fought.minds if pairing.seats[0] == PLAYER else {}  # The player always fights on the left.
    return face_off(*fought.sides(pairing), level_of(campaign), campaign.figures, minds)


def has_new_minds(campaign: Campaign) -> bool:
    """Return whether the player's minds or orders have changed since this round's battle began."""
    fought = _as_battles_began(campaign)
    return (fought.minds, fought.player.orders) != (campaign.minds, campaign.player.orders)


def lineup_for(campaign: Campaign, number: int, trial: Seat) -> Lineup | None:
    """Return that seat's coming battle as it would be with `trial` in its place, and on the left."""
    pairing = campaign.pairing_of(number)
    other = pairing.seats[pairing.seats[0] == number]
    return lineup(campaign.with_seat(number, trial), replace(pairing, seats=(number, other)))


class Loss(NamedTuple):
    """Holds the parts of the life that a defeat costs."""

    defeat: int
    survivors: int
    round: int
    relics_and_rank: int  # It may be below 0, but never brings the whole under 1.


def loss_parts(loser: Seat, survivors: int) -> Loss:
    """Return what a defeat in the seat's present round costs it."""
    usual = LEAST_LOSS, survivors, loser.round // ROUNDS_PER_LOSS
    return Loss(*usual, max(loser.rules.extra_loss, 1 - sum(usual)))


def life_lost(loser: Seat, survivors: int) -> int:
    return sum(loss_parts(loser, survivors))


def decide(campaign: Campaign, pairing: Pairing) -> Battle:
    """Play a battle. `Match(lineup(campaign, pairing), battle.seed)` shows the same one."""
    seed = seeded_random(campaign.seed, "battle", campaign.round, *pairing.seats).getrandbits(31)
    sides = _as_battles_began(campaign).sides(pairing)
    left, right = (seat.board for seat in sides)
    winner: Literal[0, 1] | None = 0 if left else 1 if right else None
    dealt = tuple((unit, 0) for unit in left)
    battle = Battle(pairing, campaign.round, seed, winner, len(left + right), 0.0, (0, 0), dealt)
    if fought := lineup(campaign, pairing):
        battle = _played(battle, fought)
    if battle.winner is None:
        return replace(battle, survivors=0, losses=(LEAST_LOSS, LEAST_LOSS))
    loss = life_lost(sides[1 - battle.winner], battle.survivors)
    return replace(battle, losses=(loss, 0) if battle.winner else (0, loss))


def _as_battles_began(campaign: Campaign) -> Campaign:
    """Return the campaign with the seats and the minds that fight, or have fought, this round."""
    if campaign.phase is Phase.SHOP:
        return campaign
    return replace(campaign, seats=campaign.battle_seats or campaign.seats, minds=campaign.battle_minds)


def _played(battle: Battle, fought: Lineup) -> Battle:
    """Return the battle with all that its match decides."""
    [outcome] = play([MatchSeries(fought, battle.seed)])
    winner, survivors, scores = int(outcome.winners[0]), int(outcome.survivors[0]), outcome.scores[0].tolist()
    if fought.mode.is_scored:  # The fallen return there, so the winner's lead stands in for its survivors.
        survivors = max(ceil(len(fought.teams[winner]) * (1 - min(scores) / max(*scores, 1))), 1)
    damage = zip(battle.dealt, outcome.by_fighter("dealt")[0].tolist(), strict=False)
    return replace(
        battle,
        winner=None if winner == NOBODY else winner,
        survivors=survivors,
        seconds=float(outcome.seconds[0]),
        dealt=tuple((unit, round(amount)) for (unit, _), amount in damage),
        deaths=_deaths(fought, outcome),
        scores=tuple(scores),
    )


def _deaths(fought: Lineup, outcome: SeriesResult) -> tuple[Death, ...]:
    spells = dict(enumerate(fought.rules.spellbook.spells))
    results = outcome.wizard_results[["deaths", "cause", "spell"]].tolist()
    units = [(side, OwnedUnit(each.name, each.stars)) for side in (0, 1) for each in fought.teams[side]]
    return tuple(
        Death(side, unit, Cause(cause), spells.get(spell, ""))
        for (side, unit), (deaths, cause, spell) in zip(units, results, strict=True)
        if deaths
    )


def match_to_watch(campaign: Campaign) -> Match | None:
    """Return the player's decided battle, to be watched, or None if there is none that goes as it did.

    A level or a stock mind may have changed since, and a save of release 0.1.0 holds no figures.
    """
    battle, fought = campaign.player_battles[-1], lineup(campaign)
    again = decide(campaign, battle.pairing)
    is_same = (again.winner, again.seconds, again.dealt) == (battle.winner, battle.seconds, battle.dealt)
    return Match(fought, battle.seed) if fought and is_same else None


def chance_seed(campaign: Campaign) -> int:
    return seeded_random(campaign.seed, "chance", campaign.round).getrandbits(31)


def win_chance(campaign: Campaign) -> Iterator[tuple[Estimate, int]]:
    """Yield ever better estimates of the player's chance, each with the number of battles behind it.

    The seeds are fixed, so the estimate moves only with the board. The real battle is not among them.
    """
    fought = lineup(campaign)
    if not fought:
        sure = float(bool(campaign.player.board))
        yield Estimate(sure, sure, sure), 0
        return
    seed = chance_seed(campaign)
    wins = played = 0
    for matches in CHANCE_STEPS:
        wins += play([MatchSeries(fought, seed, matches, played)])[0].wins(0)
        played += matches
        yield win_rate(wins, played), played
