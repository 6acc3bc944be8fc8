"""Plays a match in which look-ahead overrules one team's scripts wherever it finds something better."""

from collections.abc import Iterator

from waizards.analysis.coach.look_ahead import ActionRace
from waizards.sim.decision_trace import Choice
from waizards.sim.frames import TICKS_PER_SECOND
from waizards.sim.match import Match
from waizards.sim.replays.match_inputs import MOST_OVERRIDES

FULL_BUDGET = 75_000  # Wizard-seconds of play-outs for each second of the match.
ROUNDS = ((1, 5), (2, 2), (4, 1))  # Play-outs, as multiples of the first round's, and the choices that go on.
MOST_PLAY_OUTS = 20  # In the first round.
BUDGET_PER_PLAY_OUT = 900  # For each of those, per wizard of the match and wizard of the team.
LONGEST_STEP = 10  # Ticks. A wizard that returns to the field is noticed within this.


def play_coached(match: Match, team: int = 0, budget: int = FULL_BUDGET) -> Match:
    """Play the match to its end with look-ahead for that team, and return it with the overrides given.

    The budget counts work and not time, so the match is the same on every computer.
    """
    for _ in coach_along(match, team, budget):
        pass
    return match


def coach_along(match: Match, team: int, budget: int = FULL_BUDGET) -> Iterator[int]:
    """Do the work of `play_coached`, and yield the tick reached after each short stretch."""
    wizards = [wizard for wizard, player in enumerate(match.scene.players) if player.team == team]
    affordable = budget // (BUDGET_PER_PLAY_OUT * match.lineup.wizards * len(wizards))
    play_outs, spent = min(max(affordable, 2), MOST_PLAY_OUTS), 0.0
    considered: dict[int, int] = {}  # For each wizard, the latest decision that was looked at.
    while not match.over:
        goal = match.tick + LONGEST_STEP
        for wizard in wizards:
            due = match.next_decision(wizard)
            if due is None or considered.get(wizard) == due:
                continue
            if due > match.tick + 1:
                goal = min(goal, due - 1)
                continue
            considered[wizard] = due
            if spent < budget * (1 + match.tick / TICKS_PER_SECOND) and len(match.overrides) < MOST_OVERRIDES:
                choice, work = better_choice(match, wizard, play_outs)
                spent += work
                if choice:
                    match.override_decision(wizard, choice)
        match.advance(goal - match.tick)
        yield match.tick


def better_choice(match: Match, wizard: int, play_outs: int = MOST_PLAY_OUTS) -> tuple[Choice | None, float]:
    """Return the action that beats the wizard's script beyond noise, if any, and the work that it took."""
    alone = ActionRace(wizard, [None])
    alone.play(match, 4 * play_outs)
    if alone.wins.all():
        return None, alone.wizard_seconds
    race = ActionRace(wizard, [None, *match.choices(wizard)])
    for multiple, kept in ROUNDS:
        race.play(match, multiple * play_outs)
        race.keep_best(kept)
        if race.gains[1] <= 0:
            break
    is_better = race.gains[1] > race.errors[1]
    return race.choices[1] if is_better else None, alone.wizard_seconds + race.wizard_seconds
