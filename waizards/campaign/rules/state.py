"""Defines a campaign as immutable data: each action makes a new one."""

from enum import Enum
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from waizards.campaign.rules import board, economy
from waizards.campaign.rules.board import Slots
from waizards.campaign.rules.bosses import BOSSES, Boss
from waizards.campaign.rules.economy import Assets
from waizards.campaign.rules.effects import USUAL, ShopRules
from waizards.campaign.rules.figures import BattleFigures, assumed_figures
from waizards.campaign.rules.relics import MOST_RANK, shop_rules
from waizards.campaign.rules.tomes import Tome
from waizards.campaign.rules.units import OwnedUnit
from waizards.sim.frames import Cause
from waizards.storage.formats import StoredPath

SEATS = 8
PLAYER = 0  # The player's seat.

Policy = Literal["advisor", "planner", "classic", "greedy", "random", "echo"]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Round = Annotated[int, Meta(ge=1, le=1000)]
Rank = Annotated[int, Meta(ge=0, le=MOST_RANK)]
SeatNumber = Annotated[int, Meta(ge=0, lt=SEATS)]


class Seat(Struct, frozen=True):
    """A seat is one of the contestants, the player or a rival, with all that it owns and is offered."""

    name: str
    seed: int
    policy: Policy | None = None  # None for the player.
    face: str = "wizard"  # A look.
    school: str = ""  # Its favourite.
    evolved: bool = False  # Whether its units have evolved minds.
    life: int = economy.FIRST_LIFE
    place: Count = 0  # From 1, once it is out or has won.
    streak: int = 0  # Wins in a row, or losses below 0.
    round: Round = 1
    gold: Count = economy.FIRST_GOLD
    income: economy.Income | None = None  # What this round began with.
    picks: Count = USUAL.picks
    deals: Count = 0  # Shops that it has seen this round.
    shop: tuple[str, ...] = ("",) * economy.OFFERS  # With no picks left, all are "" but the held offer.
    held: Annotated[int, Meta(ge=0, lt=economy.OFFERS)] | None = None
    slots: Slots = board.EMPTY
    merges: Count = 0
    rank: Rank = 0
    relics: tuple[str, ...] = ()
    relic_offers: tuple[str, ...] = ()  # They wait until one is taken.
    tomes: tuple[Tome, ...] = ()
    tome_offer: Tome | None = None  # For this round only.
    orders: tuple[tuple[str, str], ...] = ()  # Kinds of unit, each with the ready mind that it was given.
    boss: str = ""  # Only for the stand-in that `boss_seat` makes.

    @property
    def assets(self) -> Assets:
        held = "" if self.held is None else self.shop[self.held]
        roster = board.roster_of(self.slots)
        return Assets(self.round, self.gold, self.picks, roster, held, self.relics, self.rank)

    @property
    def rules(self) -> ShopRules:
        return shop_rules(self.relics, self.rank)

    @property
    def board(self) -> tuple[OwnedUnit, ...]:
        return tuple(board.fielded(self.slots).values())

    @property
    def board_size(self) -> int:
        return economy.board_size(self.round, self.relics)

    def order_of(self, unit: str) -> str:
        """Return the name of the ready mind that this kind of unit was given, or an empty string."""
        return dict(self.orders).get(unit, "")

    def tomes_for(self, unit: str) -> tuple[Tome, ...]:
        return tuple(tome for tome in self.tomes if tome.unit == unit)


def boss_seat(boss: Boss, challenger: Seat, round: int) -> Seat:
    """Return a seat that stands in for the boss, as that seat meets it in that round."""
    slots = boss.slots(round, challenger.slots)
    return Seat(boss.name, 0, face=boss.face, round=round, slots=slots, tomes=boss.tomes, boss=boss.name)


class Pairing(Struct, frozen=True):
    """A pairing names who fight a battle. The first is on the left, as the player always is in its own."""

    seats: tuple[SeatNumber, SeatNumber]
    copy: bool = False  # The second is only a copy of that seat's board, with nothing at stake.
    boss: str = ""  # It fights in place of that copy.

    @property
    def at_stake(self) -> tuple[int, ...]:
        """Return the seats that can lose life in it."""
        return self.seats[:1] if self.copy else self.seats


class Death(NamedTuple):
    side: Annotated[int, Meta(ge=0, le=1)]
    unit: OwnedUnit
    cause: Cause
    spell: str  # Or "", if the cause was none.


