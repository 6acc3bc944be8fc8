"""What minds are worth in the campaign: `python -m benchmarks.minds [PART...] [--games N] [--seed N]`.

The parts are orders, evolved, bosses, bleed, sides and balance; all of them by default. Boards come from
campaigns of eight `planner` seats. Nothing was tuned on the default seed.
"""

import argparse
from collections import Counter, defaultdict
from random import Random
from statistics import mean, median, quantiles
from typing import NamedTuple

from msgspec.structs import replace

from benchmarks.campaign import share
from waizards.campaign.ai.policies import let_rivals_shop, with_usual_orders
from waizards.campaign.autoplay import play_out, seated
from waizards.campaign.rules import board
from waizards.campaign.rules.battles import face_off, level_of
from waizards.campaign.rules.bosses import BOSS_ROUNDS, BOSSES
from waizards.campaign.rules.figures import present_figures
from waizards.campaign.rules.maps import level_at, levels
from waizards.campaign.rules.orders import ORDERS, first_orders
from waizards.campaign.rules.state import SEATS, Seat, boss_seat
from waizards.campaign.rules.units import SCHOOLS, UNITS, OwnedUnit
from waizards.levels.level import Level
from waizards.sim.batch import MatchSeries, play
from waizards.sim.frames import Cause

MID_GAME = range(5, 11)
CHOOSING_BATTLES = 80  # For each of a unit's orders.
MEASURING_BATTLES = 100  # For the best order, the worst, and the stock mind.
IN_DOUBT = 0.2, 0.8
BOSS_BATTLES = 6  # For each board.
EQUAL_COST_PAIRS = 6000
FIGURES = present_figures()


class Meeting(NamedTuple):
    """Holds two seats, with stock minds, as they were about to fight in a campaign."""

    seat: Seat
    enemy: Seat
    level: Level


def played_meetings(games, seed):
    """Return every battle of that many campaigns. One between two seats is listed for each."""
    meetings = []

    def shop(campaign):
        campaign = let_rivals_shop(campaign)
        for pairing in campaign.pairings:
            sides = [replace(seat, orders=()) for seat in campaign.sides(pairing)]
            if all(seat.board for seat in sides):
                turns = (sides, sides[::-1])[: len(pairing.at_stake)]
                meetings.extend(Meeting(*turn, level_of(campaign)) for turn in turns)
        return campaign

    for number in range(games):
        play_out(seated(["planner"] * SEATS, seed, number), shop)
    return meetings


def between_seats(meetings):
    return [meeting for meeting in meetings if not meeting.enemy.boss]


def battles(left, right, level, seed, count):
    [result] = play([MatchSeries(face_off(left, right, level, FIGURES), seed, count)])
    return result


