"""Deals a campaign's levels, which players call maps."""

from functools import cache, lru_cache

from waizards.campaign.rules.bosses import boss_in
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
    deck = seeded_random(seed, "levels").sample(levels(), len(levels()))
    for each in range(1, round + 1):
        if (boss := boss_in(seed, each)) and boss.map:
            level = level_at(boss.map)
            continue
        may_be_scored = each >= FIRST_SCORED_ROUND and not boss
        level = next(top for top in deck if may_be_scored or not top.mode(2).is_scored)
        deck.remove(level)
        deck.append(level)
    return level


@cache
def level_at(path: str) -> Level:
    """Return the level with that path from the campaign's folder."""
    return load_level(FOLDER / path)
