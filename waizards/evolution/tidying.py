"""Makes a changed tree a proper script again, and measures how long and how readable it is."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple, Self

from waizards.script.syntax.forms import DECLARATIONS, NameKind, NameSlot, form_of
from waizards.script.syntax.limits import check_limits
from waizards.script.syntax.parser import parse
from waizards.script.syntax.printer import script_text
from waizards.script.syntax.tree import ALWAYS, MOST_NAMES, Action, Block, Check, Link, Script, Term
from waizards.script.syntax.walking import Mistake, all_blocks, checks_of, expand, terms_of
from waizards.script.tooling.warnings import warnings_for
from waizards.spellbook.book import Spellbook

USUAL_MOST_BLOCKS = 80
NAME_FIELDS = {kind: header.lower() for header, kind in DECLARATIONS.items()}


class ScriptSize(NamedTuple):
    """A size counts the parts of one wizard's script, with its routines written out."""

    blocks: int
    tests: int
    actions: int

    @classmethod
    def of(cls, wizard: Script) -> Self:
        blocks = [each.block for each in expand(wizard)]
        tests = sum(len(checks_of(block)) for block in blocks)
        return cls(len(blocks), tests, sum(len(block.actions) for block in blocks))

    @classmethod
    def cap(cls, blocks: int, starts: Sequence[Script] = ()) -> Self:
        """Return the most that goes with so many blocks, or that a wizard of the starts has.

        Tests and actions are capped too, or one block could do the work of many.
        """
        sizes = [cls.of(wizard) for start in starts for wizard in start.wizards]
        return cls(*map(max, zip((blocks, 2 * blocks, 3 * blocks // 2), *sizes, strict=True)))

    def allows(self, script: Script) -> bool:
        return all(
            own <= most for each in script.wizards for own, most in zip(self.of(each), self, strict=True)
        )


def tidy(script: Script, kept_names: Collection[str] = ()) -> Script:
    """Return the script with just the names and routines that it uses, and no stranded block."""
    script = _with_proper_blocks(script)
    used = set(_names_used(script))
    while True:
        trimmed = _without_unused(script, used, kept_names)
        before, used = used, set(_names_used(trimmed)) if trimmed is not script else used
        script = trimmed
        if used == before:
            return _with_declarations(script) if used else script


def is_playable(script: Script) -> bool:
    """Return whether a tidy script is within the language's limits, and gives no name two meanings."""
    try:
        check_limits(script)
    except Mistake:
        return False
    for wizard in script.wizards:
        kinds = [getattr(wizard, field) for field in NAME_FIELDS.values()]
        kinds.append([routine.name for routine in wizard.routines])
        if max(map(len, kinds)) > MOST_NAMES or len(set().union(*kinds)) < sum(map(len, kinds)):
            return False
    return True


def stands_alone(block: Block) -> bool:
    """Return whether a block means the same in any script: it needs no block above it, and no name."""
    return block.link is Link.IF and not any(_names_used(Script(blocks=(block,))))


def warning_count(script: Script, spellbook: Spellbook) -> int:
    return _warnings_in(script_text(script), spellbook)


@lru_cache(maxsize=1024)
def _warnings_in(text: str, spellbook: Spellbook) -> int:
    return len(warnings_for(parse(text, spellbook=spellbook)))


def _with_proper_blocks(script: Script) -> Script:
    return replace(
        script,
        blocks=_proper(script.blocks),
        routines=tuple(replace(each, blocks=_proper(each.blocks)) for each in script.routines),
        members=tuple(map(_with_proper_blocks, script.members)),
    )


def _proper(blocks: Sequence[Block]) -> tuple[Block, ...]:
    """Return blocks with the same effect that open with `if`, and include no empty `when`."""
    kept: list[Block] = []
    for block in blocks:
        if block.body:
            block = replace(block, body=_proper(block.body))
        if not (block.actions or block.body) or (not kept and block.link is Link.ALSO):
            continue
        if not kept and block.link is not Link.IF:
            block = replace(block, link=Link.IF, condition=block.condition or ALWAYS)
        kept.append(block)
    return tuple(kept)


def _names_used(script: Script) -> Iterator[tuple[NameKind, str]]:
    for _, block in all_blocks(script):
        nodes: list[Check | Term | Action] = [*checks_of(block), *terms_of(block), *block.actions]
        for node in nodes:
            if node.name:
                yield from (
                    (slot.kind, node.name) for slot in form_of(node).slots if isinstance(slot, NameSlot)
                )


def _without_unused(script: Script, used: set[tuple[NameKind, str]], kept: Collection[str]) -> Script:
    def is_needed(kind: NameKind, name: str) -> bool:
        return (kind, name) in used or name in kept

    if not (script.members or script.routines or script.states or script.memory or script.shared):
        return script
    routines = tuple(each for each in script.routines if is_needed(NameKind.ROUTINE, each.name))
    states, memory, shared = (
        tuple(name for name in getattr(script, field) if is_needed(kind, name))
        for kind, field in NAME_FIELDS.items()
    )
    if states:  # The first is the state at the start, so it matters even if no block names it.
        states = tuple(dict.fromkeys((script.states[0], *states)))
    members = tuple(
        _without_unused(each, used.intersection(_names_used(whole)), kept)
        for each, whole in zip(script.members, script.wizards, strict=False)
    )
    return replace(script, routines=routines, states=states, memory=memory, shared=shared, members=members)


def _with_declarations(script: Script) -> Script:
    """Declare the missing names: a team's shared ones at its top, and others where they are used."""

    def declaring(part: Script, wizard: Script, kinds: Collection[NameKind]) -> Script:
        for kind, name in sorted(set(_names_used(wizard)), key=lambda pair: pair[1]):
            if kind in kinds and name not in getattr(wizard, field := NAME_FIELDS[kind]):
                names: Any = (*getattr(part, field), name)
                part = replace(part, **{field: names})
        return part

    if not script.members:
        return declaring(script, script, NAME_FIELDS)
    script = declaring(script, replace(script, members=()), NAME_FIELDS)
    for wizard in script.wizards:
        script = declaring(script, wizard, [NameKind.SHARED])
    pairs = zip(script.members, script.wizards, strict=True)
    return replace(script, members=tuple(declaring(member, wizard, NAME_FIELDS) for member, wizard in pairs))
