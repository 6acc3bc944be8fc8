"""Reading the engine's state out as plain frames and events."""

from collections.abc import Sequence

from msgspec.structs import replace

from waizards.arena.frames import Event, Frame, MissileView, PatchView, WizardView
from waizards.engine.inputs import NO_SPELL, Form
from waizards.engine.packing import spot_of
from waizards.engine.records import Table
from waizards.engine.terms import Cause, Happening, Motion, Status
from waizards.engine.units import MARGIN, POINT, TILE
from waizards.levels.level import Spot
from waizards.script.tree import Direction, Verb

_DIRECTIONS, _MOTIONS = tuple(Direction), tuple(Motion)
_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))


def read_frame(state: Table, spells: Sequence[str]) -> Frame:
    missiles = state["missiles"][: state["missile_count"]][["place", "serial", "spell", "caster"]]
    patches = state["patches"][: state["patch_count"]][["tile", "spell", "caster", "since", "until"]]
    is_wall = (state["venue"]["spells"]["form"] == Form.WALL).tolist()
    return Frame(
        int(state["tick"]),
        _read_wizards(state),
        tuple(
            MissileView(serial, spells[spell], caster, *_position(*place), _DIRECTIONS[place[1]])
            for place, serial, spell, caster in missiles.tolist()
        ),
        tuple(
            PatchView(spells[spell], caster, *spot_of(tile), is_wall[spell], since, until)
            for tile, spell, caster, since, until in patches.tolist()
        ),
    )


def take_events(state: Table, spells: Sequence[str]) -> list[Event]:
    """Empties the engine's list."""
    rows = state["events"][: state["event_count"]].tolist()
    state["event_count"] = 0
    events = []
    swept: list[Spot] = []
    for kind, tick, wizard, x, y, other, spell, direction, amount, cause, verb in reversed(rows):
        x, y = x / TILE - MARGIN, y / TILE - MARGIN
        if kind == Happening.SWEPT:
            swept.append((round(x), round(y)))
            continue
        if kind != Happening.PUSHED:
            amount = amount // POINT if kind == Happening.DECIDED else round(amount / POINT)
        name = "" if spell == NO_SPELL else spells[spell]
        details = other, name, _DIRECTIONS[direction], amount, Cause(cause), Verb(verb)
        events.append(Event(Happening(kind), tick, wizard, x, y, *details))
        if swept:
            events[-1], swept = replace(events[-1], tiles=tuple(reversed(swept))), []
    return events[::-1]


def whole_health(health: Table) -> Table:
    """Rounded up, so that the living never show 0."""
    return -(-health // POINT)


def _read_wizards(state: Table) -> tuple[WizardView, ...]:
    tick, wizards = state["tick"], state["wizards"][: state["wizard_count"]]
    body, spells = wizards["body"], state["venue"]["spells"]

    def share_left(until: str, whole: Table) -> Table:
        share: Table = ((wizards[until] - tick) / whole.clip(min=1)).clip(0, 1)
        return share

    def cooldown(slot: str) -> Table:
        return share_left(f"{slot}_ready", spells["cooldown"][body[slot]] * (100 - body["haste"]) // 100)

    status = (
        (wizards["poisoned_until"] > tick) * Status.POISONED.value
        | (wizards["slowed_until"] > tick) * Status.SLOWED.value
        | (wizards["shielded_until"] > tick) * Status.SHIELDED.value
        | (wizards["free_basics_until"] > tick) * Status.FREE_BASICS.value
        | (state["venue"]["bleed_ticks"][wizards["place"]["tile"]] <= tick) * Status.BLEEDING.value
        | (wizards["dead"] & ~wizards["gone"]) * Status.LICH.value
        | wizards["gone"] * Status.GONE.value
    )
    leaping = wizards["motion"] == Motion.LEAPING
    columns = (
        *(wizards["place"], wizards["facing"], wizards["motion"], status),
        *(whole_health(wizards["health"]), body["health"] // POINT),
        *(wizards["mana"] // POINT, body["mana"] // POINT, cooldown("basic"), cooldown("ultimate")),
        leaping * (1 - share_left("leaping_until", spells["lasts"][wizards["casting"]])),
    )
    return tuple(
        WizardView(*_position(*place), _DIRECTIONS[facing], _MOTIONS[motion], *rest)
        for place, facing, motion, *rest in zip(*(column.tolist() for column in columns), strict=True)
    )


def _position(tile: int, heading: int, offset: int) -> tuple[float, float]:
    (x, y), (across, down) = spot_of(tile), _STEPS[heading]
    return x + across * offset / TILE, y + down * offset / TILE
