"""Makes children from scripts, by mutation and crossover on the syntax tree."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from random import Random

from waizards.evolution.block_mutations import block_of, edited, new_block, spliced
from waizards.script.syntax.forms import LINKS
from waizards.script.syntax.headers import HEADERS, choices, loadout_names, loadout_of
from waizards.script.syntax.tree import Block, Script, Sense
from waizards.spellbook.book import NO_PASSIVE, Spellbook

Blocks = tuple[Block, ...]

LONGEST_CHILD = 20  # Blocks, unless it descends from a longer script.
ANOTHER_CHANGE = 0.25


@dataclass(frozen=True)
class Breeder:
    rng: Random
    spellbook: Spellbook
    headers: Sequence[str]  # Those of the loadout that may change.
    most_blocks: int

    def child(self, parent: Script, mate: Script) -> Script:
        """One change or a few. Some draw on the mate."""
        child = parent
        while child == parent or self.rng.random() < ANOTHER_CHANGE:
            [change] = self.rng.choices(list(_CHANGES), list(_CHANGES.values()))
            child = change(self, child, mate)
        blocks = child.blocks
        while len(blocks) > self.most_blocks:
            blocks = spliced(blocks, self.rng.randrange(len(blocks)), 1)
        first, second = child.loadout.passives
        passives = first, NO_PASSIVE if first == second and self.headers else second
        return Script(replace(child.loadout, passives=passives), tidy(blocks))

    def children(self, members: Sequence[Script], mates: Sequence[Script], size: int) -> list[Script]:
        """Some are the best member less one block, so that the longer it grows the more it is whittled."""
        best = members[0]
        cuts = self.rng.sample(range(len(best.blocks)), min(len(best.blocks), size // 4))
        children = [Script(best.loadout, tidy(spliced(best.blocks, place, 1))) for place in cuts]
        while len(children) < size:
            children.append(self.child(pick_by_rank(self.rng, members), pick_by_rank(self.rng, mates)))
        return children

    def refit(self, script: Script, mate: Script) -> Script:
        if not self.headers:
            return script
        header = self.rng.choice(self.headers)
        names = dict(zip(HEADERS, loadout_names(script.loadout), strict=True))
        names[header] = self.rng.choice(choices(header, self.spellbook))
        return Script(loadout_of(list(names.values())), script.blocks)

    def borrow_loadout(self, script: Script, mate: Script) -> Script:
        pairs = zip(HEADERS, loadout_names(script.loadout), loadout_names(mate.loadout), strict=True)
        names = [
            self.rng.choice((own, theirs)) if header in self.headers else own for header, own, theirs in pairs
        ]
        return Script(loadout_of(names), script.blocks)

    def blend(self, script: Script, mate: Script) -> Script:
        """Lines the two up, and where they differ follows either. So gains that kin made apart are joined."""
        blocks: Blocks = ()
        for _, start, end, first, last in SequenceMatcher(None, script.blocks, mate.blocks).get_opcodes():
            own, theirs = script.blocks[start:end], mate.blocks[first:last]
            blocks += self.rng.choice((own, theirs))
        return Script(script.loadout, blocks)

    def borrow_check(self, script: Script, mate: Script) -> Script:
        if not script.blocks or not mate.blocks:
            return script
        place, check = self._place(script.blocks), self.rng.choice(self.rng.choice(mate.blocks).checks)
        block = block_of((*script.blocks[place].checks, check), script.blocks[place].action)
        return Script(script.loadout, spliced(script.blocks, place, 1, block))

    def borrow_mind(self, script: Script, mate: Script) -> Script:
        return Script(script.loadout, mate.blocks)

    def graft(self, script: Script, mate: Script) -> Script:
        start = self._gap(mate.blocks)
        return self._inserted(script, *mate.blocks[start : start + self.rng.randint(1, 3)])

    def splice(self, script: Script, mate: Script) -> Script:
        head, tail = script.blocks[: self._gap(script.blocks)], mate.blocks[self._gap(mate.blocks) :]
        return Script(script.loadout, head + tail)

    def add_block(self, script: Script, mate: Script) -> Script:
        return self._inserted(script, new_block(self.rng))

    def drop_block(self, script: Script, mate: Script) -> Script:
        return Script(script.loadout, spliced(script.blocks, self._place(script.blocks), 1))

    def move_block(self, script: Script, mate: Script) -> Script:
        place = self._place(script.blocks)
        rest = Script(script.loadout, spliced(script.blocks, place, 1))
        return self._inserted(rest, *script.blocks[place : place + 1])

    def echo_block(self, script: Script, mate: Script) -> Script:
        """A changed copy."""
        place = self._place(script.blocks)
        return self._inserted(script, *self._edited(script.blocks, place))

    def edit_block(self, script: Script, mate: Script) -> Script:
        place = self._place(script.blocks)
        return Script(script.loadout, spliced(script.blocks, place, 1, *self._edited(script.blocks, place)))

    def _edited(self, blocks: Blocks, place: int) -> list[Block]:
        return [edited(self.rng, block) for block in blocks[place : place + 1]]

    def _inserted(self, script: Script, *blocks: Block) -> Script:
        return Script(script.loadout, spliced(script.blocks, self._gap(script.blocks), 0, *blocks))

    def _gap(self, blocks: Blocks) -> int:
        return self.rng.randint(0, len(blocks))

    def _place(self, blocks: Blocks) -> int:
        return self.rng.randrange(len(blocks) or 1)


def pick_by_rank(rng: Random, ranked: Sequence[Script]) -> Script:
    """Any, but more often one near the top."""
    return ranked[min(rng.randrange(len(ranked)), rng.randrange(len(ranked)))]


def tidy(blocks: Blocks) -> Blocks:
    """The same in effect, but not opening with `else` or `also`."""
    while blocks and blocks[0].checks[0].sense in LINKS:
        first = blocks[0]
        opened = block_of(first.checks[1:], first.action)
        blocks = (opened, *blocks[1:]) if first.checks[0].sense is Sense.ELSE else blocks[1:]
    return blocks


_CHANGES: dict[Callable[[Breeder, Script, Script], Script], float] = {
    Breeder.edit_block: 28,
    Breeder.add_block: 36,
    Breeder.echo_block: 6,
    Breeder.drop_block: 4,
    Breeder.move_block: 5,
    Breeder.refit: 14,
    Breeder.blend: 8,
    Breeder.borrow_check: 3,
    Breeder.graft: 8,
    Breeder.splice: 1,
    Breeder.borrow_mind: 1,
    Breeder.borrow_loadout: 4,
}
