"""The advisor among seven planners: `python -m benchmarks.advisor PART FOLDER [--games N] [--rank N]`.

play    plays campaigns, as `autoplay` does, and keeps each in the folder with some of the advisor's states
audit   checks the advice in those states
report  prints the figures for what the folder holds
speed   times advice and Arrange in two campaigns, and leaves the folder alone

The first two go on from where they were stopped. Nothing was fitted or tuned on the default seed.
"""

import argparse
import pickle
from collections import Counter
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean, median, quantiles, stdev

from msgspec.structs import replace

from benchmarks.advice_checks import false_facts, fresh_chance, purchases
from benchmarks.campaign import share, timed
from waizards.campaign.ai.advisor import advise, first_advice, follow
from waizards.campaign.ai.arranging import arrange
from waizards.campaign.ai.place_fitting import PLANNERS
from waizards.campaign.ai.policies import advised_shopping, let_rivals_shop
from waizards.campaign.autoplay import advisor_among, play_out
from waizards.campaign.rules.moves import act
from waizards.campaign.rules.relics import RELICS
from waizards.campaign.rules.rivals import DIFFICULTIES
from waizards.campaign.rules.synergy import synergy
from waizards.campaign.rules.units import SCHOOLS, UNITS
from waizards.campaign.session import warm_up
from waizards.jobs.executors import in_order, processes
from waizards.sim.frames import Cause

CLEARLY = 0.1  # A difference in the chance.
FIRST_LOOK, SECOND_LOOK = 60, 400  # Fresh battles. The second look is taken only where the first is bad.


def play_one(seed, number, kept, rank=0, rivals=None):
    """Return the finished campaign, that share of the advisor's states, and the seconds of CPU."""
    rng, states = Random(number), []

    def shop(campaign):
        advisor = campaign.player
        campaign = let_rivals_shop(campaign.with_player(replace(advisor, policy=None))).with_player(advisor)
        *before, after = [advisor] if advisor.place else advised_shopping(campaign, 0)
        states.extend(
            replace(campaign.with_player(seat), battles=()) for seat in before if rng.random() < kept
        )
        return campaign.with_player(after)

    warm_up()
    start = advisor_among(DIFFICULTIES.get(rivals, PLANNERS), seed, number, rank=rank)
    end, seconds = timed(partial(play_out, start, shop))
    return end, states, seconds


def gain(campaign, before, after):
    """Return what the change adds to the chance, by fresh battles, looking again if it seems to cost."""
    if before == after:
        return 0
    for battles, first in (FIRST_LOOK, 0), (SECOND_LOOK, FIRST_LOOK):
        change = fresh_chance(campaign, after, battles, first) - fresh_chance(
            campaign, before, battles, first
        )
        if change >= 0:
            break
    return change


def missed_gain(campaign, advice):
    """Return the most that spending would add to the chance, where the advice spends nothing."""
    kept = follow(campaign, advice.best).player
    if advice.best.label == "Skip":  # What it holds, it can buy at the next pick.
        held = kept.assets.held if kept.picks else ""
        bought = [seat for name, seat in purchases(campaign) if not held or name != held]
    elif advice.best.fights:
        bought = [seat for _, seat in purchases(campaign.with_player(kept))]
    else:
        return 0
    gains = [option.forecast.chance - advice.best.chance for option in advice.options if advice.best.fights]
    now = fresh_chance(campaign, kept, FIRST_LOOK) if bought else 0
    for seat in bought:
        if fresh_chance(campaign, seat, FIRST_LOOK) > now + CLEARLY / 2:
            after, before = (fresh_chance(campaign, each, SECOND_LOOK, FIRST_LOOK) for each in (seat, kept))
            gains.append(after - before)
    return max(gains, default=0)


def audit_state(campaign, thoroughly):
    first, seconds = timed(partial(first_advice, campaign))
    found = {"first": first.best.place, "first seconds": seconds, "round": campaign.round}
    given = [first]
    if thoroughly or first.loss_ends_run:
        (*_, refined), seconds = timed(partial(list, advise(campaign)))
        found["refined seconds"] = seconds
        given.append(refined)
    if first.loss_ends_run:
        found["missed"] = missed_gain(campaign, refined)
    if thoroughly:
        (*_, arranged), seconds = timed(partial(list, arrange(campaign)))
        change = gain(campaign, campaign.player, act(campaign, *arranged.moves).player)
        found |= {"arranged": change, "moved": bool(arranged.moves), "Arrange seconds": seconds}
    facts = sum(len(option.facts) for advice in given for option in advice.options)
    return found | {
        "facts": facts,
        "false": [fact for advice in given for fact in false_facts(campaign, advice)],
    }


def audit_one(folder, every, number):
    _, states, _ = pickle.loads((folder / f"{number}.played").read_bytes())
    warm_up()
    return [audit_state(state, (number + at) % every == 0) for at, state in enumerate(states)]


def fill(asked, suffix, work, numbers):
    """Do the work for each number that has no file yet, and write each result as it comes."""
    asked.folder.mkdir(parents=True, exist_ok=True)
    missing = [number for number in numbers if not (asked.folder / f"{number}.{suffix}").exists()]
    with processes(asked.jobs) as pool:
        for number, result in zip(missing, in_order(pool, work, missing), strict=True):
            (asked.folder / f"{number}.{suffix}").write_bytes(pickle.dumps(result))


def stored(folder, suffix):
    return {int(path.stem): pickle.loads(path.read_bytes()) for path in folder.glob(f"*.{suffix}")}


