"""Defines `waizards autoplay`, which plays whole campaigns between computer seats."""

import time
from collections import Counter
from typing import Annotated

from typer import Option

from waizards.api.results import percent_range, print_table
from waizards.cli.options import AsJson, Jobs, Seed, comma_separated
from waizards.cli.output import print_changed_rules, print_json, print_lines
from waizards.errors import counted

MOST_GAMES = 1_000_000


def autoplay(
    seats: Annotated[
        str, Option(metavar="POLICY,...", help="2 to 8 of: advisor, planner, classic, greedy, random, echo.")
    ],
    games: Annotated[int, Option(metavar="N", min=1, max=MOST_GAMES, help="Campaigns to play.")] = 20,
    rank: Annotated[int, Option(metavar="N", help="The rank whose hardships the first seat has.")] = 0,
    seed: Seed = None,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Play whole campaigns between computer seats."""
    from waizards.analysis.statistics import win_rate
    from waizards.campaign.ai.player_imitation import fit_weights
    from waizards.campaign.autoplay import play_out, read_policies, seated
    from waizards.campaign.rules.figures import present_figures
    from waizards.campaign.rules.relics import RELICS, check_rank
    from waizards.campaign.saves import logged_picks
    from waizards.cli.terminal_feedback import TerminalFeedback
    from waizards.sim.seeds import chosen_seed
    from waizards.spellbook.differences import changed_rules

    policies, seed = read_policies(comma_separated(seats)), chosen_seed(seed)
    check_rank(rank)
    echo, figures = fit_weights(logged_picks()) if "echo" in policies else None, present_figures()
    campaigns = (seated(policies, seed, number, echo, figures, rank) for number in range(games))
    relics_by_seat = [Counter(dict.fromkeys(RELICS, 0)) for _ in policies]
    feedback = TerminalFeedback()
    feedback.load_engine()  # Before the clock starts.
    began, rounds, places_by_seat = time.perf_counter(), 0, [Counter[int]() for _ in policies]
    for campaign in feedback.play_in_processes(play_out, campaigns, games, jobs):
        rounds += campaign.round
        for places, relics, seat in zip(places_by_seat, relics_by_seat, campaign.seats, strict=True):
            places[seat.place] += 1
            relics.update(seat.relics)
    standings = [
        (policy, win_rate(places[1], games), sum(place * times for place, times in places.items()) / games)
        for policy, places in zip(policies, places_by_seat, strict=True)
    ]
    if as_json:
        plain = [
            {
                "policy": policy,
                "first_rate": rate.value,
                "first_rate_interval": rate[1:],
                "mean_place": place,
                "relics": dict(relics),
            }
            for (policy, rate, place), relics in zip(standings, relics_by_seat, strict=True)
        ]
        totals = {"games": games, "seed": seed, "rank": rank, "mean_rounds": rounds / games}
        rules = {"changed_rules": changed_rules(figures.book)}
        print_json({"seats": plain, **totals, **rules, "elapsed_seconds": time.perf_counter() - began})
        return
    print_lines(f"{counted(games, 'campaign')} of {rounds / games:.1f} rounds on average, seed {seed}", "")
    print_changed_rules(figures.book, "")
    rows = [
        [f"{number} {policy}", f"{first.value:.1%}", percent_range(first.low, first.high), f"{place:.2f}"]
        for number, (policy, first, place) in enumerate(standings, 1)
    ]
    print_table(["seat", "came first", "95% interval", "mean place"], rows)
