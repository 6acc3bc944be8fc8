"""Reads the relics and the ranks' hardships, and adds up those that a seat has."""

from collections import Counter
from functools import lru_cache

from msgspec import Struct

from waizards.campaign.rules.effects import USUAL, Modifier, ShopRules
from waizards.campaign.rules.units import FOLDER
from waizards.errors import BadInput
from waizards.storage.formats import load_toml

RELIC_ROUNDS = (3, 6, 9, 12, 15)


class Relic(Modifier, frozen=True):
    name: str


class _RelicsFile(Struct, frozen=True, forbid_unknown_fields=True):
    relics: tuple[Relic, ...]


class _RanksFile(Struct, frozen=True, forbid_unknown_fields=True):
    hardships: tuple[Modifier, ...]


RELICS = {relic.name: relic for relic in load_toml(FOLDER / "relics.toml", _RelicsFile).relics}
RANKS = load_toml(FOLDER / "ranks.toml", _RanksFile).hardships  # Rank N has the first N.
MOST_RANK = len(RANKS)


def check_rank(rank: int) -> None:
    if rank not in range(MOST_RANK + 1):
        raise BadInput(f"There is no rank {rank}; the highest is {MOST_RANK}.")


def modifiers(relics: tuple[str, ...], rank: int) -> list[Modifier]:
    return [*RANKS[:rank], *(RELICS[name] for name in relics)]


@lru_cache(maxsize=256)
def shop_rules(relics: tuple[str, ...], rank: int = 0) -> ShopRules:
    """Return the usual figures, with the changes of those relics and that rank added."""
    figures = Counter(USUAL._asdict())
    for modifier in modifiers(relics, rank):
        figures.update(modifier.shop)
    return ShopRules(**figures)
