"""Tries many changes to a script at once, and keeps those that go with winning.

A child with one change needs hundreds of matches to show a small gain. Here each script has a random mixture
of the changes, so every match says something about all of them. After each round, the odds of each change
move towards the mixtures that did well.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import inf, log
from random import Random
from typing import NamedTuple, Self

import numpy as np

from waizards.evolution.block_mutations import refined
from waizards.evolution.enemy_tests import split_enemies
from waizards.evolution.fitness import Contest, Floats
from waizards.evolution.habits import casts_ultimate, habits, nearest_habit, ultimate_habit, usual_place
from waizards.evolution.mixtures import MixtureSample, part_of
from waizards.evolution.random_nodes import NodeMaker
from waizards.evolution.tidying import ScriptSize, stands_alone
from waizards.evolution.variation import Breeder, parts_of, with_part
from waizards.script.syntax.headers import HEADERS, choices, loadout_names, loadout_of
from waizards.script.syntax.tree import Block, Script

MIXTURES = 20  # Scripts in each sample.
BORROWED_BLOCKS, ALL_HABITS = 3, 99
BEGINNER_BLOCKS = 6
# With less room than this under its cap, a script gives up its old blocks more readily.
CROWDED_ROOM, CROWDED_ODDS = 4, 3
SAME_HABIT = 0.6  # A block that shares more of its words with a habit is taken for a form of it.
OLD_NAME_ODDS = 3
OTHER_ULTIMATES, OTHER_PASSIVES = 2, 3  # The passives are for each of the two places.
REFINED = 0.5  # The chance that an old block is also tried in a slightly different form.
STEP, REACH = 3.2, 0.3  # How fast the odds move. With n samples a round, they move n ** REACH times as far.


class Breadth(NamedTuple):
    """A breadth says how much a search tries. The more it tries, the more matches it needs."""

    habits: int  # How many of those that the script lacks.
    old_block_odds: float  # At the start.
    new_block_odds: float


USUAL = Breadth(habits=7, old_block_odds=6, new_block_odds=0.4)
BEGINNER = USUAL._replace(habits=ALL_HABITS, new_block_odds=1.5)  # Habits help most together.


class _NewUltimate(NamedTuple):
    """Another ultimate comes with a block to cast it, in place of those that suited the old one."""

    name: str
    block: Block


Option = Block | str | _NewUltimate | None


@dataclass(frozen=True, slots=True)
class Choice:
    """A choice is one thing that the mixtures differ in: a block or none, or a part of the loadout."""

    options: Sequence[Option]
    log_odds: Floats

    @classmethod
    def favouring(cls, first: Option, odds: float, others: Iterable[Option]) -> Self:
        """Return a choice in which the first option has those odds against each other one."""
        options = list(dict.fromkeys([first, *others]))
        return cls(options, np.array([log(odds)] + [0] * (len(options) - 1)))

    def draw(self, rng: Random, count: int) -> list[int]:
        """Draw so many options, by their numbers."""
        return rng.choices(range(len(self.options)), np.exp(self.log_odds).round(6).tolist(), k=count)

    def need(self, number: int) -> float:
        """Return how much likelier a block is than its absence."""
        if None not in self.options:
            return inf
        return float(self.log_odds[number] - self.log_odds[self.options.index(None)])


@dataclass(frozen=True, slots=True)
class JointSearch:
    """A search holds the changes that are being tried on one wizard of a script, with their odds so far."""

    parent: Script
    member: int
    size_cap: ScriptSize
    choices: Sequence[Choice]

    @classmethod
    def start(cls, breeder: Breeder, parent: Script, mates: Sequence[Script] = ()) -> Self:
        """Draw the changes to try. Some of the new blocks are taken from the mates."""
        member = breeder.rng.randrange(len(parts_of(parent)))
        wizard = parts_of(parent)[member]
        breadth = BEGINNER if len(wizard.blocks) < min(BEGINNER_BLOCKS, breeder.size_cap.blocks) else USUAL
        # The complete wizard, since a member may run its team's routines.
        if ScriptSize.of(parent.wizards[member]).blocks > breeder.size_cap.blocks - CROWDED_ROOM:
            breadth = breadth._replace(old_block_odds=min(breadth.old_block_odds, CROWDED_ODDS))
        drawn = [*_loadout_choices(breeder, wizard), *_block_choices(breeder, wizard, mates, breadth)]
        return cls(parent, member, breeder.size_cap, drawn)

    def sample(
        self, rng: Random, contests: Sequence[Contest], part: int = 0, parts: int = 1
    ) -> MixtureSample:
        """Draw some mixtures, and play one part of them. Samples and parts can play side by side."""
        drawn = list(zip(*(choice.draw(rng, MIXTURES) for choice in self.choices), strict=True))
        mixtures = part_of(drawn, part, parts)
        return MixtureSample.play(mixtures, list(map(self._mixture, mixtures)), self.member, contests)

    def after(self, samples: Sequence[MixtureSample]) -> Self:
        """Return the search one round on. More samples hold less luck, so they move the odds further."""
        step = STEP * len(samples) ** (REACH - 1)
        moved = [
            replace(choice, log_odds=(choice.log_odds + step * np.sum(leads, axis=0)).round(6))
            for choice, *leads in zip(self.choices, *map(self._leads, samples), strict=True)
        ]
        return replace(self, choices=moved)

    def result(self, breeder: Breeder) -> Script:
        """Return the likeliest mixture, made readable."""
        likeliest = self._mixture([int(each.log_odds.argmax()) for each in self.choices])
        return breeder.readable(likeliest, self.parent, self.member)

    def _leads(self, sample: MixtureSample) -> list[Floats]:
        """Return, for each option of each choice, how far its mixtures were ahead of the average."""
        leads = (
            (sample.fitness - sample.fitness.mean()) / (sample.fitness.std() + 1e-6) / len(sample.mixtures)
        )
        return [
            np.asarray(np.bincount(drawn, leads, len(choice.options)), np.float64)
            for choice, drawn in zip(self.choices, np.transpose(sample.mixtures), strict=True)
        ]

    def _mixture(self, numbers: Sequence[int]) -> Script:
        """Return the script with those options, less the least needed blocks if it is over its cap."""
        names, needs, last = [], [], []
        for choice, number in zip(self.choices, numbers, strict=True):
            match option := choice.options[number]:
                case str():
                    names.append(option)
                case _NewUltimate():
                    names.append(option.name)
                    last.append((option.block, inf))
                case Block() if not (last and casts_ultimate(option)):
                    needs.append((option, choice.need(number)))
        loadout, needs = loadout_of(names), needs + last
        while True:
            script = with_part(self.parent, self.member, loadout=loadout, blocks=tuple(b for b, _ in needs))
            if self.size_cap.allows(script):
                return script
            needs.remove(min(needs, key=lambda pair: pair[1]))


def _loadout_choices(breeder: Breeder, wizard: Script) -> list[Choice]:
    """List a choice for each header. No name is in two of them, so the passives always differ."""
    own = loadout_names(wizard.loadout)
    taken, made = set(own), []
    counts = 0, OTHER_ULTIMATES, OTHER_PASSIVES, OTHER_PASSIVES
    for header, name, count in zip(HEADERS, own, counts, strict=True):
        free = [each for each in choices(header, breeder.spellbook) if each not in taken]
        others = breeder.rng.sample(free, min(count, len(free)) if header in breeder.headers else 0)
        taken.update(others)
        options: Sequence[Option] = others
        if header == "Ultimate":
            options = [_NewUltimate(other, breeder.rng.choice(ultimate_habit())) for other in others]
        made.append(Choice.favouring(name, OLD_NAME_ODDS, options))
    return made


def _block_choices(
    breeder: Breeder, wizard: Script, mates: Sequence[Script], breadth: Breadth
) -> list[Choice]:
    """List a choice for each of the wizard's blocks and for some new ones, in their running order."""

    def unlimited(block: Block) -> Block:
        return split_enemies(block, breeder.spellbook.basics)[0]

    rng, maker = breeder.rng, NodeMaker(breeder.rng, modes=breeder.modes)
    made: list[tuple[int, Choice]] = []  # Each with the number of its nearest habit.
    lacking = dict(enumerate(habits(breeder.modes)))
    for block in wizard.blocks:
        number, likeness = nearest_habit(unlimited(block), breeder.modes)
        others: list[Option] = [None, refined(maker, block)] if rng.random() < REFINED else [None]
        if likeness > SAME_HABIT and number in lacking:
            others.append(rng.choice(lacking.pop(number)))
        if unlimited(block) != block:  # It matters in too few of these matches to be judged by them.
            others = []
        made.append((number, Choice.favouring(block, breadth.old_block_odds, others)))

    def insert(number: int, forms: Sequence[Block], odds: float) -> None:
        """Add a choice of new blocks, where it breaks the habits' usual order least."""
        choice = Choice.favouring(None, len(forms) / odds, forms)
        made.insert(usual_place(number, [other for other, _ in made]), (number, choice))

    for number in rng.sample(list(lacking), min(breadth.habits, len(lacking), 2 * breeder.size_cap.blocks)):
        insert(number, lacking[number], breadth.new_block_odds)
    own = set(map(unlimited, wizard.blocks))
    theirs = (unlimited(block) for mate in mates for each in mate.wizards for block in each.blocks)
    foreign = [block for block in dict.fromkeys(theirs) if block not in own and stands_alone(block)]
    for block in rng.sample(foreign, min(len(foreign), BORROWED_BLOCKS)):
        insert(nearest_habit(block, breeder.modes)[0], [block], USUAL.new_block_odds)
    return [choice for _, choice in made]
