"""Draws single changes to a wizard's blocks and loadout, in such a form that several can be made at once."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from waizards.evolution.block_mutations import edited, new_block, refined
from waizards.evolution.enemy_tests import only_against, split_enemies
from waizards.evolution.habits import casts_ultimate, habits, nearest_habit, ultimate_habit, usual_place
from waizards.evolution.random_nodes import NodeMaker
from waizards.evolution.tidying import ScriptSize, stands_alone
from waizards.evolution.variation import Breeder, parts_of
from waizards.script.syntax.headers import HEADERS, choices, loadout_names, loadout_of
from waizards.script.syntax.tree import Block, Script

ADDITIONS, REWRITES, MOVES = 10, 8, 1.2  # How often each kind of change is drawn.
ANYWHERE = 0.3  # The share of new blocks that do not go to their usual place.
ULTIMATE_BLOCKS = 2  # That are tried with each other ultimate.


@dataclass(frozen=True, slots=True)
class Change:
    """A change cuts a block, adds one or does both, and may give a header another name."""

    cut: int | None = None  # The number of an old block.
    block: Block | None = None
    place: float = 0  # Of the new block: at 1.5 it stands between old blocks 1 and 2.
    header: str = ""
    name: str = ""
    against: str = ""  # The only enemy basic that it holds for. With none, it holds for all.

    @property
    def subject(self) -> object:
        """Return what it is about. Two changes with one subject cannot both be made."""
        return self.against, self.header or (self.block if self.cut is None else self.cut)


def changed(wizard: Script, changes: Collection[Change], basics: Collection[str]) -> Script:
    """Return the wizard with all those changes. Another ultimate loses the blocks that cast the old one."""
    names = dict(zip(HEADERS, loadout_names(wizard.loadout), strict=True))
    kept, added = dict(enumerate(wizard.blocks)), []
    for change in changes:
        if change.name and change.name not in names.values():
            names[change.header] = change.name
        if change.cut is not None and (old := kept.pop(change.cut, None)) and change.against:
            block, enemies = split_enemies(old, basics)
            if others := [name for name in enemies if name != change.against]:
                kept[change.cut] = only_against(block, others, basics)
        if new := change.block:
            added.append(
                (change.place, only_against(new, [change.against], basics) if change.against else new)
            )
    if names["Ultimate"] != wizard.loadout.ultimate:
        kept = {number: block for number, block in kept.items() if not casts_ultimate(block)}
    blocks = tuple(block for _, block in sorted([*kept.items(), *added], key=lambda pair: pair[0]))
    return replace(wizard, loadout=loadout_of(list(names.values())), blocks=blocks)


def draw_changes(
    breeder: Breeder, parent: Script, member: int, mates: Sequence[Script], count: int, against: str = ""
) -> list[Change]:
    """Draw about so many changes to one member, for one enemy basic or all. Each old block has its cut."""
    rng, basics, wizard = breeder.rng, breeder.spellbook.basics, parts_of(parent)[member]
    maker, all_habits = NodeMaker(rng, modes=breeder.modes), habits(breeder.modes)
    split = [split_enemies(block, basics) for block in wizard.blocks]
    old_habits = [nearest_habit(block, breeder.modes)[0] for block, _ in split]
    # An exception matters in too few matches against all rivals to be judged by them.
    in_use = [
        (number, block)
        for number, (block, enemies) in enumerate(split)
        if (against in enemies if against else len(enemies) == len(basics))
    ]
    theirs = (block for mate in mates for each in mate.wizards for block in each.blocks)
    borrowed = [split_enemies(block, basics)[0] for block in theirs if stands_alone(block)]
    is_full = ScriptSize.of(parent.wizards[member]).blocks >= breeder.size_cap.blocks

    def anywhere() -> float:
        return rng.uniform(-1, len(wizard.blocks))

    def addition() -> Change:
        habit = rng.choice(rng.choice(all_habits))
        forms = habit, habit, refined(maker, habit), new_block(maker), rng.choice(borrowed or [habit])
        block, cut = rng.choice(forms), rng.choice(in_use)[0] if is_full and in_use else None
        usual = usual_place(nearest_habit(block, breeder.modes)[0], old_habits) - rng.random()
        return Change(cut, block, anywhere() if rng.random() < ANYWHERE else usual)

    def rewrite() -> Change:
        number, old = rng.choice(in_use)
        same_habit = rng.choice(all_habits[old_habits[number]])
        new = rng.choice([refined(maker, old), refined(maker, old), edited(maker, old), same_habit])
        return Change(number) if new == old else Change(number, new, number)

    def move() -> Change:
        return Change(*rng.choice(in_use), anywhere())

    drawn = [Change(number) for number, _ in in_use]
    drawn += () if against else _loadout_changes(breeder, wizard)
    kinds = rng.choices(
        (addition, rewrite, move), (ADDITIONS, REWRITES, MOVES), k=max(count - len(drawn), count // 2)
    )
    drawn += (kind() if in_use else addition() for kind in kinds)
    return [replace(change, against=against) for change in dict.fromkeys(drawn)]


def _loadout_changes(breeder: Breeder, wizard: Script) -> Iterator[Change]:
    """Yield every other passive, and every other ultimate with a block to cast it. The basic stays."""
    own = loadout_names(wizard.loadout)
    for header in breeder.headers:
        others = [name for name in choices(header, breeder.spellbook) if name not in own]
        if header == "Ultimate":
            for name in others:
                for block in breeder.rng.sample(ultimate_habit(), ULTIMATE_BLOCKS):
                    yield Change(None, block, len(wizard.blocks), header, name)
        elif header != "Basic":
            yield from (Change(header=header, name=name) for name in others)