def chance(seat, enemy, level, seed, count):
    """Return the seat's score in that many battles, half from each side."""
    from_left = battles(seat, enemy, level, seed, count // 2).score(0)
    return (from_left + battles(enemy, seat, level, seed + 1, count // 2).score(1)) / 2


def with_random_orders(seat, rng):
    return replace(seat, orders=tuple((unit, rng.choice(ORDERS[unit]).name) for unit in UNITS))


class OrderTrial(NamedTuple):
    unit: str
    best: str
    in_doubt: bool
    gain: float  # Of the best order over the stock mind, in points.
    gain_of_worst: float


def try_orders(meeting, rng):
    """Find the best and worst orders for one kind of unit, and measure them on other seeds."""
    seat, enemy, level = meeting
    unit, choosing, measuring = rng.choice(seat.board).name, rng.getrandbits(31), rng.getrandbits(31)
    seats = {order.name: replace(seat, orders=((unit, order.name),)) for order in ORDERS[unit]}
    scores = {name: chance(each, enemy, level, choosing, CHOOSING_BATTLES) for name, each in seats.items()}
    worst, _, best = sorted(scores, key=lambda name: (scores[name], rng.random()))
    stock, *ordered = (
        chance(each, enemy, level, measuring, MEASURING_BATTLES) for each in (seat, seats[best], seats[worst])
    )
    # Judged on other seeds than the gain, or an unlucky stock mind would both qualify and gain.
    in_doubt = IN_DOUBT[0] <= chance(seat, enemy, level, choosing, CHOOSING_BATTLES // 2) <= IN_DOUBT[1]
    return OrderTrial(unit, best, in_doubt, *(100 * (each - stock) for each in ordered))


def orders(meetings, rng):
    trials = [try_orders(each, rng) for each in between_seats(meetings) if each.seat.round in MID_GAME]
    in_doubt = [trial for trial in trials if trial.in_doubt]
    for name, some in ("all", trials), ("in doubt", in_doubt):
        gains = [trial.gain for trial in some]
        print(f"{name}, {len(some)} boards: the best order gains a median of {median(gains):.1f}", end="")
        worst = [trial.gain_of_worst for trial in some]
        print(f" and a mean of {mean(gains):.1f}; the worst {median(worst):.1f} and {mean(worst):.1f}")
        print("  the worst loses to the stock mind in", share(sum(gain < 0 for gain in worst), len(worst)))
    best = Counter(trial.best for trial in trials)
    for name, offered in Counter(order.name for trial in trials for order in ORDERS[trial.unit]).items():
        print(f"{name} is best in {share(best[name], offered)}")
    for unit in UNITS:
        if own := [trial for trial in trials if trial.unit == unit]:
            [(name, count)] = Counter(trial.best for trial in own).most_common(1)
            gain = median(trial.gain for trial in own)
            print(f"{unit}: median gain {gain:.1f}; {name} is best in {share(count, len(own))}")


def evolved(meetings, rng):
    for name, improved in (
        ("evolved minds", lambda seat, _: replace(seat, evolved=True)),
        ("the usual orders", with_usual_orders),
        ("random orders", lambda seat, _: with_random_orders(seat, rng)),
    ):
        scores = [
            chance(improved(seat, level), seat, level, rng.getrandbits(31), 2) for seat, _, level in meetings
        ]
        print(f"{name} beat the same board with stock minds:", share(2 * sum(scores), 2 * len(scores)))


def boss_chance(boss, seats, rng):
    """Return how often those seats beat the boss. A boss always fights from the right."""
    plain = [level for level in levels() if not level.mode(2).is_scored]
    scores = []
    for seat in seats:
        level = level_at(boss.map) if boss.map else rng.choice(plain)
        enemy = boss_seat(boss, seat, seat.round)
        scores.append(battles(seat, enemy, level, rng.getrandbits(31), BOSS_BATTLES).score(0))
    return mean(scores)


def bosses(meetings, rng):
    for round in BOSS_ROUNDS:
        seats = [meeting.seat for meeting in meetings if meeting.seat.round == round]
        print(f"round {round}, {len(seats)} boards: stock minds, random orders, the answer")
        for boss in BOSSES.values():
            guessing = [with_random_orders(seat, rng) for seat in seats]
            answering = [replace(seat, orders=first_orders(boss.orders)) for seat in seats]
            print(
                boss.name, *(f"{boss_chance(boss, each, rng):.0%}" for each in (seats, guessing, answering))
            )


def bleed(meetings, rng):
    for name, minded in (
        ("stock minds", lambda seat: seat),
        ("random orders", lambda seat: with_random_orders(seat, rng)),
        ("evolved minds", lambda seat: replace(seat, evolved=True)),
    ):
        results = [
            battles(minded(seat), enemy if enemy.boss else minded(enemy), level, rng.getrandbits(31), 1)
            for seat, enemy, level in meetings
        ]
        bled = sum(bool((result.by_fighter("cause") == Cause.BLEED).any()) for result in results)
        quartiles = [round(mark) for mark in quantiles(float(result.seconds[0]) for result in results)]
        print(f"{name}: a death by the bleed in {share(bled, len(results))}; seconds, quartiles: {quartiles}")


def sides(meetings, rng):
    for level in levels():
        seats = [rng.choice(meetings).seat for _ in range(200)]
        points = sum(3 * battles(seat, seat, level, rng.getrandbits(31), 3).score(0) for seat in seats)
        print(f"{level.name}: the left of two like boards wins", share(points, 3 * len(seats)))


def school_board(school, rng):
    """Return six different units, four of them of that school."""
    members = rng.sample([name for name, unit in UNITS.items() if school in unit.schools], 4)
    others = rng.sample([name for name in UNITS if name not in members], 2)
    return tuple(sorted(map(OwnedUnit, members + others)))


def balance(meetings, rng):
    """Set random boards against others of equal cost, all with random orders."""
    waiting, scores, pairs = {}, defaultdict(list), 0
    while pairs < EQUAL_COST_PAIRS:
        school = rng.choice(list(SCHOOLS))
        roster = school_board(school, rng)
        cost = sum(unit.kind.cost for unit in roster)
        if cost not in waiting:
            waiting[cost] = school, roster
            continue
        pair, pairs = (waiting.pop(cost), (school, roster)), pairs + 1
        seats = [Seat("", 0, slots=board.arranged(units, len(units))) for _, units in pair]
        seats = [with_random_orders(seat, rng) for seat in seats]
        result = battles(*seats, rng.choice(levels()), rng.getrandbits(31), 1)
        for side, (its_school, units) in enumerate(pair):
            for name in its_school, *(unit.name for unit in units):
                scores[name].append(result.score(side))
    for names in SCHOOLS, UNITS:
        print("boards of equal cost win:", ", ".join(f"{name} {mean(scores[name]):.0%}" for name in names))


def main():
    parts = {part.__name__: part for part in (orders, evolved, bosses, bleed, sides, balance)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", default=list(parts))
    parser.add_argument("--games", type=int, default=12)
    parser.add_argument("--seed", type=int, default=9300)
    asked = parser.parse_args()
    meetings = played_meetings(asked.games, asked.seed)
    for name in asked.parts:
        parts[name](meetings, Random(asked.seed))


if __name__ == "__main__":
    main()
