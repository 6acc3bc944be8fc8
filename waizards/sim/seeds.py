"""Seeds, and the dice that they fix."""

from random import Random, randrange


def chosen_seed(seed: int | None = None) -> int:
    """That seed, or a fresh one."""
    return randrange(1_000_000) if seed is None else seed


def seeded_random(seed: int, *purpose: str | int) -> Random:
    """Each purpose rolls its own, so no roll disturbs another, in whatever order they are made."""
    return Random(repr((seed, *purpose)))
