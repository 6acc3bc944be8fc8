"""Compiles one wizard's syntax tree into the instructions that the engine's interpreter runs.

Routines are written out where they are run, and `and`, `or` and `not` become jumps. All jumps go forward, so
a decision always ends.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import cached_property, lru_cache
from hashlib import blake2b

from waizards.script.syntax.forms import NameKind
from waizards.script.syntax.tree import (
    ALWAYS,
    Action,
    AllOf,
    Check,
    Condition,
    Figure,
    Link,
    Not,
    Relation,
    Script,
    Sense,
    Sum,
    Term,
    Verb,
)
from waizards.script.syntax.walking import ExpandedBlock, checks_in, expand


class Op(IntEnum):
    """An op is a kind of instruction. After one, the interpreter goes on by its `next`."""

    TEST = 0  # Goes by `otherwise` if its sense does not hold. A comparison is followed by its terms.
    FIRED_SINCE = auto()  # A test: a block at this `depth` has fired, whose number is `amount` or more.
    FIRE = auto()  # Notes that a block fired. A block that begins with an ACT leaves that to it.
    ACT = auto()  # A `Set` is followed by its terms; a `Pick` by the tests of its `where`, and then ACCEPT.
    TERM = auto()
    ACCEPT = auto()  # Where a `where` arrives if it holds. Otherwise it goes past this.
    DECLARE = auto()  # Lists a name, so that a reload keeps it. These come first; `word` is 1 for a state.
    KEEP_TARGET = auto()  # Stores the target for `Pick Last`.


Instruction = dict[str, int]
"""An instruction gives fields of the engine's `PackedInstruction`. Those that it leaves out are 0."""


@dataclass
class Program:
    """A program holds the instructions, and the map from them back to the source."""

    blocks: list[ExpandedBlock]  # An instruction's `block` is an index into this.
    instructions: list[Instruction] = field(default_factory=list)
    nodes: list[Check | Term | Action | None] = field(default_factory=list)  # One for each instruction.

    @cached_property
    def by_block(self) -> list[list[int]]:
        """Return the indexes of each block's instructions."""
        indexes: list[list[int]] = [[] for _ in self.blocks]
        for at, instruction in enumerate(self.instructions):
            if instruction["op"] not in (Op.DECLARE, Op.KEEP_TARGET):
                indexes[instruction["block"]].append(at)
        return indexes

    @cached_property
    def fire_instructions(self) -> list[int]:
        """Return the index of the instruction with which each block fires."""
        return [at for at, instruction in enumerate(self.instructions) if "fires" in instruction]


@lru_cache(maxsize=4096)
def name_id(kind: NameKind, name: str) -> int:
    """Return the number by which the engine knows a name. It is the same in every script, and never 0."""
    return int.from_bytes(blake2b(f"{kind.name} {name}".encode(), digest_size=7).digest()) + 1


def compile_script(wizard: Script) -> Program:
    """Compile a plain script, or one of a team's `wizards`."""
    return _Compiler(wizard).compile()


_NAME_KINDS: dict[tuple[type, int], NameKind] = {
    (Check, Sense.STATE): NameKind.STATE,
    (Check, Sense.HAS): NameKind.LOADOUT,
    (Term, Figure.MEMORY): NameKind.MEMORY,
    (Term, Figure.SHARED): NameKind.SHARED,
    (Action, Verb.BECOME): NameKind.STATE,
    (Action, Verb.SET): NameKind.MEMORY,
    (Action, Verb.SET_SHARED): NameKind.SHARED,
}

_Jumps = list[tuple[int, str]]
"""These are jumps whose target is still to come: the index of each instruction, and the field to fill in."""


