"""Sums up how a script fares over hundreds of matches: what kills it, where, and which casts miss."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from waizards.analysis.coach.study import Study
from waizards.levels.level import Spot
from waizards.sim.frames import NOBODY, Cause, Event, EventKind
from waizards.sim.packed_batch import ENDLESS
from waizards.spellbook.book import Spellbook
from waizards.spellbook.spells import FLYING, Shape

MATCHES, FEWEST_MATCHES = 400, 100
REPORTS = 50
EXAMPLES_KEPT = 20
NEVER_HIT = (Shape.SHIELD, Shape.FREE_BASICS)


class MatchMoment(NamedTuple):
    match: int  # For `Study.match`.
    tick: int
    wizard: int


class DeathCause(NamedTuple):
    cause: Cause
    spell: str  # Or "".
    deaths: int
    examples: tuple[MatchMoment, ...]


class DeathPlace(NamedTuple):
    slot: int
    tile: Spot
    deaths: int
    examples: tuple[MatchMoment, ...]


class CastCount(NamedTuple):
    """A cast has hit if it struck or hurt an enemy, or helped an ally."""

    spell: str
    hit: int
    missed: int
    examples: tuple[MatchMoment, ...]  # Of misses.


class LossSummary(NamedTuple):
    """A summary covers the wizards that run the script. Each of its tuples has the commonest first."""

    progress: float  # It is 1 only in the last summary.
    matches: int
    lost: tuple[int, ...]  # For `Study.match`.
    causes: tuple[DeathCause, ...]
    places: tuple[DeathPlace, ...]
    casts: tuple[CastCount, ...]


def summarize_losses(study: Study, matches: int | None = None) -> Iterator[LossSummary]:
    """Yield summaries over more and more matches."""
    matches = matches or study.scaled(MATCHES, FEWEST_MATCHES)
    lost: list[int] = []
    causes: dict[tuple[Cause, str], list[MatchMoment]] = defaultdict(list)
    places: dict[tuple[int, Spot], list[MatchMoment]] = defaultdict(list)
    misses: dict[str, list[MatchMoment]] = defaultdict(list)
    casts: Counter[str] = Counter()
    for index in range(matches):
        match = study.match(index)
        events, own = match.advance(ENDLESS), set(study.own_wizards(index, match))
        if match.result().winners[0] not in (study.slot_of(index).team, NOBODY):
            lost.append(index)
        for death in (each for each in events if each.kind is EventKind.DIED and each.wizard in own):
            moment = MatchMoment(index, death.tick, death.wizard)
            causes[death.cause, death.spell].append(moment)
            places[index % len(study.slots), (round(death.x), round(death.y))].append(moment)
        for cast, has_hit in casts_in(events, study.spellbook):
            if cast.wizard in own:
                casts[cast.spell] += 1
                if not has_hit:
                    misses[cast.spell].append(MatchMoment(index, cast.tick, cast.wizard))
        if (matches - index - 1) % max(1, matches // REPORTS) == 0:
            yield LossSummary(
                progress=(index + 1) / matches,
                matches=index + 1,
                lost=tuple(lost),
                causes=tuple(
                    DeathCause(*key, len(moments), _examples(moments))
                    for key, moments in sorted(causes.items(), key=lambda item: -len(item[1]))
                ),
                places=tuple(
                    DeathPlace(*key, len(moments), _examples(moments))
                    for key, moments in sorted(places.items(), key=lambda item: -len(item[1]))
                ),
                casts=tuple(
                    CastCount(spell, count - len(misses[spell]), len(misses[spell]), _examples(misses[spell]))
                    for spell, count in casts.most_common()
                ),
            )


def casts_in(events: Sequence[Event], spellbook: Spellbook) -> list[tuple[Event, bool]]:
    """Return each cast that could have hit, and whether it did.

    Events name a blow's caster and spell but not its cast, so the latest such cast gets the credit. A missile
    that ends on its victim strikes only once, so there it is the latest that has yet to.
    """
    casts: dict[tuple[int, str], list[Event]] = defaultdict(list)
    hits: set[Event] = set()
    for event in events:
        if not event.spell or (shape := spellbook.spells[event.spell].shape) in NEVER_HIT:
            continue
        if event.kind is EventKind.CAST:
            casts[event.wizard, event.spell].append(event)
        elif event.kind is EventKind.MISSILE_HIT:
            own = casts[event.wizard, event.spell]
            hits.update([cast for cast in own if shape is Shape.WAVE or cast not in hits][-1:])
        elif event.kind is EventKind.HELPED or (
            event.kind is EventKind.HURT and _hurts_directly(event, shape)
        ):
            hits.update(casts[event.other, event.spell][-1:])
    return [(cast, cast in hits) for own in casts.values() for cast in own]


def _hurts_directly(hurt: Event, shape: Shape) -> bool:
    """Return whether a wound shows a new hit. A missile has its own event, and other poison only lingers."""
    return shape not in FLYING and (hurt.cause is not Cause.POISON or shape is Shape.POOL)


def _examples(moments: Sequence[MatchMoment]) -> tuple[MatchMoment, ...]:
    return tuple(moments[:EXAMPLES_KEPT])
