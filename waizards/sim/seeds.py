"""Chooses seeds, and derives random generators from them."""

from random import Random, randrange


def chosen_seed(seed: int | None = None) -> int:
    """Return that seed, or a fresh one."""
    return randrange(1_000_000) if seed is None else seed


def seeded_random(seed: int, *purpose: str | int) -> Random:
    """Return a generator for one purpose, so that no draw disturbs those made for another."""
    return Random(repr((seed, *purpose)))
