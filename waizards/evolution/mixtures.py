"""Plays mixtures: versions of one script that each make several of the changes that a search is trying."""

from collections.abc import Sequence
from typing import NamedTuple, Self, TypeVar

import numpy as np

from waizards.evolution.fitness import Contest, Floats, block_penalty, evaluate
from waizards.evolution.variation import parts_of
from waizards.script.syntax.tree import Script

Item = TypeVar("Item")
Mixture = tuple[int, ...]  # For each thing that a search tries, the number of the option that is taken.


class MixtureSample(NamedTuple):
    """A sample holds mixtures that played the same contests, and the fitness of each."""

    mixtures: Sequence[Mixture]
    fitness: Floats

    @classmethod
    def play(
        cls, mixtures: Sequence[Mixture], scripts: Sequence[Script], member: int, contests: Sequence[Contest]
    ) -> Self:
        """Play the mixtures' scripts, which differ only in that member."""
        penalties = [sum(map(block_penalty, parts_of(script)[member].blocks)) for script in scripts]
        return cls(mixtures, evaluate(scripts, contests).fitness - penalties)

    @classmethod
    def joined(cls, parts: Sequence["MixtureSample"]) -> Self:
        mixtures = [mixture for part in parts for mixture in part.mixtures]
        return cls(mixtures, np.concatenate([part.fitness for part in parts]))


def part_of(items: Sequence[Item], part: int, parts: int) -> Sequence[Item]:
    """Return one of so many runs of the items, which together hold them all in order."""
    return items[part * len(items) // parts : (part + 1) * len(items) // parts]