class _Compiler:
    def __init__(self, wizard: Script) -> None:
        self.wizard = wizard
        self.program = Program(expand(wizard))
        self.code = self.program.instructions
        self.stops: _Jumps = []

    def compile(self) -> Program:
        wizard = self.wizard
        declared = {
            NameKind.STATE: wizard.states,
            NameKind.MEMORY: wizard.memory,
            NameKind.SHARED: wizard.shared,
        }
        self._land(
            [
                (self._emit(Op.DECLARE, 0, word=kind is NameKind.STATE, name=name_id(kind, name)), "next")
                for kind, names in declared.items()
                for name in names
            ]
        )
        self._blocks([each for each in self.program.blocks if each.depth == 0])
        self._land(self.stops)
        if any(isinstance(node, Action) and node.verb is Verb.PICK_LAST for node in self.program.nodes):
            self._emit(Op.KEEP_TARGET, 0)
        return self.program

    def _blocks(self, siblings: Sequence[ExpandedBlock]) -> None:
        chain_start, has_elif = 0, False
        for index, this in enumerate(siblings):
            link, above = this.block.link, siblings[max(index - 1, 0)].number
            if link is Link.IF or index == 0:
                chain_start, has_elif = this.number, False
            has_elif |= link is Link.ELIF
            # Without an `elif`, `else` looks back exactly one block, as it did in the 2016 game.
            self._block(this, chain_start if has_elif and link is not Link.ALSO else above)

    def _block(self, this: ExpandedBlock, looks_back_to: int) -> None:
        block, number = this.block, this.number
        failed: _Jumps = []
        if block.link is not Link.IF:
            at = self._emit(Op.FIRED_SINCE, number, depth=this.depth, amount=looks_back_to, otherwise=1)
            failed.append((at, "otherwise" if block.link is Link.ALSO else "next"))
        if block.condition and block.condition != ALWAYS:
            held, not_held = self._condition(block.condition, number)
            self._land(held)
            failed += not_held
        first = len(self.code)
        if not block.actions or block.actions[0].verb is Verb.RUN:
            self._emit(Op.FIRE, number)
        routines = iter(this.inner)
        for action in block.actions:
            if action.verb is Verb.RUN:
                self._blocks(next(routines))
            else:
                self._action(action, this)
        if not block.actions:
            self._blocks(next(routines))
        self.code[first] |= {"fires": True, "depth": this.depth}
        self._land(failed)

    def _condition(self, condition: Condition, block: int) -> tuple[_Jumps, _Jumps]:
        """Emit a condition's tests, and return the jumps taken if it holds and those taken if it does not."""
        if isinstance(condition, Check):
            at = self._check(condition, block)
            return [(at, "next")], [(at, "otherwise")]
        if isinstance(condition, Not):
            return self._condition(condition.inner, block)[::-1]
        undecided: _Jumps = []
        decided: _Jumps = []
        for part in condition.parts:
            self._land(undecided)
            held, not_held = self._condition(part, block)
            undecided, jumps = (held, not_held) if isinstance(condition, AllOf) else (not_held, held)
            decided += jumps
        return (undecided, decided) if isinstance(condition, AllOf) else (decided, undecided)

    def _check(self, check: Check, block: int) -> int:
        relation = check.relation
        if relation is Relation.GREATER and [term.figure for term in check.left] == [Figure.TIME_MARK]:
            relation = Relation.AT_LEAST  # As in the 2016 game.
        tiles = {Sense.BESIDE: 1, Sense.THROUGH: check.amount // 10 + 1}  # Both become an `along`.
        at = self._emit(
            Op.TEST,
            block,
            check,
            word=check.sense,
            thing=check.thing,
            direction=check.direction,
            subject=check.subject,
            amount=tiles.get(check.sense, check.amount),
            x=check.x,
            y=check.y,
            relation=relation,
            terms=len(check.left) + len(check.right),
        )
        self._terms(check.left, block, 1)
        self._terms(check.right, block, -1)  # The engine compares the difference with 0.
        return at

    def _terms(self, terms: Sum, block: int, sign: int) -> None:
        for term in terms:
            self._emit(
                Op.TERM,
                block,
                term,
                word=term.figure,
                amount=term.amount,
                subject=term.subject,
                thing=term.thing,
                mark=term.mark - 1,
                sign=-sign if term.subtracted else sign,
            )

    def _action(self, action: Action, this: ExpandedBlock) -> None:
        marks = {action.mark}
        if action.verb is Verb.RESET:
            terms = [term for check in checks_in(this.block.condition) for term in check.left + check.right]
            marks = {term.mark for term in terms if term.figure is Figure.TIME_MARK}
        at = self._emit(
            Op.ACT,
            this.number,
            action,
            word=action.verb,
            direction=action.direction,
            marks=sum(1 << mark - 1 for mark in marks),
            rank=action.rank,
            thing=action.thing,
            amount=action.amount,
            terms=len(action.value),
        )
        self._terms(action.value, this.number, 1)
        if action.where:
            held, not_held = self._condition(action.where, this.number)
            self._land(held)
            self._emit(Op.ACCEPT, this.number)
            self._land(not_held)
        if action.verb is Verb.STOP:
            self.stops.append((at, "next"))
        else:
            self._land([(at, "next")])

    def _emit(self, op: Op, block: int, node: Check | Term | Action | None = None, **fields: int) -> int:
        if node and node.name:
            fields["name"] = name_id(_NAME_KINDS[type(node), fields["word"]], node.name)
        fields["op"], fields["block"], fields["next"] = op, block, 1
        self.code.append(fields)
        self.program.nodes.append(node)
        return len(self.code) - 1

    def _land(self, jumps: _Jumps) -> None:
        """Point those jumps at the instruction that is emitted next. A jump is a distance."""
        for at, name in jumps:
            self.code[at][name] = len(self.code) - at