class Battle(Struct, frozen=True):
    """Records a battle's result. Each pair of figures is for the left side, then the right."""

    pairing: Pairing
    round: Count
    seed: int
    winner: Literal[0, 1] | None
    survivors: Count
    seconds: float
    losses: tuple[Count, Count]  # Of life.
    dealt: tuple[tuple[OwnedUnit, Count], ...] = ()  # Damage, by each unit on the left.
    deaths: tuple[Death, ...] = ()  # Where the fallen return, only each unit's last.
    scores: tuple[Count, Count] = (0, 0)  # In shrines or orbs.


class Mind(Struct, frozen=True):
    """Holds the path and the last good text of a script that the player gave a unit."""

    path: StoredPath
    text: str


class Pick(Struct, frozen=True, array_like=True):
    """Records a decision of the player's, for the `echo` policy to learn from."""

    assets: Assets
    shop: tuple[str, ...]
    bought: str  # "" for a skip.


class Terms(NamedTuple):
    """Holds one number for each thing that a shopper may value."""

    strength: float
    synergy: float
    pairs: float  # The worth of the two-star units that are one buy away.
    spares: float  # The worth of each unit beyond its first two-star copy: the way to three stars.
    bench: float
    gold: float
    interest: float
    unmerged: float = 0  # The part of `strength` that has one star, and will have to make way.


class Weights(Struct, frozen=True):
    """Describes a shopper's preferences. A campaign stores the player's, for the `echo` policy."""

    weights: Terms = Terms(strength=1, synergy=1, pairs=0.12, spares=0.13, bench=0.13, gold=0.5, interest=0.7)
    likes: dict[str, float] = field(default_factory=dict)  # By unit: added for buying it.


class Phase(Enum):
    SHOP = "shop"
    BATTLE = "battle"  # The round's battles are decided and their losses taken, but not yet left behind.
    OVER = "over"


class Campaign(Struct, frozen=True):
    """A campaign holds the whole state of one run, which is also what is saved."""

    seed: int
    difficulty: str
    seats: tuple[Seat, ...]
    round: Round = 1
    phase: Phase = Phase.SHOP
    pairings: tuple[Pairing, ...] = ()
    battles: tuple[Battle, ...] = ()  # All that have been fought, by anyone.
    minds: dict[str, Mind] = field(default_factory=dict)  # By unit.
    battle_minds: dict[str, Mind] = field(default_factory=dict)  # As they were when the last battle began.
    picks: tuple[Pick, ...] = ()
    echo: Weights | None = None  # The player's, as it was known when the campaign began.
    key: str = ""  # Tells it from other runs with the same seed.
    figures: BattleFigures = field(default_factory=assumed_figures)  # As they were when it began.
    battle_seats: tuple[Seat, ...] = ()  # As they were when this round's battles began, if they have.
    carried_minds: tuple[str, ...] = ()  # The units whose minds came from an earlier campaign.
    unarranged: Slots | None = None  # The player's slots before `Arrange`, while that can be undone.

    @property
    def player(self) -> Seat:
        return self.seats[PLAYER]

    @property
    def rank(self) -> int:
        return self.player.rank

    @property
    def pairing(self) -> Pairing:
        """Return the player's pairing in this round."""
        return self.pairing_of(PLAYER)

    @property
    def opponent(self) -> Seat:
        """Return the player's next opponent. Rivals shop first, so its board is final."""
        return self.sides(self.pairing)[1]

    @property
    def player_battles(self) -> list[Battle]:
        return [battle for battle in self.battles if battle.pairing.seats[0] == PLAYER]

    @property
    def standings(self) -> list[int]:
        """Return the seat numbers, the best first."""
        return sorted(range(len(self.seats)), key=lambda at: (self.seats[at].place, -self.seats[at].life))

    def pairing_of(self, number: int) -> Pairing:
        """Return the pairing in which that living seat has life at stake."""
        return next(pairing for pairing in self.pairings if number in pairing.at_stake)

    def sides(self, pairing: Pairing) -> tuple[Seat, Seat]:
        """Return the two who fight in a pairing of this round. The second may stand in for a boss."""
        left, right = (self.seats[number] for number in pairing.seats)
        return left, boss_seat(BOSSES[pairing.boss], left, self.round) if pairing.boss else right

    def with_seat(self, number: int, seat: Seat) -> "Campaign":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def with_player(self, player: Seat) -> "Campaign":
        return self.with_seat(PLAYER, player)
