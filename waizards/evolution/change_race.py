"""Finds the few changes, among hundreds, that help a script which is already good.

Most changes harm such a script, and the best gain a point or two. So each mixture makes only a few of them,
and a least-squares fit to all the results estimates what each one gains. The worse half is dropped after
each round, which leaves most of the matches for the changes that are hard to tell apart.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import ceil
from random import Random
from typing import Self

import numpy as np

from waizards.evolution.changes import Change, changed, draw_changes
from waizards.evolution.fitness import Contest, Floats
from waizards.evolution.mixtures import MixtureSample, part_of
from waizards.evolution.tidying import ScriptSize
from waizards.evolution.variation import Breeder, parts_of, with_part
from waizards.script.syntax.tree import Script

MIXTURES = 40  # Scripts in each sample.
CHANGES_A_SAMPLE = 20  # A race starts with so many for each sample that it plays in a round.
MOST_IN_A_MIXTURE = 12
KEPT, FEWEST_KEPT = 0.55, 12  # The share of the changes that go on after a round, and the fewest.
FIRST_WEIGHT = 3  # Before any match, a change is taken to gain nothing, with the weight of so many mixtures.
# The standard errors by which a change must gain. Exceptions cost so little that luck would pile them up.
DOUBT, EXCEPTION_DOUBT = 0.7, 2
CLEAR_GAIN = 0.018


@dataclass(frozen=True, slots=True)
class ChangeRace:
    """A race holds the changes to one wizard that are still being tried, the most promising first."""

    parent: Script
    member: int
    basics: Sequence[str]
    size_cap: ScriptSize
    against: str  # The basic of every rival that it meets. With none, it meets them all.
    changes: Sequence[Change]
    gains: Floats  # In fitness, as estimated so far.
    covariance: Floats  # Of the gains, in units of `noise`.
    noise: float = 0  # The variance of a mixture's fitness that its changes do not explain.

    @classmethod
    def start(
        cls,
        breeder: Breeder,
        parent: Script,
        member: int,
        mates: Sequence[Script],
        samples: int,
        against: str = "",
    ) -> Self:
        """Draw as many changes as so many samples a round can judge. Some blocks are taken from the mates."""
        changes = draw_changes(breeder, parent, member, mates, CHANGES_A_SAMPLE * samples, against)
        gains, covariance = np.zeros(len(changes)), np.eye(len(changes)) / FIRST_WEIGHT
        basics = list(breeder.spellbook.basics)
        return cls(parent, member, basics, breeder.size_cap, against, changes, gains, covariance)

    def sample(
        self, rng: Random, contests: Sequence[Contest], part: int = 0, parts: int = 1
    ) -> MixtureSample:
        """Draw some mixtures, and play one part of them. Each has a 1 for every change that it makes."""
        # Their sizes must differ, or the fit could tell only how the changes compare with each other.
        sizes = [rng.randint(0, min(MOST_IN_A_MIXTURE, len(self.changes))) for _ in range(MIXTURES)]
        drawn = [rng.sample(self.changes, size) for size in sizes]
        mixtures, scripts = [], []
        for changes in part_of(drawn, part, parts):
            made, script = self.with_changes(changes)
            identities = set(map(id, made))  # Hashing every change's block would take longer than a match.
            mixtures.append(tuple(int(id(change) in identities) for change in self.changes))
            scripts.append(script)
        return MixtureSample.play(mixtures, scripts, self.member, contests)

    def after(self, samples: Sequence[MixtureSample]) -> Self:
        """Return the race one round on, without the changes that did worst."""
        # Samples play different contests, so only the differences within one say anything.
        made = np.vstack([each.mixtures - np.mean(each.mixtures, axis=0) for each in samples])
        leads = np.concatenate([each.fitness - each.fitness.mean() for each in samples])
        covariance = np.linalg.inv(np.linalg.inv(self.covariance) + made.T @ made)
        gains = (self.gains + covariance @ (made.T @ (leads - made @ self.gains))).round(6)
        kept = np.argsort(-gains, kind="stable")[: max(ceil(KEPT * len(gains)), FEWEST_KEPT)]
        return replace(
            self,
            changes=[self.changes[number] for number in kept],
            gains=gains[kept],
            covariance=covariance[np.ix_(kept, kept)],
            noise=float(np.var(leads - made @ gains)),
        )

    @property
    def winners(self) -> list[Change]:
        """Return the changes that gain, the best first. A plain cut need not gain by any margin."""
        errors = np.sqrt(self.noise * self.covariance.diagonal()).round(6)
        doubt = EXCEPTION_DOUBT if self.against else DOUBT
        return [
            change
            for change, gain, error in zip(self.changes, self.gains, errors, strict=True)
            if gain > (doubt * error if change.block or change.name or change.against else 0)
        ]

    @property
    def has_clear_gain(self) -> bool:
        """Return whether one change gains so much against all rivals that more are likely to be found."""
        return not self.against and bool(self.gains[0] > CLEAR_GAIN)

    def with_changes(self, changes: Iterable[Change]) -> tuple[list[Change], Script]:
        """Return those of the changes that can be made together, and the script that they make.

        Where two have one subject, or the script would be over its cap, the earlier ones are made.
        """
        first: dict[object, Change] = {}
        for change in changes:
            first.setdefault(change.subject, change)
        made = list(first.values())
        wizard = changed(parts_of(self.parent)[self.member], made, self.basics)
        script = with_part(self.parent, self.member, loadout=wizard.loadout, blocks=wizard.blocks)
        return (made, script) if self.size_cap.allows(script) or not made else self.with_changes(made[:-1])


def merged_result(breeder: Breeder, races: Sequence[ChangeRace]) -> Script:
    """Return the parent of those races with the winners of them all, made readable."""
    first = races[0]
    _, found = first.with_changes(change for race in races for change in race.winners)
    return breeder.readable(found, first.parent, first.member)
