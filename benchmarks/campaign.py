"""The campaign and its advisor: `python -m benchmarks.campaign [PART...] [--games N] [--seed N]`.

The parts are speed, strength, depth, evenness, variety, echo and evolved; all of them by default. Nothing
was fitted or tuned on the default seed.
"""

import argparse
import time
from collections import Counter
from functools import partial
from random import Random
from statistics import mean, median, quantiles

from msgspec.structs import replace

from waizards.analysis.statistics import win_rate
from waizards.campaign.ai import classic_game
from waizards.campaign.ai.advisor import advise, follow, plain_plans
from waizards.campaign.ai.player_imitation import fit_weights
from waizards.campaign.ai.policies import advised, chooser
from waizards.campaign.autoplay import play_out
from waizards.campaign.practice_battles import LAST_USUAL_ROUND, likely_seat
from waizards.campaign.rules.battles import face_off, levels, win_chance
from waizards.campaign.rules.figures import present_figures
from waizards.campaign.rules.moves import Buy
from waizards.campaign.rules.rivals import table
from waizards.campaign.rules.rounds import fight, first_round
from waizards.campaign.rules.state import Campaign, Phase, Pick
from waizards.campaign.rules.synergy import synergy
from waizards.campaign.rules.units import SCHOOLS, UNITS
from waizards.campaign.session import let_rivals_shop, start_next_round, warm_up
from waizards.jobs.executors import in_order, processes
from waizards.sim.batch import MatchSeries, play

ECHO_PICKS = 300


def share(count, total):
    rate = win_rate(count, total)
    return f"{rate.value:.1%} ({rate.low:.1%} to {rate.high:.1%}) of {total}"


def timed(work):
    """In CPU time, which other programs do not disturb."""
    began = time.process_time()
    return work(), time.process_time() - began


def timed_game(policies, seed, choosers, number):
    return timed(partial(play_out, policies, seed, number, choosers=choosers))


def series(policies, games, seed, choosers=None):
    with processes() as pool:
        played = list(in_order(pool, partial(timed_game, policies, seed, choosers), range(games)))
    return [campaign for campaign, _ in played], sum(seconds for _, seconds in played)


def first_seat(campaigns):
    places = [campaign.seats[0].place for campaign in campaigns]
    return f"first in {share(places.count(1), len(places))}, mean place {mean(places):.2f}"


