"""Reads the engine's state out as plain frames and events."""

from collections.abc import Mapping, Sequence

import numpy as np
from msgspec.structs import replace

from waizards.engine.constants import CAPTURE_TICKS, DECISION_TICKS, MARGIN, POINT, TILE
from waizards.engine.enums import NOBODY, Cause, EventKind, Motion, Status
from waizards.engine.inputs import NO_SPELL, ShapeCode
from waizards.engine.packing import spot_of
from waizards.engine.records import RecordArray
from waizards.engine.state import CALLED
from waizards.levels.level import Mode, Spot
from waizards.script.compile import Program, name_id
from waizards.script.syntax.forms import NameKind
from waizards.script.syntax.tree import SCREEN_DIRECTIONS, Script, Verb
from waizards.sim.decision_trace import DecisionSummary, WizardMemory
from waizards.sim.frames import Event, Frame, GroundEffectView, MissileView, ObjectiveView, WizardView

_DIRECTIONS, _MOTIONS = SCREEN_DIRECTIONS, {motion.value: motion for motion in Motion}
_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))


def read_frame(state: RecordArray, spells: Sequence[str], state_names: Mapping[int, str]) -> Frame:
    missiles = state["missiles"][: state["missile_count"]][["position", "serial", "spell", "caster"]]
    ground_effects = state["ground_effects"][: state["ground_effect_count"]][
        ["tile", "spell", "caster", "since", "until"]
    ]
    is_wall = (state["level"]["spells"]["shape"] == ShapeCode.WALL).tolist()
    return Frame(
        int(state["tick"]),
        _read_wizards(state, state_names),
        tuple(
            MissileView(serial, spells[spell], caster, *_position(*place), _DIRECTIONS[place[1]])
            for place, serial, spell, caster in missiles.tolist()
        ),
        tuple(
            GroundEffectView(spells[spell], caster, *spot_of(tile), is_wall[spell], since, until)
            for tile, spell, caster, since, until in ground_effects.tolist()
        ),
        _read_objectives(state),
        tuple(state["scores"].tolist()),
    )


def take_events(state: RecordArray, spells: Sequence[str]) -> list[Event]:
    """Return the events so far, and empty the engine's list of them."""
    rows = state["output"]["events"][: state["event_count"]].tolist()
    state["event_count"] = 0
    events = []
    swept: list[Spot] = []
    for kind, tick, wizard, x, y, other, spell, direction, amount, cause, verb in reversed(rows):
        x, y = x / TILE - MARGIN, y / TILE - MARGIN
        if kind == EventKind.SWEPT:
            swept.append((round(x), round(y)))
            continue
        if kind != EventKind.PUSHED:
            amount = amount // POINT if kind == EventKind.DECIDED else round(amount / POINT)
        name = "" if spell == NO_SPELL else spells[spell]
        details = other, name, _DIRECTIONS[direction], amount, Cause(cause), Verb(verb)
        events.append(Event(EventKind(kind), tick, wizard, x, y, *details))
        if swept:
            events[-1], swept = replace(events[-1], tiles=tuple(reversed(swept))), []
    return events[::-1]


def read_memory(state: RecordArray, number: int, script: Script) -> WizardMemory:
    """Return what the wizard of that number, which runs that script, remembers now."""
    wizard = state["wizards"][number]
    own, shared = (
        dict(zip(memory["names"][: memory["count"]].tolist(), memory["values"].tolist(), strict=False))
        for memory in (state["memories"][number], state["team_memories"][wizard["team"]])
    )
    return WizardMemory(
        next((name for name in script.states if name_id(NameKind.STATE, name) == wizard["state"]), ""),
        {name: own.get(name_id(NameKind.MEMORY, name), 0) for name in script.memory},
        {name: shared.get(name_id(NameKind.SHARED, name), 0) for name in script.shared},
        shared.get(CALLED, 0) - 1,
    )


def read_decision(state: RecordArray, decided: Event, program: Program) -> DecisionSummary:
    """Return the decision of a DECIDED event on this very tick, by a wizard that runs that program."""
    wizard = state["wizards"][decided.wizard]
    fired = zip(program.blocks, state["output"]["fired"][decided.wizard], strict=False)
    return DecisionSummary(
        tick=decided.tick,
        wizard=decided.wizard,
        team=int(wizard["team"]),
        tile=(round(decided.x), round(decided.y)),
        health=int(whole_health(wizard["health"])),
        mana=decided.amount,
        blocks=tuple(each.block.line for each, did in fired if did),
        verb=decided.verb,
        direction=decided.direction,
    )