def play(asked):
    work = partial(play_one, asked.seed, kept=asked.kept, rank=asked.rank, rivals=asked.rivals)
    fill(asked, "played", work, range(asked.games))


def audit(asked):
    numbers = sorted(int(path.stem) for path in asked.folder.glob("*.played"))
    fill(asked, "audited", partial(audit_one, asked.folder, asked.every), numbers[: asked.games])


def report(asked):
    played = stored(asked.folder, "played")
    ends = [end for end, _, _ in played.values()]
    places = [end.player.place for end in ends]
    print(f"first in {share(places.count(1), len(places))}, mean place {mean(places):.2f}")
    show_times("a campaign", [seconds for _, _, seconds in played.values()])
    for rounds in range(1, 5), range(5, 9), range(9, 99):
        own = [battle for end in ends for battle in end.player_battles if battle.round in rounds]
        print(f"from round {rounds.start}, it wins", share(sum(each.winner == 0 for each in own), len(own)))
    show_variety(ends)
    audited = stored(asked.folder, "audited")
    if states := [(state, played[at][0].player.place) for at, found in audited.items() for state in found]:
        show_calibration(states)
        show_audit([state for state, _ in states])


def show_variety(ends):
    winners = [end.seats[end.standings[0]] for end in ends]

    def show(what, counts, names):
        ranked = sorted(names, key=lambda name: -counts[name])
        print(
            f"{what} on winning boards:",
            ", ".join(f"{name} {counts[name] / len(ends):.0%}" for name in ranked),
        )

    show("relics", Counter(name for seat in winners for name in seat.relics), RELICS)
    for tier, what in enumerate(("schools with a bonus", "schools with the greater bonus"), 1):
        tiers = [synergy(seat.board).tiers for seat in winners]
        show(what, Counter(school for each in tiers for school in SCHOOLS if each[school] >= tier), SCHOOLS)
    show("units", Counter(name for seat in winners for name in {unit.name for unit in seat.board}), UNITS)
    for who, seats in ("any seat", slice(None)), ("the advisor", slice(1)):
        taken = Counter(name for end in ends for seat in end.seats[seats] for name in seat.relics)
        rarest = sorted(RELICS, key=taken.__getitem__)[:3]
        print(f"relics least taken by {who}:", ", ".join(f"{name} {taken[name]}" for name in rarest))
    battles = [battle for end in ends for battle in end.battles]
    bled = sum(any(death.cause is Cause.BLEED for death in battle.deaths) for battle in battles)
    print("battles with a death by the bleed:", share(bled, len(battles)))
    print("draws:", share(sum(battle.winner is None for battle in battles), len(battles)))
    print("seconds, quartiles:", [round(mark, 1) for mark in quantiles(battle.seconds for battle in battles)])
    print(f"rounds: median {median(end.round for end in ends)}")


def show_calibration(states):
    for low, high in (1, 1.5), (1.5, 2), (2, 2.5), (2.5, 3), (3, 4), (4, 9), (1, 9):
        pairs = [(state["first"], place) for state, place in states if low <= state["first"] < high]
        if len(pairs) > 1:
            shown, reached = zip(*pairs, strict=True)
            spread = f"{len(pairs)} states, deviation {stdev(reached):.2f}"
            print(
                f"shown {low} to {high}: {mean(shown):.2f} on average, reached {mean(reached):.2f} ({spread})"
            )
    print("shown under 1.05:", share(sum(state["first"] < 1.05 for state, _ in states), len(states)))


def show_audit(states):
    def every(key):
        return [state[key] for state in states if key in state]

    false = [fact for facts in every("false") for fact in facts]
    print(f"{len(states)} states, {sum(every('facts'))} facts, {len(false)} false", *false[:5], sep="\n  ")
    missed = sorted((round(each, 2) for each in every("missed") if each > CLEARLY), reverse=True)
    print(
        f"of {len(every('missed'))} states before a fatal battle, kept gold that would have added: {missed}"
    )
    gains = every("arranged") or [0]
    print(f"Arrange moved {sum(every('moved'))} of {len(gains)} boards", end=": ")
    print(f"mean {mean(gains):+.1%}, worst {min(gains):+.1%}")
    for what in "first", "refined", "Arrange":
        show_times(what, every(f"{what} seconds"))


def show_times(what, seconds):
    if len(seconds) > 1:
        marks = mean(seconds), median(seconds), quantiles(seconds, n=20)[-1], max(seconds)
        print(what, "takes {:.3f} s on average, median {:.3f}, 95% {:.3f}, longest {:.3f}".format(*marks))


def speed(asked):
    states = [state for number in (0, 1) for state in play_one(asked.seed, number, asked.kept)[1]]
    show_times("first advice", [timed(partial(first_advice, state))[1] for state in states])
    for what, job in ("refined advice", advise), ("Arrange", arrange):
        show_times(what, [timed(partial(list, job(state)))[1] for state in states])


def main():
    parts = {part.__name__: part for part in (play, audit, report, speed)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=parts)
    parser.add_argument("folder", type=Path, nargs="?", default=Path("advisor-run"))
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--rank", type=int, default=0)
    parser.add_argument("--rivals", choices=DIFFICULTIES, help="those of a difficulty, in place of planners")
    parser.add_argument("--kept", type=float, default=0.06, help="the share of states that play keeps")
    parser.add_argument("--every", type=int, default=1, help="audit Arrange in one state of so many")
    parser.add_argument("--seed", type=int, default=26_400)
    parser.add_argument("--jobs", type=int)
    asked = parser.parse_args()
    parts[asked.part](asked)


if __name__ == "__main__":
    main()
