"""Draws random tests, actions and loadouts from the language's own tables, so every form can arise.

Some words come up more often than others; one that is not listed here has odds of 1.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from random import Random
from typing import Any, TypeVar

from waizards.levels.level import Mode
from waizards.script.syntax import forms
from waizards.script.syntax.forms import FIGURES, SENSES, VERBS, Form, NameKind, Slot
from waizards.script.syntax.headers import HEADERS, choices, loadout_of
from waizards.script.syntax.tree import (
    Action,
    Check,
    Condition,
    Direction,
    Figure,
    Loadout,
    Not,
    ObjectKind,
    Relation,
    Sense,
    Subject,
    Sum,
    Term,
    Verb,
)
from waizards.script.tooling.warnings import NEVER_ON_OWN_TILE
from waizards.spellbook.book import Spellbook

Word = TypeVar("Word")

NEGATED = 0.25
WITH_WHERE = 0.25
TWO_FIGURES = 0.2  # Otherwise a figure is compared with a number.
WITH_OFFSET = 0.3

_SENSE_ODDS: dict[Sense, float] = {
    Sense.COMPARE: 9,
    Sense.WITHIN: 4,
    Sense.HERE: 4,
    Sense.BESIDE: 3,
    Sense.ALONG: 2,
}
_SENSE_ODDS |= {Sense.BASIC_READY: 3, Sense.BASIC_REACHES: 3, Sense.ATTACKING: 2, Sense.ULTIMATE_READY: 2}
_SENSE_ODDS |= dict.fromkeys((Sense.AT, Sense.THROUGH, Sense.HAS, Sense.PICKED, Sense.SLOWED), 0.3)
_VERB_ODDS = {Verb.MOVE: 40, Verb.BASIC: 14, Verb.ULTIMATE: 9, Verb.NOTHING: 5, Verb.PICK: 2}
_VERB_ODDS |= {Verb.PARRY: 4, Verb.MEDITATE: 4}
_FIGURE_ODDS: dict[Figure, float] = {
    Figure.NUMBER: 0,
    Figure.DISTANCE: 5,
    Figure.HEALTH: 3,
    Figure.MANA: 3,
    Figure.BASIC_WAIT: 2,
}
_FIGURE_ODDS |= dict.fromkeys((Figure.COLUMN, Figure.ROW, Figure.TEAM_PLACE), 0.2)
_SLOT_ODDS: dict[Slot, Mapping[Any, float]] = {
    # A side of the screen means something else from every spawn, and `Aim Target` is mostly just `Aim`.
    forms.DIRECTION: {way: 0.3 for way in Direction if "_" in way.name}
    | dict.fromkeys((Direction.UP, Direction.RIGHT, Direction.DOWN, Direction.LEFT), 0.1)
    | dict.fromkeys((Direction.FOCUSED, Direction.RANDOM, Direction.UNTRIED), 0.3)
    | dict.fromkeys((Direction.TOWARD, Direction.AIM, Direction.AWAY, Direction.SAFE), 3)
    | dict.fromkeys((Direction.LEAD, Direction.LINE, Direction.INWARD), 2.5),
    forms.OBJECT: {ObjectKind.ENEMY: 4, ObjectKind.DANGER: 4, ObjectKind.EXPOSED: 3, ObjectKind.THREAT: 2},
    forms.SUBJECT: {Subject.SELF: 6, Subject.TARGET: 5},
    forms.SIDE: {ObjectKind.ENEMY: 4},
    forms.RELATION: {Relation.LESS: 8, Relation.GREATER: 8},
}
# These say nothing about the wizard that asks.
_OF_OTHERS = [FIGURES[Figure.DISTANCE]] + [
    SENSES[sense]
    for sense in (
        Sense.WALKING,
        Sense.APPROACHING,
        Sense.FACING_ME,
        Sense.PARRYING,
        Sense.MEDITATING,
        Sense.HAS,
    )
]
_OBJECTIVE_WORDS = {
    Mode.SHRINES: {"SHRINE", "HELD", "SCORE"},
    Mode.ORBS: {"ORB", "ALTAR", "CARRYING", "SCORE"},
}
_LOOKING = [sense for sense, form in SENSES.items() if forms.DIRECTION in form.slots]


@dataclass(frozen=True)
class NodeMaker:
    """A maker draws nodes. It leaves out the forms that take a kind of name of which it has none."""

    rng: Random
    names: Mapping[NameKind, Sequence[str]] = field(default_factory=dict)
    modes: frozenset[Mode] = frozenset()  # Words about objectives are drawn only for these.

    def test(self) -> Condition:
        return self._perhaps_negated(self.check(self._form_word(SENSES, _SENSE_ODDS)))

    def look(self, direction: Direction) -> Condition:
        """Draw a test that looks that way."""
        return self._perhaps_negated(replace(self.check(self.rng.choice(_LOOKING)), direction=direction))

    def check(self, sense: Sense) -> Check:
        return (
            self.comparison(self.term())
            if sense is Sense.COMPARE
            else Check(sense, **self._fields(SENSES[sense]))
        )

    def comparison(self, left: Term) -> Check:
        """Draw a comparison of that figure with a number, or with a figure of a like size."""
        usual = FIGURES[left.figure].usual or forms.NUMBER.usual
        right: Sum = (Term(Figure.NUMBER, self.rng.choice(usual)),)
        if self.rng.random() < TWO_FIGURES:
            alike = {
                figure: form for figure, form in FIGURES.items() if abs(form.usual.stop - usual.stop) < 5
            }
            other = self.term(self._form_word(alike or FIGURES, _FIGURE_ODDS))
            right = right if other == left else self._with_offset(other)
        return Check(Sense.COMPARE, left=(left,), relation=self.value(forms.RELATION), right=right)

    def term(self, figure: Figure | None = None) -> Term:
        figure = self._form_word(FIGURES, _FIGURE_ODDS) if figure is None else figure
        return Term(figure, **self._fields(FIGURES[figure]))

    def action(self, verb: Verb | None = None) -> Action:
        verb = self._form_word(VERBS, _VERB_ODDS) if verb is None else verb
        where = self.test() if VERBS[verb].takes_where and self.rng.random() < WITH_WHERE else None
        return Action(verb, where=where, **self._fields(VERBS[verb]))

    def value(self, slot: Slot, form: Form | None = None) -> Any:
        """Draw a value for a slot, and none that would be pointless in that form."""
        if isinstance(slot, forms.NumberSlot):
            return self.rng.choice(slot.usual)
        if isinstance(slot, forms.NameSlot):
            return self.rng.choice(self.names[slot.kind])
        if not isinstance(slot, forms.WordSlot):
            return self._with_offset(self.term(self.rng.choice((None, Figure.NUMBER))))
        words: Iterable[Any] = slot.words
        if form in _OF_OTHERS and slot is forms.SUBJECT:
            words = (word for word in words if word is not Subject.SELF)
        elif form is SENSES[Sense.HERE]:
            words = (word for word in words if word not in NEVER_ON_OWN_TILE)
        idle = _idle_words(self.modes)
        return weighted_choice(
            self.rng, (word for word in words if _ending(word) not in idle), _SLOT_ODDS.get(slot, {})
        )

    def can_fill(self, slot: Slot) -> bool:
        return not isinstance(slot, forms.NameSlot) or bool(self.names.get(slot.kind))

    def _with_offset(self, term: Term) -> Sum:
        if term.figure is Figure.NUMBER or self.rng.random() >= WITH_OFFSET:
            return (term,)
        amount = FIGURES[term.figure].usual.step * self.rng.randint(1, 3)
        return term, Term(Figure.NUMBER, amount, subtracted=self.rng.random() < 0.5)

    def _perhaps_negated(self, check: Check) -> Condition:
        is_simple = check.sense not in (Sense.TRUE, Sense.COMPARE)
        return Not(check) if is_simple and self.rng.random() < NEGATED else check

    def _form_word(self, table: Mapping[Word, Form], odds: Mapping[Word, float]) -> Word:
        while True:
            word = weighted_choice(self.rng, table, odds)
            if all(map(self.can_fill, table[word].slots)) and _ending(word) not in _idle_words(self.modes):
                return word

    def _fields(self, form: Form) -> dict[str, Any]:
        return {slot.field: self.value(slot, form) for slot in form.slots}


def random_loadout(rng: Random, spellbook: Spellbook) -> Loadout:
    """Draw a loadout whose two passives differ."""
    spells = [rng.choice(choices(header, spellbook)) for header in list(HEADERS)[:2]]
    return loadout_of([*spells, *rng.sample(list(spellbook.passives), 2)])


def weighted_choice(rng: Random, words: Iterable[Word], odds: Mapping[Word, float]) -> Word:
    options = list(words)
    return rng.choices(options, [odds.get(word, 1) for word in options])[0]


@cache
def _idle_words(modes: frozenset[Mode]) -> set[str]:
    """Return the words about objectives that mean nothing in any of those modes."""
    needed = {word for mode in modes for word in _OBJECTIVE_WORDS.get(mode, ())}
    return {word for words in _OBJECTIVE_WORDS.values() for word in words} - needed


def _ending(word: object) -> str:
    """Return the last part of an enum member's name, such as SHRINE for TOWARD_SHRINE."""
    return getattr(word, "name", "").rpartition("_")[2]
