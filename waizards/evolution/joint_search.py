"""Tries many changes to a script at once, and keeps those that go with winning.

A child with one change needs hundreds of matches to show a small gain. Here each script has a random mixture
of the changes, so every match says something about all of them. The odds of each change then move towards
the mixtures that did well.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import log
from random import Random

import numpy as np

from waizards.evolution.block_mutations import paired_block, spliced
from waizards.evolution.fitness import Contest, Floats, block_penalty, evaluate
from waizards.evolution.random_nodes import NodeMaker
from waizards.evolution.tidying import warning_count
from waizards.evolution.variation import Breeder, parts_of, with_part
from waizards.script.syntax.headers import HEADERS, choices, loadout_names, loadout_of
from waizards.script.syntax.tree import ALWAYS, Block, ObjectKind, Script, Verb
from waizards.script.syntax.walking import checks_of

MIXTURES = 28  # Scripts in each round.
NEW_BLOCKS = 12
OTHER_NAMES = {"Ultimate": 1, "Passive1": 3, "Passive2": 3}  # Tried beside the one that the script has.
OLD_BLOCK_ODDS, NEW_BLOCK_ODDS, OLD_NAME_ODDS = 6, 0.45, 3  # At first, against each other option.
VARIED = 0.2  # The chance of each random change to a new block.
ANYWHERE = 0.15  # The chance that a new block goes to any place, and not to the usual one for its kind.
STEP = 4  # How fast the odds move.


@dataclass(slots=True)
class _Choice:
    """A choice is one thing that the mixtures differ in: a block or none, or a part of the loadout."""

    options: Sequence[Block | str | None]
    log_odds: Floats

    @classmethod
    def of(cls, options: Sequence[Block | str | None], odds_of_first: float) -> "_Choice":
        return cls(options, np.array([log(odds_of_first)] + [0] * (len(options) - 1)))

    @property
    def likeliest(self) -> Block | str | None:
        return self.options[int(self.log_odds.argmax())]

    def draw(self, rng: Random, count: int) -> list[int]:
        """Draw so many options, by their numbers."""
        return rng.choices(range(len(self.options)), np.exp(self.log_odds).round(6).tolist(), k=count)

    def learn(self, drawn: Sequence[int], leads: Floats) -> None:
        """Raise the odds of the options whose mixtures were ahead of the average."""
        gains = np.bincount(drawn, leads, len(self.options)) / len(drawn)
        self.log_odds = (self.log_odds + STEP * gains).round(6)


def joint_search(breeder: Breeder, parent: Script, rounds: Iterable[Sequence[Contest]]) -> Script:
    """Return the parent with the changes to one of its wizards that did well together in those rounds."""
    member = breeder.rng.randrange(len(parts_of(parent)))
    wizard = parts_of(parent)[member]
    every_choice = [*_loadout_choices(breeder, wizard), *_block_choices(breeder, wizard)]

    def mixture(picks: Iterable[Block | str | None]) -> Script:
        """Return the script with those options, less as many blocks as its cap demands."""
        picked = list(picks)
        loadout = loadout_of([pick for pick in picked if isinstance(pick, str)])
        blocks = tuple(pick for pick in picked if isinstance(pick, Block))
        while not breeder.most.allows(script := with_part(parent, member, loadout=loadout, blocks=blocks)):
            blocks = spliced(blocks, breeder.rng.randrange(len(blocks)), 1)
        return script

    for contests in rounds:
        draws = [choice.draw(breeder.rng, MIXTURES) for choice in every_choice]
        scripts = [
            mixture(choice.options[number] for choice, number in zip(every_choice, numbers, strict=True))
            for numbers in zip(*draws, strict=True)
        ]
        penalties = [sum(map(block_penalty, parts_of(script)[member].blocks)) for script in scripts]
        fitness = evaluate(scripts, contests).fitness - penalties
        leads = (fitness - fitness.mean()) / (fitness.std() + 1e-6)
        for choice, drawn in zip(every_choice, draws, strict=True):
            choice.learn(drawn, leads)
    best = mixture(choice.likeliest for choice in every_choice)
    return _without_new_warnings(breeder, best, member, warning_count(parent, breeder.spellbook)) or parent


def _loadout_choices(breeder: Breeder, wizard: Script) -> list[_Choice]:
    """List a choice for each header. No name is in two of them, so the passives always differ."""
    own = loadout_names(wizard.loadout)
    taken, made = set(own), []
    for header, name in zip(HEADERS, own, strict=True):
        free = [each for each in choices(header, breeder.spellbook) if each not in taken]
        others = breeder.rng.sample(free, OTHER_NAMES.get(header, 0) if header in breeder.headers else 0)
        taken.update(others)
        made.append(_Choice.of([name, *others], OLD_NAME_ODDS))
    return made


def _block_choices(breeder: Breeder, wizard: Script) -> list[_Choice]:
    """List a choice for each of the wizard's blocks and for some new ones, in their running order."""
    rng, blocks = breeder.rng, list(wizard.blocks)
    for _ in range(min(NEW_BLOCKS, breeder.most.blocks)):
        new = paired_block(NodeMaker(rng, modes=breeder.modes), VARIED)
        first = sum(_urgency(block) < _urgency(new) for block in blocks)
        last = sum(_urgency(block) <= _urgency(new) for block in blocks)
        if new not in blocks:
            blocks.insert(rng.randint(*((0, len(blocks)) if rng.random() < ANYWHERE else (first, last))), new)
    return [
        _Choice.of([block, None], OLD_BLOCK_ODDS if block in wizard.blocks else NEW_BLOCK_ODDS)
        for block in blocks
    ]


def _urgency(block: Block) -> int:
    """Return how late a block usually stands. The last plan wins, so habits go first and spells last."""
    if any(action.verb in (Verb.BASIC, Verb.ULTIMATE) for action in block.actions):
        return 3
    if any(check.thing is ObjectKind.DANGER for check in checks_of(block)):
        return 2
    return int(block.condition != ALWAYS)


def _without_new_warnings(breeder: Breeder, script: Script, member: int, allowed: int) -> Script | None:
    """Cut the blocks that are warned of, such as one that another overrides. Return None if that fails."""
    finished = breeder.finished(script)
    while finished and (count := warning_count(finished, breeder.spellbook)) > allowed:
        blocks = parts_of(finished)[member].blocks
        cuts = [with_part(finished, member, blocks=spliced(blocks, at, 1)) for at in range(len(blocks))]
        playable = filter(None, map(breeder.finished, cuts))
        finished = next((cut for cut in playable if warning_count(cut, breeder.spellbook) < count), None)
    return finished
