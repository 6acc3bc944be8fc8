"""How strong a board is, by figures fitted to battles; and so whom to field and whom to sell."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from waizards.campaign.rules.economy import Roster
from waizards.campaign.rules.synergy import schools_among, synergy
from waizards.campaign.rules.units import FOLDER, ROSTERS_KEPT, UNITS, OwnedUnit
from waizards.storage.formats import Format


class UnitValues(Struct, frozen=True, dict=True):
    """On the scale of the classic values. A unit or school that was never fitted gets a plain guess."""

    units: dict[str, float]
    stars: tuple[float, float, float]  # Factors.
    schools: dict[str, tuple[float, float]]  # The share that each tier adds to a member.
    balance: float  # The share that it adds to all.

    @cached_property
    def pieces(self) -> dict[OwnedUnit, float]:
        return {
            OwnedUnit(name, stars): self.units.get(name, unit.value) * factor
            for name, unit in UNITS.items()
            for stars, factor in enumerate(self.stars, 1)
        }

    def boosts(self, tiers: dict[str, int]) -> dict[str, float]:
        """By unit: the factor that those tiers of its schools make."""
        key = tuple(tiers.values())
        if key not in self._boosts:
            shares = {school: (0, *self.schools.get(school, (0.1, 0.2)))[at] for school, at in tiers.items()}
            self._boosts[key] = {
                name: 1 + sum(shares[school] for school in unit.schools) for name, unit in UNITS.items()
            }
        return self._boosts[key]

    @cached_property
    def _boosts(self) -> dict[tuple[int, ...], dict[str, float]]:
        return {}

    def might(self, board: Sequence[OwnedUnit]) -> float:
        """Strength and synergy together."""
        among = synergy(board)
        pieces, boosts = self.pieces, self.boosts(among.tiers)
        return sum([pieces[piece] * boosts[piece.name] for piece in board]) * (
            1 + self.balance * among.balanced
        )


WORTH_FILE = FOLDER / "worth.json"
WORTH_FORMAT = Format("worth", 1, UnitValues)
WORTH = WORTH_FORMAT.load(WORTH_FILE)


class BoardAndBench(NamedTuple):
    """A roster, split. The best of each part come first."""

    board: tuple[OwnedUnit, ...]
    bench: tuple[OwnedUnit, ...]


def split_roster(roster: Roster, size: int) -> BoardAndBench:
    """Fields those who would be worth most if every school in the roster were on the board."""
    pieces = WORTH.pieces
    boosts = WORTH.boosts(schools_among(frozenset([piece.name for piece in roster]))[1])
    ranked = tuple(sorted(roster, key=lambda piece: -pieces[piece] * boosts[piece.name]))
    return BoardAndBench(ranked[:size], ranked[size:])


def pairs(roster: Roster) -> list[str]:
    """The units that one more buy would merge."""
    return [one.name for one, other in pairwise(roster) if one == other and one.stars == 1]


@lru_cache(maxsize=ROSTERS_KEPT)
def spare(roster: Roster, size: int, wanted: str) -> OwnedUnit:
    """Whom to sell to make room for a unit: of the bench's kinds, the one with the fewest copies owned."""

    def attachment(piece: OwnedUnit) -> tuple[bool, int, int, float]:
        copies = sum(other.copies for other in roster if other.name == piece.name)
        return piece.name == wanted, piece.stars, roster.count(piece) * 100 + copies, WORTH.pieces[piece]

    return min(split_roster(roster, size).bench, key=attachment)
