"""Makes children from scripts and teams, by mutation and crossover on the syntax tree."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from random import Random
from typing import Any

from waizards.evolution.block_mutations import edited, new_block, spliced, with_test
from waizards.evolution.random_nodes import NodeMaker, weighted_choice
from waizards.evolution.tidying import NAME_FIELDS, ScriptSize, is_playable, tidy, warning_count
from waizards.levels.level import Mode
from waizards.script.syntax.forms import NameKind
from waizards.script.syntax.headers import HEADERS, choices, loadout_names, loadout_of
from waizards.script.syntax.tree import (
    ALWAYS,
    Action,
    Block,
    Check,
    Figure,
    Link,
    Routine,
    Script,
    Sense,
    Term,
    Verb,
)
from waizards.script.syntax.walking import BlockPath, all_blocks, checks_in, with_blocks_at
from waizards.spellbook.book import NO_PASSIVE, Spellbook

Blocks = tuple[Block, ...]

ANOTHER_CHANGE = 0.3
FOR_WHOLE_TEAM = 0.4  # The chance that a new block goes to every member.
ATTEMPTS = 50

STATE_NAMES = "calm", "wary"
MEMORY_NAMES = "noted", "tally"
SHARED_NAMES = "signal", "beacon"
ROUTINE_NAMES = "habit", "tactic", "reflex"


@dataclass(frozen=True)
class Breeder:
    rng: Random
    spellbook: Spellbook
    headers: Sequence[str]  # Those of the loadout that may change.
    size_cap: ScriptSize  # For each wizard.
    keeps_first_basic: bool = False  # That of a lone wizard, or of a team's first member.
    kept_names: Collection[str] = ()  # These stay declared even if unused.
    modes: frozenset[Mode] = frozenset()  # Those that the children will play.

    def child(self, parent: Script, mate: Script) -> Script:
        """Return the parent with one change or a few, of which some draw on the mate."""
        for _ in range(ATTEMPTS):
            child = parent
            while child is parent or self.rng.random() < ANOTHER_CHANGE:
                child = replace(weighted_choice(self.rng, _CHANGES, _CHANGES)(self, child, mate))
            if (finished := self.finished(child)) and finished != parent:
                return finished
        return parent

    def children(self, members: Sequence[Script], mates: Sequence[Script], size: int) -> list[Script]:
        return [
            self.child(pick_by_rank(self.rng, members), pick_by_rank(self.rng, mates)) for _ in range(size)
        ]

    def finished(self, script: Script) -> Script | None:
        """Return the script tidied, or None if it is too long or may not be played."""
        script = tidy(script, self.kept_names)
        return script if is_playable(script) and self.size_cap.allows(script) else None

    def readable(self, found: Script, parent: Script, member: int) -> Script:
        """Return what was found, less that member's blocks that are newly warned of, or else the parent."""

        def warnings(script: Script) -> int:
            return warning_count(script, self.spellbook)

        script = self.finished(found)
        while script and (count := warnings(script)) > warnings(parent):
            blocks = parts_of(script)[member].blocks
            cuts = [with_part(script, member, blocks=spliced(blocks, at, 1)) for at in range(len(blocks))]
            script = next((cut for cut in map(self.finished, cuts) if cut and warnings(cut) < count), None)
        return script or parent

    def swap_name(self, script: Script, mate: Script) -> Script:
        """Swap one spell or passive."""
        if not self.headers:
            return script
        member, header = self._member(script), self.rng.choice(self.headers)
        return self._with_names(script, member, {header: self.rng.choice(choices(header, self.spellbook))})

    def borrow_loadout(self, script: Script, mate: Script) -> Script:
        theirs = zip(HEADERS, loadout_names(self.rng.choice(mate.wizards).loadout), strict=True)
        taken = {header: name for header, name in theirs if self.rng.random() < 0.5}
        return self._with_names(script, self._member(script), taken)

    def blend(self, script: Script, mate: Script) -> Script:
        """Line up a wizard with the mate's in the same place, and where they differ follow either."""
        member = self._member(script)
        own, theirs = parts_of(script)[member].blocks, parts_of(mate)[member % len(mate.wizards)].blocks
        blocks = (block for pair in _stretches(own, theirs) for block in self.rng.choice(pair))
        return with_part(script, member, blocks=tuple(blocks))

    def borrow_test(self, script: Script, mate: Script) -> Script:
        checks = [check for _, block in self._some_block(mate) for check in checks_in(block.condition)]
        return (
            self._changing(script, lambda block: [with_test(block, self.rng.choice(checks))])
            if checks
            else script
        )

    def borrow_all_blocks(self, script: Script, mate: Script) -> Script:
        return with_part(script, self._member(script), blocks=self.rng.choice(mate.wizards).blocks)

    def borrow_blocks(self, script: Script, mate: Script) -> Script:
        blocks = self.rng.choice(mate.wizards).blocks
        start = self.rng.randrange(len(blocks) or 1)
        return self._inserted(script, *blocks[start : start + self.rng.choice((1, 1, 2, 3))])

    def add_block(self, script: Script, mate: Script) -> Script:
        block = new_block(self._maker(script))
        if not script.members or self.rng.random() >= FOR_WHOLE_TEAM:
            return self._inserted(script, block)
        depth = self.rng.random()
        for member, part in enumerate(script.members):
            gap = int(depth * (len(part.blocks) + 1))
            script = with_part(script, member, blocks=spliced(part.blocks, gap, 0, block))
        return script

    def drop_block(self, script: Script, mate: Script) -> Script:
        """Cut a block. A `when` leaves its blocks behind."""
        return self._changing(script, lambda block: block.body)

    def swap_block(self, script: Script, mate: Script) -> Script:
        return self._changing(script, lambda _: [new_block(self._maker(script))])

    def move_block(self, script: Script, mate: Script) -> Script:
        for path, block in self._some_block(script):
            script = self._inserted(with_blocks_at(script, path), block, member=path.member)
        return script

    def copy_block(self, script: Script, mate: Script) -> Script:
        """Add a changed copy of a block."""
        return self._inserted(
            script, *(edited(self._maker(script), block) for _, block in self._some_block(script))
        )

    def edit_block(self, script: Script, mate: Script) -> Script:
        return self._changing(script, lambda block: [edited(self._maker(script), block)])

    def add_branch(self, script: Script, mate: Script) -> Script:
        """Follow a block with one that runs only if it did not fire."""
        new = new_block(self._maker(script))
        return self._changing(
            script, lambda block: [block, replace(new, link=Link.ELIF) if new.condition else new]
        )

    def enclose(self, script: Script, mate: Script) -> Script:
        """Put a few neighbouring blocks inside a `when`, or into a routine that is run in their place."""
        member = self._member(script)
        part, test = parts_of(script)[member], self._maker(script).test()
        start, count = self.rng.randrange(len(part.blocks) or 1), self.rng.randint(2, 3)
        inner, routines = part.blocks[start : start + count], part.routines
        block = Block(test, body=inner)
        if self.rng.random() < 0.25:
            name = self.rng.choice(ROUTINE_NAMES)
            block, routines = Block(test, (Action(Verb.RUN, name=name),)), (*routines, Routine(name, inner))
        return with_part(script, member, blocks=spliced(part.blocks, start, count, block), routines=routines)

    def add_states(self, script: Script, mate: Script) -> Script:
        """Add blocks that switch between two states, and make a block depend on one. Neither helps alone."""
        maker = self._maker(script)
        switches = [
            Block(maker.test(), (Action(Verb.BECOME, name=name),), link)
            for name, link in zip(STATE_NAMES, (Link.IF, Link.ELIF), strict=True)
        ]
        test = Check(Sense.STATE, name=self.rng.choice(STATE_NAMES))
        return self._changing(script, lambda block: [*switches, with_test(block, test)])

    def add_number(self, script: Script, mate: Script) -> Script:
        """Make a block compare a figure with what it was when last stored, by this wizard or its team."""
        kinds = (Verb.SET, Figure.MEMORY, MEMORY_NAMES), (Verb.SET_SHARED, Figure.SHARED, SHARED_NAMES)
        maker, (verb, figure, names) = self._maker(script), self.rng.choice(kinds)
        term, name = maker.term(), self.rng.choice(names)
        store = Block(maker.test(), (Action(verb, name=name, value=(term,)),))
        test = replace(maker.comparison(term), right=(Term(figure, name=name),))
        return self._changing(script, lambda block: [with_test(block, test), store])

    def add_call(self, script: Script, mate: Script) -> Script:
        """Have a wizard take up its team's target, or else pick one and call it."""
        maker = self._maker(script)
        follow = Block(ALWAYS, (Action(Verb.PICK_CALLED),))
        pick = maker.action(self.rng.choice((Verb.PICK, Verb.PICK_WITHIN)))
        call = Block(maker.test(), (pick, Action(Verb.CALL)))
        for member, part in enumerate(parts_of(script)):
            script = with_part(script, member, blocks=(follow, call, *part.blocks))
        return script

    def _maker(self, script: Script) -> NodeMaker:
        wizard = self.rng.choice(script.wizards)
        names: dict[NameKind, Sequence[str]] = {
            kind: getattr(wizard, field) for kind, field in NAME_FIELDS.items()
        }
        names[NameKind.ROUTINE] = [routine.name for routine in wizard.routines]
        names[NameKind.LOADOUT] = [
            *self.spellbook.spells,
            *(name for name in self.spellbook.passives if name != NO_PASSIVE),
        ]
        return NodeMaker(self.rng, names, self.modes)

    def _member(self, script: Script) -> int:
        return self.rng.randrange(len(script.members) or 1)

    def _some_block(self, script: Script) -> list[tuple[BlockPath, Block]]:
        """Return a list of one block, or of none if the script is empty."""
        blocks = list(all_blocks(script))
        return self.rng.sample(blocks, min(len(blocks), 1))

    def _changing(self, script: Script, change: Callable[[Block], Sequence[Block]]) -> Script:
        for path, block in self._some_block(script):
            script = with_blocks_at(script, path, *change(block))
        return script

    def _inserted(self, script: Script, *blocks: Block, member: int | None = None) -> Script:
        """Put the blocks before any block that one wizard runs, or at its end."""
        member = self._member(script) if member is None else member
        places = [(path, block) for path, block in all_blocks(script) if path.member in (None, member)]
        if (place := self.rng.randint(0, len(places))) == len(places):
            return with_part(script, member, blocks=parts_of(script)[member].blocks + blocks)
        path, block = places[place]
        return with_blocks_at(script, path, *blocks, block)

    def _with_names(self, script: Script, member: int, new: dict[str, str]) -> Script:
        """Give a wizard those parts of a loadout, as far as they may change."""
        names = dict(zip(HEADERS, loadout_names(parts_of(script)[member].loadout), strict=True))
        for header, name in new.items():
            is_kept = self.keeps_first_basic and (member, header) == (0, "Basic")
            if header in self.headers and not is_kept and name not in names.values():
                names[header] = name
        return with_part(script, member, loadout=loadout_of(list(names.values())))


