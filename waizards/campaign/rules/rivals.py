"""Draws the rivals for a difficulty."""

from msgspec import Struct

from waizards.campaign.rules.state import SEATS, Policy, Seat
from waizards.campaign.rules.units import FOLDER
from waizards.sim.seeds import seeded_random
from waizards.storage.formats import load_toml


class Rival(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    face: str
    school: str


class Difficulty(Struct, frozen=True, forbid_unknown_fields=True):
    about: str
    policies: tuple[Policy, ...]
    evolved: bool = False


class _RivalsFile(Struct, frozen=True, forbid_unknown_fields=True):
    rivals: tuple[Rival, ...]
    difficulties: dict[str, Difficulty]


_DATA = load_toml(FOLDER / "rivals.toml", _RivalsFile)
DIFFICULTIES = _DATA.difficulties  # The easiest first.
FIRST_DIFFICULTY = next(iter(DIFFICULTIES))


def seat_seed(seed: int, number: int) -> int:
    return seeded_random(seed, "seat", number).getrandbits(48)


def draw_seats(seed: int, difficulty: str) -> tuple[Seat, ...]:
    """Return the seats: the player, then the rivals."""
    chosen, rng = DIFFICULTIES[difficulty], seeded_random(seed, "rivals")
    drawn = zip(rng.sample(_DATA.rivals, SEATS - 1), rng.sample(chosen.policies, SEATS - 1), strict=True)
    rivals = (
        Seat(rival.name, seat_seed(seed, number), policy, rival.face, rival.school, chosen.evolved)
        for number, (rival, policy) in enumerate(drawn, 1)
    )
    return Seat("You", seat_seed(seed, 0)), *rivals
