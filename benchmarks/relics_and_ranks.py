"""Relics, tomes and ranks: `python -m benchmarks.relics_and_ranks [PART...] [--games N] [--seed N]`.

The parts are relics, tomes, ranks and variety; the first two by default. Nothing was tuned on the default
seed. In the last two, `--policy` is that of the seats, and `--first` that of the first if it differs.
"""

import argparse
from collections import Counter
from functools import partial
from random import Random
from statistics import mean, quantiles

from msgspec.structs import replace

from waizards.analysis.statistics import win_rate
from waizards.campaign.autoplay import play_out, seated
from waizards.campaign.practice_battles import LAST_USUAL_ROUND, likely_seat
from waizards.campaign.rules import board
from waizards.campaign.rules.battles import face_off
from waizards.campaign.rules.economy import BENCH, FIRST_LIFE
from waizards.campaign.rules.figures import present_figures
from waizards.campaign.rules.maps import levels
from waizards.campaign.rules.relics import MOST_RANK, RELIC_ROUNDS, RELICS
from waizards.campaign.rules.state import SEATS
from waizards.campaign.rules.tomes import TOMES
from waizards.campaign.rules.units import OwnedUnit
from waizards.jobs.executors import in_order, processes
from waizards.sim.batch import MatchSeries, play

MATCHES = 4  # For each board.


def share(count, total):
    rate = win_rate(count, total)
    return f"{rate.value:.0%} ({rate.low:.0%} to {rate.high:.0%})"


def random_seat(rng, with_unit=""):
    """A likely board, with some gold, lost life and bench. Half keep their ranged units at the back."""
    seat = likely_seat(rng, rng.randint(RELIC_ROUNDS[0], LAST_USUAL_ROUND), with_unit)
    slots, waiting = list(seat.slots), rng.randint(0, BENCH)
    for slot in board.SPAWNS[1 :: board.COLUMNS] if rng.random() < 0.5 else ():
        slots[slot - 1], slots[slot] = slots[slot], slots[slot - 1]
    slots[len(board.SPAWNS) : len(board.SPAWNS) + waiting] = [OwnedUnit("Monk")] * waiting
    life = FIRST_LIFE - rng.randint(0, min(3 * seat.round, FIRST_LIFE - 1))
    return replace(seat, slots=tuple(slots), gold=rng.randint(0, 25), life=life)


def scores_against_itself(boards, seed, with_unit="", **changes):
    """For each of some boards, the share that it wins with those changes against itself without them."""
    rng, figures, series = Random(seed), present_figures(), []
    maps = [level for level in levels() if not level.mode(2).is_scored]
    for number in range(boards):
        seat = random_seat(rng, with_unit)
        lineup = face_off(replace(seat, **changes), seat, rng.choice(maps), figures)
        series.append(MatchSeries(lineup, seed, MATCHES, number * MATCHES))
    return [outcome.score(0) for outcome in play(series)]


def relics(asked):
    """Each relic that works in battle, on boards that were not built for it."""
    for name, relic in RELICS.items():
        if relic.effects and all(effect.who != "taught" for effect in relic.effects):
            print(f"{name}: wins {mean(scores_against_itself(asked.games, asked.seed, relics=(name,))):.0%}")


def tomes(asked):
    """Each tome, with the unit's stock mind."""
    rates = {
        tome: mean(scores_against_itself(asked.games, asked.seed, tome.unit, tomes=(tome,))) for tome in TOMES
    }
    for tome, rate in rates.items():
        print(f"{tome.unit} with {tome.spell}: wins {rate:.0%}")
    print("quartiles:", ", ".join(f"{rate:.0%}" for rate in quantiles(rates.values())))


def played(policies, seed, rank, number):
    return play_out(seated(policies, seed, number, rank=rank))


def campaigns(asked, rank=0):
    policies = [asked.first or asked.policy, *[asked.policy] * (SEATS - 1)]
    with processes(asked.jobs) as pool:
        return list(in_order(pool, partial(played, policies, asked.seed, rank), range(asked.games)))


def ranks(asked):
    """The first seat with a rank, among seven that have none."""
    for rank in range(0, MOST_RANK + 1, asked.step):
        places = [campaign.player.place for campaign in campaigns(asked, rank)]
        print(f"rank {rank}: first in {share(places.count(1), len(places))}, mean place {mean(places):.2f}")


def variety(asked):
    seats = [seat for campaign in campaigns(asked) for seat in campaign.seats]
    taken = Counter(name for seat in seats for name in seat.relics)
    won = Counter(name for seat in seats if seat.place == 1 for name in seat.relics)
    for name in sorted(RELICS, key=lambda name: -won[name]):
        # Only the first choice is made by every seat, whatever its place.
        places = [seat.place for seat in seats if seat.relics[:1] == (name,)]
        first = f"; as the first, mean place {mean(places):.1f} of {len(places)}" if places else ""
        print(f"{name}: taken {taken[name]}, on {share(won[name], asked.games)} of winning boards{first}")


def main():
    parts = {part.__name__: part for part in (relics, tomes, ranks, variety)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", default=["relics", "tomes"])
    parser.add_argument("--games", type=int, default=50, help="Boards, or campaigns.")
    parser.add_argument("--seed", type=int, default=9200)
    parser.add_argument("--policy", default="greedy")
    parser.add_argument("--first")
    parser.add_argument("--step", type=int, default=1, help="From one rank to the next that is played.")
    parser.add_argument("--jobs", type=int)
    asked = parser.parse_args()
    for name in asked.parts:
        parts[name](asked)


if __name__ == "__main__":
    main()
