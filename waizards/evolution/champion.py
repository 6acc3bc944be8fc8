"""Chooses a run's champion, measures its strength, and keeps a sample of past champions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from waizards.evolution.fitness import Contest, Scores, draw_contests, evaluate, length_penalty, sample_evenly
from waizards.evolution.pruning import prune
from waizards.evolution.run_plan import FIRST_MATURE, RunPlan
from waizards.script.syntax.tree import Script

CONTESTS = 60
MORE_CONTESTS, MOST_CONTESTS = 3, 240  # To choose a champion: for each generation so far, and at most.
CHALLENGE_PARTS = 6
REFERENCE_SHARES = 2  # How often an early challenge meets each reference opponent, beside the rivals.
# Another basic has other weaknesses, so late in a run it must lead by more standard errors.
NEW_BASIC_DOUBT = 2.5
RETEST_CONTESTS = 160
WIZARDS_IN_A_CONTEST = 10
FEWEST_MATCHES = 3
MOST_CHAMPIONS = 16


@dataclass(frozen=True, slots=True)
class Champion:
    script: Script
    crowned: int  # The generation in which it became champion.
    score: float  # Against the rivals of that time: the share of matches won, a draw counting half.
    strength: float  # The same against the reference opponents.
    retest: float | None = None  # Its strength again, on other matches, if it was picked for its strength.

    @property
    def fair_strength(self) -> float:
        """Return the strength to quote: the retest if there is one, since the first figure may be lucky."""
        return self.strength if self.retest is None else self.retest


def play_challenge(
    plan: RunPlan, generation: int, part: int, scripts: Sequence[Script], rivals: Sequence[Script]
) -> Scores:
    """Play one part of a challenge, on fresh matches, since the old ones chose the challengers."""
    return evaluate(scripts, _challenge_contests(plan, generation, rivals)[part::CHALLENGE_PARTS])


def choose_champion(
    plan: RunPlan,
    generation: int,
    current: Champion | None,
    scripts: Sequence[Script],
    scores: Scores,
    rivals: Sequence[Script],
) -> Champion:
    """Return the champion after a challenge with those scores. The first script is the present one's."""
    best = int((scores.fitness - list(map(length_penalty, scripts))).argmax())
    saving = length_penalty(scripts[0]) - length_penalty(scripts[best])
    alike = scores.digests[best] == scores.digests[0]
    basics = {scripts[number].wizards[0].loadout.basic for number in (0, best)}
    contests = _challenge_contests(plan, generation, rivals)
    lead = scores.safe_lead(best, 0)
    if len(basics) > 1 and generation >= FIRST_MATURE:
        # A spell for crowds must not take the title on team matches alone.
        in_duels = _in_smallest_matches(scores, contests).safe_lead(best, 0)
        lead = min(scores.safe_lead(best, 0, NEW_BASIC_DOUBT), in_duels)
    if current and (alike or lead + saving <= 0):
        return current
    script = prune(scripts[best], contests[:CONTESTS])
    # The matches that chose it would flatter it, so its record comes from others.
    record = evaluate([script], _contests(plan.rng("record", generation), plan, rivals, CONTESTS))
    return Champion(script, generation, float(record.score[0]), strength(plan, script))


def _in_smallest_matches(scores: Scores, contests: Sequence[Contest]) -> Scores:
    """Return a challenge's scores with only the fitness earned where the teams were smallest."""
    as_played = (each for part in range(CHALLENGE_PARTS) for each in contests[part::CHALLENGE_PARTS])
    sizes = [each.slot.lineup.wizards for each in as_played]
    return replace(
        scores, fitnesses=scores.fitnesses.compress([size == min(sizes) for size in sizes], axis=1)
    )


def _challenge_contests(plan: RunPlan, generation: int, rivals: Sequence[Script]) -> list[Contest]:
    """Draw the contests that choose a champion. Later challengers gain less, so they play more."""
    is_field_weak = generation < FIRST_MATURE and not plan.against
    references = [fighter.script for fighter in plan.references if is_field_weak]
    count = min(CONTESTS + MORE_CONTESTS * generation, MOST_CONTESTS)
    return _contests(plan.rng("title", generation), plan, [*rivals, *references * REFERENCE_SHARES], count)


def _contests(rng: Random, plan: RunPlan, rivals: Sequence[Script], count: int) -> list[Contest]:
    return draw_contests(rng, plan.scenarios, rivals, count, WIZARDS_IN_A_CONTEST, FEWEST_MATCHES)


def strength(plan: RunPlan, script: Script) -> float:
    """Return the share of wins against the reference opponents, in fixed matches that choose nothing."""
    return _against_references(plan.rng("yardstick"), plan, script, CONTESTS)


def retested(plan: RunPlan, champion: Champion) -> Champion:
    """Return the champion with its strength measured again, on new matches."""
    rng = plan.rng("retest", champion.crowned)
    return replace(champion, retest=_against_references(rng, plan, champion.script, RETEST_CONTESTS))


def _against_references(rng: Random, plan: RunPlan, script: Script, count: int) -> float:
    """Return the script's share of wins. Each contest is played from both sides."""
    contests: list[Contest] = []
    scenarios, rivals = sample_evenly(rng, plan.scenarios, count), sample_evenly(rng, plan.references, count)
    for scenario, rival in zip(scenarios, rivals, strict=True):
        first = Contest.draw(rng, scenario.slot(0, rival.script), WIZARDS_IN_A_CONTEST, FEWEST_MATCHES)
        contests += first, replace(first, slot=scenario.slot(1, rival.script))
    return float(evaluate([script], contests).score[0])


def add_champion(champions: Sequence[Champion], champion: Champion) -> tuple[Champion, ...]:
    """Add a champion. Past the limit, drop the one whose neighbours are closest, so all ages remain."""
    members = [*champions, champion]
    if len(members) > MOST_CHAMPIONS:
        inner = range(1, len(members) - 1)
        del members[min(inner, key=lambda at: members[at + 1].crowned / members[at - 1].crowned)]
    return tuple(members)
