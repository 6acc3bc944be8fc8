"""Reads the bosses, and draws those of a campaign."""

from functools import lru_cache

from msgspec import Struct, field

from waizards.campaign.rules import board
from waizards.campaign.rules.effects import Modifier, UnitEffect
from waizards.campaign.rules.tomes import Tome
from waizards.campaign.rules.units import FOLDER, OwnedUnit
from waizards.sim.seeds import seeded_random
from waizards.spellbook.book import Figures
from waizards.storage.formats import load_toml

BOSS_ROUNDS = (4, 8, 12)

_Board = tuple[tuple[str, int, int], ...]  # Each unit's name, stars and slot.


class Boss(Modifier, frozen=True):
    """A boss fights every seat in its round. resources/campaign/bosses.toml explains each field."""

    name: str
    face: str
    habit: str
    answer: str
    orders: tuple[str, ...] = ()
    minds: dict[str, str] = field(default_factory=dict)
    boards: tuple[_Board, ...] = ()
    strength: tuple[int, int, int] = (100, 100, 100)
    mirror: bool = False
    map: str = ""
    bleed: tuple[float, float] | None = None
    spells: dict[str, dict[str, float | int]] = field(default_factory=dict)
    tomes: tuple[Tome, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.boards) != (0 if self.mirror else len(BOSS_ROUNDS)):
            raise ValueError(f"{self.name} needs {len(BOSS_ROUNDS)} boards, or else `mirror`")

    def slots(self, round: int, challenger: board.Slots) -> board.Slots:
        """Return the board with which it meets that one in that round."""
        units = board.fielded(challenger)
        if not self.mirror:
            units = {slot: OwnedUnit(name, stars) for name, stars, slot in self.boards[_stage(round)]}
        return tuple(units.get(slot) for slot in range(len(board.EMPTY)))

    def effects_in(self, round: int) -> list[UnitEffect]:
        """Return its effects, with the one that sets its units' strength in that round."""
        more = self.strength[_stage(round)] - 100
        return [*self.effects, UnitEffect(health=more, power=more)]

    def applied_to(self, spellbook: Figures) -> Figures:
        """Return the spellbook with its own figures laid over it."""
        return {
            section: {name: figures | self.spells.get(name, {}) for name, figures in entries.items()}
            for section, entries in spellbook.items()
        }


def _stage(round: int) -> int:
    """Return which of a campaign's bosses is met in that round, from 0."""
    return sum(round >= later for later in BOSS_ROUNDS[1:])


class _BossesFile(Struct, frozen=True, forbid_unknown_fields=True):
    bosses: tuple[Boss, ...]


BOSSES = {boss.name: boss for boss in load_toml(FOLDER / "bosses.toml", _BossesFile).bosses}


@lru_cache(maxsize=64)
def boss_in(seed: int, round: int) -> Boss | None:
    """Return the boss of that round in the campaign with that seed, if the round has one."""
    drawn = seeded_random(seed, "bosses").sample(list(BOSSES.values()), len(BOSS_ROUNDS))
    return dict(zip(BOSS_ROUNDS, drawn, strict=True)).get(round)
