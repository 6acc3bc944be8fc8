"""Deals a campaign's levels, which players call maps."""

from functools import cache, lru_cache

from waizards.campaign.rules.bosses import Boss, boss_in
from waizards.campaign.rules.units import FOLDER
from waizards.levels.file_format import load_level
from waizards.levels.level import Level
from waizards.sim.seeds import seeded_random
from waizards.storage.library import LEVELS

FIRST_SCORED_ROUND = 3  # The first that may be played for shrines or orbs.


@cache
def levels() -> list[Level]:
    """Return the campaign's levels. Each is mirrored left to right, with a spawn for every board slot."""
    return [load_level(path) for path in LEVELS.files_in(FOLDER / "levels")]


@lru_cache(maxsize=64)
def level_in(seed: int, round: int) -> Level:
    """Return that round's level. They are dealt from a shuffled deck, and a boss may bring its own."""
    if (boss := boss_in(seed, round)) and boss.map:
        return _own_level(boss.map)
    deck = seeded_random(seed, "levels").sample(levels(), len(levels()))
    for each in range(1, round + 1):
        if not _brings_level(boss := boss_in(seed, each)):
            may_be_scored = each >= FIRST_SCORED_ROUND and not boss
            at = next(at for at, level in enumerate(deck) if may_be_scored or not level.mode(2).is_scored)
            deck.append(deck.pop(at))
    return deck[-1]


def _brings_level(boss: Boss | None) -> bool:
    return bool(boss and boss.map)


@cache
def _own_level(path: str) -> Level:
    return load_level(FOLDER / path)