def possible_verbs(state: RecordArray, number: int) -> set[Verb]:
    """Return what that wizard may be able to do at its next decision. Spells far from ready are left out."""
    wizard, verbs = state["wizards"][number], {Verb.NOTHING, Verb.MOVE, Verb.MEDITATE}
    stats = wizard["stats"]
    soon = state["tick"] + (1 if wizard["motion"] == Motion.RESTING else DECISION_TICKS // 2)
    mana = wizard["mana"] + stats["mana_gain"] + max(stats["mana_gain_when_hurt"], 0)
    for verb, slot in ((Verb.BASIC, "basic"), (Verb.ULTIMATE, "ultimate")):
        is_free = verb is Verb.BASIC and wizard["free_basics_until"] > state["tick"]
        can_pay = is_free or mana >= state["level"]["spells"]["mana"][stats[slot]]
        if can_pay and wizard[f"{slot}_ready"] <= max(soon, wizard["next_decision"]):
            verbs.add(verb)
    if wizard["parry_ready"] <= max(soon, wizard["next_decision"]):
        verbs.add(Verb.PARRY)
    return verbs


def whole_health(health: RecordArray) -> RecordArray:
    """Return health in points, rounded up so that the living never show 0."""
    return -(-health // POINT)


def _read_wizards(state: RecordArray, state_names: Mapping[int, str]) -> tuple[WizardView, ...]:
    tick, wizards = state["tick"], state["wizards"][: state["wizard_count"]]
    stats, spells = wizards["stats"], state["level"]["spells"]

    def share_left(until: str, whole: RecordArray) -> RecordArray:
        share: RecordArray = ((wizards[until] - tick) / whole.clip(min=1)).clip(0, 1)
        return share

    def cooldown(slot: str) -> RecordArray:
        return share_left(f"{slot}_ready", spells["cooldown"][stats[slot]] * (100 - stats["haste"]) // 100)

    status = (
        (wizards["poisoned_until"] > tick) * Status.POISONED.value
        | (wizards["slowed_until"] > tick) * Status.SLOWED.value
        | (wizards["shielded_until"] > tick) * Status.SHIELDED.value
        | (wizards["free_basics_until"] > tick) * Status.FREE_BASICS.value
        | (state["level"]["bleed_ticks"][wizards["position"]["tile"]] <= tick) * Status.BLEEDING.value
        | (wizards["dead"] & ~wizards["gone"]) * Status.LICH.value
        | wizards["gone"] * Status.GONE.value
        | wizards["carrying"] * Status.CARRYING.value
        | (wizards["stance"] == Verb.PARRY) * Status.PARRYING.value
        | (wizards["stance"] == Verb.MEDITATE) * Status.MEDITATING.value
    )
    leaping = wizards["motion"] == Motion.LEAPING
    columns = (
        *(wizards["position"], wizards["facing"], wizards["motion"], status),
        *(whole_health(wizards["health"]), stats["health"] // POINT),
        *(wizards["mana"] // POINT, stats["mana"] // POINT, cooldown("basic"), cooldown("ultimate")),
        leaping * (1 - share_left("leaping_until", spells["lasts"][wizards["casting"]])),
        np.array([state_names.get(name, "") for name in wizards["state"].tolist()]),
        wizards["aura"],
    )
    return tuple(
        WizardView(*_position(*place), _DIRECTIONS[facing], _MOTIONS[motion], *rest)
        for place, facing, motion, *rest in zip(*(column.tolist() for column in columns), strict=True)
    )


def _read_objectives(state: RecordArray) -> tuple[ObjectiveView, ...]:
    views = []
    objectives = state["objectives"][: state["level"]["objective_count"]]
    for tile, team, wizard, progress, since in objectives[
        ["tile", "team", "wizard", "progress", "since"]
    ].tolist():
        is_carried = state["level"]["mode"] == Mode.ORBS and wizard != NOBODY
        x, y = _position(*state["wizards"]["position"][wizard].tolist()) if is_carried else spot_of(tile)
        views.append(ObjectiveView(x, y, team, wizard, progress / CAPTURE_TICKS, since))
    return tuple(views)


def _position(tile: int, heading: int, offset: int, *_: int) -> tuple[float, float]:
    (x, y), (across, down) = spot_of(tile), _STEPS[heading]
    return x + across * offset / TILE, y + down * offset / TILE
