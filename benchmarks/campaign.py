"""The campaign's simpler policies: `python -m benchmarks.campaign [PART...] [--games N] [--seed N]`.

The parts are strength, evenness and echo; all of them by default. Nothing was fitted or tuned on the
default seed. benchmarks/advisor.py measures the advisor.
"""

import argparse
import time
from collections import Counter
from statistics import mean

from msgspec.structs import replace

from waizards.analysis.statistics import win_rate
from waizards.campaign.ai.planner import plain_plans
from waizards.campaign.ai.player_imitation import fit_weights
from waizards.campaign.ai.policies import chooser, go_shopping, let_rivals_shop
from waizards.campaign.autoplay import play_out, seated
from waizards.campaign.rules.moves import Buy
from waizards.campaign.rules.state import Pick
from waizards.campaign.rules.units import UNITS
from waizards.jobs.executors import in_order, processes

ECHO_PICKS = 300


def share(count, total):
    rate = win_rate(count, total)
    return f"{rate.value:.1%} ({rate.low:.1%} to {rate.high:.1%}) of {total}"


def timed(work):
    """In CPU time, which other programs do not disturb."""
    began = time.process_time()
    return work(), time.process_time() - began


def series(policies, games, seed):
    with processes() as pool:
        return list(in_order(pool, play_out, (seated(policies, seed, number) for number in range(games))))


def strength(games, seed):
    for field in ("classic", "greedy"):
        places = [campaign.player.place for campaign in series(["planner", *[field] * 7], games, seed)]
        print(
            f"planner among {field}: first in {share(places.count(1), games)}, mean place {mean(places):.2f}"
        )


def evenness(games, seed):
    firsts, even = (
        Counter(campaign.standings[0] for campaign in series(["greedy"] * 8, games, seed)),
        games / 8,
    )
    spread = sum((firsts[seat] - even) ** 2 / even for seat in range(8))
    print(f"firsts of eight greedy seats: {[firsts[seat] for seat in range(8)]}", end="; ")
    print(f"chi-squared {spread:.1f} (even seats stay under 14.1 in 95% of runs)")


def melee_lover(seat):
    """The dearest melee unit on offer, or nothing."""
    if not seat.picks:
        return ()
    plans = [plan for plan in plain_plans(seat) if not plan.buys or UNITS[plan.buys].trait == "Melee"]
    return max(plans, key=lambda plan: UNITS[plan.buys].cost if plan.buys else 0).moves


def bought(seat, moves):
    return seat.shop[moves[-1].offer] if isinstance(moves[-1], Buy) else ""


def choices_of(shopper, seed, count):
    """Picks at which there was something to afford."""
    seen = []

    def watched(seat):
        moves = shopper(seat)
        if seat.picks and not seat.relic_offers and len(plain_plans(seat)) > 1:
            seen.append((replace(seat, held=None), bought(seat, moves)))
        return moves

    def shop(campaign):
        seat = campaign.player
        others = let_rivals_shop(campaign.with_player(replace(seat, policy=None)))
        return others.with_player(seat if seat.place else go_shopping(seat, watched))

    while len(seen) < count:
        play_out(seated(["greedy"] * 8, seed, len(seen)), shop)
    return seen[:count]


def echo(games, seed):
    for name, shopper in (
        ("melee lover", melee_lover),
        ("greedy", chooser("greedy")),
        ("classic", chooser("classic")),
    ):
        seen = choices_of(shopper, seed, 2 * ECHO_PICKS)
        weights = fit_weights([Pick(seat.assets, seat.shop, unit) for seat, unit in seen[:ECHO_PICKS]])
        for policy in ("echo", "planner"):
            guess = chooser(policy, weights)
            right = sum(bought(seat, guess(seat)) == unit for seat, unit in seen[ECHO_PICKS:])
            print(f"{policy} predicts {name}: {share(right, ECHO_PICKS)}")


def main():
    parts = {part.__name__: part for part in (strength, evenness, echo)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", default=list(parts))
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=9100)
    asked = parser.parse_args()
    for name in asked.parts:
        parts[name](asked.games, asked.seed)


if __name__ == "__main__":
    main()