def combined(base: Script, first: Script, second: Script) -> Script:
    """Return a script with the changes that each of two children made to the base. It is not yet tidy."""
    for member, (old, own, theirs) in enumerate(zip(*map(parts_of, (base, first, second)), strict=True)):
        blocks: Blocks = ()
        for ours, others in _stretches(own.blocks, theirs.blocks):
            blocks += tuple(block for block in ours if block in others or block not in old.blocks)
            blocks += tuple(block for block in others if block not in ours and block not in old.blocks)
        trios = zip(*(loadout_names(each.loadout) for each in (old, own, theirs)), strict=True)
        names = [other if name == was else name for was, name, other in trios]
        loadout = loadout_of(names)
        if loadout.passives[0] == loadout.passives[1]:
            loadout = replace(loadout, passives=own.loadout.passives)
        first = with_part(first, member, blocks=blocks, loadout=loadout)
    return first


def pick_by_rank(rng: Random, ranked: Sequence[Script]) -> Script:
    """Return any of the scripts, but more often one near the top."""
    return ranked[min(rng.randrange(len(ranked)), rng.randrange(len(ranked)))]


def _stretches(own: Blocks, theirs: Blocks) -> Iterator[tuple[Blocks, Blocks]]:
    """Line up two runs of blocks, and yield the stretches that stand opposite each other."""
    for _, start, end, first, last in SequenceMatcher(None, own, theirs).get_opcodes():
        yield own[start:end], theirs[first:last]


def parts_of(script: Script) -> tuple[Script, ...]:
    return script.members or (script,)


def with_part(script: Script, member: int, **fields: Any) -> Script:
    """Return the script with those fields changed in one member, or in itself if it is no team."""
    part = replace(parts_of(script)[member], **fields)
    return replace(script, members=spliced(script.members, member, 1, part)) if script.members else part


_CHANGES: dict[Callable[[Breeder, Script, Script], Script], float] = {
    Breeder.edit_block: 28,
    Breeder.add_block: 30,
    Breeder.swap_block: 3,
    Breeder.copy_block: 5,
    Breeder.drop_block: 7,
    Breeder.move_block: 6,
    Breeder.add_branch: 2,
    Breeder.enclose: 2,
    Breeder.add_states: 1,
    Breeder.add_number: 1,
    Breeder.add_call: 0.5,
    Breeder.swap_name: 18,
    Breeder.blend: 4,
    Breeder.borrow_test: 2,
    Breeder.borrow_blocks: 7,
    Breeder.borrow_all_blocks: 1.5,
    Breeder.borrow_loadout: 4,
}
