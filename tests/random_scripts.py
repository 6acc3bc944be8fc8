"""Random scripts, spread more evenly over the language than evolution's. The seed of `rng` fixes them."""

from dataclasses import replace

from waizards.script.syntax.forms import FIGURES, SENSES, VERBS, NameKind, NameSlot, NumberSlot, WordSlot
from waizards.script.syntax.headers import HEADERS, choices, loadout_of
from waizards.script.syntax.tree import (
    Action,
    AllOf,
    AnyOf,
    Block,
    Check,
    Figure,
    Link,
    Not,
    Routine,
    Script,
    Sense,
    Term,
    Verb,
)

NAMES = {NameKind.STATE: ("calm", "count"), NameKind.MEMORY: ("x", "target"), NameKind.SHARED: ("plan", "y")}
# The actions that plan something are the ones that make a wizard do anything at all.
VERB_WEIGHTS = {
    Verb.MOVE: 10,
    Verb.BASIC: 8,
    Verb.ULTIMATE: 4,
    Verb.PARRY: 3,
    Verb.MEDITATE: 3,
    Verb.PICK: 3,
    Verb.CALL: 2,
    Verb.PICK_CALLED: 2,
}


def random_loadout(rng, spellbook):
    return loadout_of([rng.choice(choices(header, spellbook)) for header in HEADERS])


def random_script(rng, spellbook, most_blocks=12, without=()):
    """A script for one wizard. `without` names members of the tree's enums to leave out, such as "LEFT"."""
    maker, routines = _Maker(rng, spellbook, without), []
    for name in rng.sample(["dodge", "attack", "safe"], rng.randint(0, 2)):
        routines.append(Routine(name, maker.blocks(2, depth=1)))
        maker.names[NameKind.ROUTINE] += (name,)
    return Script(random_loadout(rng, spellbook), maker.blocks(most_blocks), tuple(routines), *NAMES.values())


def random_team(rng, spellbook, without=()):
    members = (random_script(rng, spellbook, 6, without) for _ in range(rng.randint(1, 4)))
    members = tuple(replace(member, shared=(), name=f"Member{place}") for place, member in enumerate(members))
    return Script(shared=NAMES[NameKind.SHARED], members=members)


class _Maker:
    def __init__(self, rng, spellbook, without):
        self.rng, self.without = rng, without
        self.names = NAMES | {
            NameKind.ROUTINE: (),
            NameKind.LOADOUT: (*spellbook.spells, *spellbook.passives),
        }

    def word(self, words):
        return self.rng.choice([word for word in words if getattr(word, "name", "") not in self.without])

    def blocks(self, most, depth=0):
        return tuple(self.block(depth) for _ in range(self.rng.randint(0, most)))

    def block(self, depth):
        rng = self.rng
        if depth < 2 and rng.random() < 0.12:
            return Block(self.condition(), (), rng.choice([Link.IF, Link.ELIF]), self.blocks(3, depth + 1))
        link = rng.choice([Link.IF] * 6 + list(Link))
        is_bare = link in (Link.ELSE, Link.ALSO) and rng.random() < 0.5
        actions = tuple(self.action() for _ in range(rng.choice([1, 1, 2, 3])))
        return Block(None if is_bare else self.condition(), actions, link)

    def condition(self, depth=0):
        rng = self.rng
        kind = rng.choice([Check, Check, Check, Not, AllOf, AnyOf]) if depth < 2 else Check
        if kind is Check:
            sense = self.word([*SENSES, *[Sense.COMPARE] * 8, *[Sense.TRUE] * 3])
            return Check(sense, **self.fields(SENSES[sense]))
        return (
            Not(self.condition(depth + 1))
            if kind is Not
            else kind((self.condition(depth + 1), self.condition(depth + 1)))
        )

    def action(self):
        verbs = [verb for verb in VERBS if verb is not Verb.RUN or self.names[NameKind.ROUTINE]]
        [verb] = self.rng.choices(verbs, [VERB_WEIGHTS.get(verb, 1) for verb in verbs])
        where = self.condition() if VERBS[verb].takes_where and self.rng.random() < 0.5 else None
        return Action(verb, where=where, **self.fields(VERBS[verb]))

    def term(self):
        figure = self.word([*FIGURES, *[Figure.NUMBER] * 6])
        term = Term(figure, subtracted=self.rng.random() < 0.15, **self.fields(FIGURES[figure]))
        return replace(term, amount=abs(term.amount))

    def fields(self, form):
        return {slot.field: self.value(slot) for slot in form.slots}

    def value(self, slot):
        rng = self.rng
        if isinstance(slot, WordSlot):
            return self.word(slot.words)
        if isinstance(slot, NumberSlot):
            return rng.choice(slot.usual if rng.random() < 0.9 else [slot.lowest, slot.highest, 0, 70])
        if isinstance(slot, NameSlot):
            return rng.choice(self.names[slot.kind])
        return tuple(self.term() for _ in range(rng.choice([1, 1, 1, 2, 3])))