def speed(games, seed):
    """A player who takes every advice, with the times that the window's workers would need."""
    ten = list(UNITS.values())[:10]
    print(f"classic, depth 20: {timed(lambda: classic_game.score_moves(ten, 100, [], ten[:3], 20))[1]:.3f} s")
    times, forecasts = {"advice": [], "first chance": [], "300 battles": []}, []
    warm_up()
    for number in range(max(games // 10, 1)):
        campaign = let_rivals_shop(
            first_round(Campaign(seed + number, "Apprentice", table(seed + number, "Apprentice")))
        )
        while campaign.phase is not Phase.OVER:
            advice, seconds = timed(partial(advise, campaign.player))
            times["advice"].append(seconds)
            campaign = follow(campaign, advice.best)
            if not advice.best.moves:
                chances = win_chance(campaign)
                _, first = timed(partial(next, chances))
                rest, seconds = timed(partial(list, chances))
                times["first chance"].append(first)
                times["300 battles"].append(first + seconds)
                campaign = start_next_round(fight(campaign))
                forecasts += [
                    (chance.value, campaign.player_battles[-1].winner == 0) for chance, _ in rest[-1:]
                ]
    for name, seconds in times.items():
        print(f"{name}: median {median(seconds) * 1000:.0f} ms, longest {max(seconds) * 1000:.0f} ms")
    for fifth in range(5):
        if given := [each for each in forecasts if min(int(each[0] * 5), 4) == fifth]:
            chances, won = zip(*given, strict=True)
            print(f"given {mean(chances):.0%} on average, won {share(sum(won), len(won))}")


def strength(games, seed):
    for field in ("classic", "greedy"):
        campaigns, seconds = series(["advisor", *[field] * 7], games, seed)
        print(f"advisor among {field}: {first_seat(campaigns)}; {seconds:.0f} s of CPU")


def depth(games, seed):
    campaigns, _ = series(
        ["advisor"] * 8, games // 2, seed, dict.fromkeys(range(1, 8), partial(advised, depth=1))
    )
    print(f"advisor among its own evaluation at depth 1: {first_seat(campaigns)}")


def evenness(games, seed):
    campaigns, _ = series(["greedy"] * 8, games, seed)
    show_evenness("greedy", campaigns)


def show_evenness(policy, campaigns):
    firsts, even = Counter(campaign.standings[0] for campaign in campaigns), len(campaigns) / 8
    spread = sum((firsts[seat] - even) ** 2 / even for seat in range(8))
    print(f"firsts of eight {policy} seats: {[firsts[seat] for seat in range(8)]}", end="; ")
    print(f"chi-squared {spread:.1f} (even seats stay under 14.1 in 95% of runs)")


def variety(games, seed):
    campaigns, _ = series(["advisor"] * 8, games // 2, seed)
    show_evenness("advisor", campaigns)
    winners = [campaign.seats[campaign.standings[0]] for campaign in campaigns]
    units = Counter(name for seat in winners for name in {piece.name for piece in seat.board})
    print("on winning boards:", ", ".join(f"{name} {units[name] / len(winners):.0%}" for name in UNITS))
    for school in SCHOOLS:
        tiers = Counter(synergy(seat.board).tiers[school] for seat in winners)
        print(f"{school}: two on {tiers[1] / len(winners):.0%}, four on {tiers[2] / len(winners):.0%}")
    battles = [battle for campaign in campaigns for battle in campaign.battles]
    print("draws:", share(sum(battle.winner is None for battle in battles), len(battles)))
    print("seconds, quartiles:", [round(mark, 1) for mark in quantiles(battle.seconds for battle in battles)])
    print(f"rounds: median {median(campaign.round for campaign in campaigns)}")
    three_stars = mean(any(piece.stars == 3 for piece in seat.board) for seat in winners)
    print(
        f"winners: median {median(seat.merges for seat in winners)} merges, {three_stars:.0%} with a 3-star"
    )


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
        if seat.picks and len(plain_plans(seat)) > 1:
            seen.append((replace(seat, held=None), bought(seat, moves)))
        return moves

    while len(seen) < count:
        play_out(["greedy"] * 8, seed, len(seen), choosers={0: watched})
    return seen[:count]


def echo(games, seed):
    for name, shopper in (
        ("melee lover", melee_lover),
        ("greedy", chooser("greedy")),
        ("classic", chooser("classic")),
    ):
        seen = choices_of(shopper, seed, 2 * ECHO_PICKS)
        weights = fit_weights([Pick(seat.assets, seat.shop, unit) for seat, unit in seen[:ECHO_PICKS]])
        for policy in ("echo", "advisor"):
            guess = chooser(policy, weights)
            right = sum(bought(seat, guess(seat)) == unit for seat, unit in seen[ECHO_PICKS:])
            print(f"{policy} predicts {name}: {share(right, ECHO_PICKS)}")


def evolved(games, seed):
    rng, series = Random(seed), []
    for number in range(games * 5):
        seat = likely_seat(rng, rng.randint(1, LAST_USUAL_ROUND))
        sides = (replace(seat, evolved=number % 2 == side) for side in (0, 1))
        series.append(MatchSeries(face_off(*sides, rng.choice(levels()), present_figures()), seed, 1, number))
    points = sum(outcome.score(number % 2) for number, outcome in enumerate(play(series)))
    print("evolved minds against the same board with stock minds:", share(points, len(series)))


def main():
    parts = {part.__name__: part for part in (speed, strength, depth, evenness, variety, echo, evolved)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", default=list(parts))
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=9100)
    asked = parser.parse_args()
    for name in asked.parts:
        parts[name](asked.games, asked.seed)


if __name__ == "__main__":
    main()
