"""Reads the scripts of a run that can be shown, and says what changed between two of them."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from waizards.errors import counted
from waizards.evolution.population import Population
from waizards.evolution.runner import RunProgress
from waizards.script.syntax.headers import loadout_names
from waizards.script.syntax.parser import parse
from waizards.script.syntax.printer import script_text
from waizards.script.syntax.tree import Script
from waizards.script.syntax.walking import all_blocks
from waizards.spellbook.book import NO_PASSIVE
from waizards.spellbook.describe import title
from waizards.storage.files import read_text


@dataclass(frozen=True)
class EvolvedScript:
    name: str
    script: Script
    text: str
    path: Path | None = None  # What a run starts from is not among its files.
    generation: int = 0


class Lineage:
    def __init__(self, progress: RunProgress) -> None:
        self.progress = progress
        # Each report brings another copy of the plan, and the engine packs each copy of a spellbook anew.
        self.plan = plan = progress.plan
        first = plan.starts[0].script if plan.starts else Population.first(plan).leaders[0]
        name = f"Usual {plan.unit}" if plan.unit else plan.starts[0].name if plan.starts else "Generation 0"
        self.origin = EvolvedScript(name, first, script_text(first))
        self._read = lru_cache(maxsize=64)(self._read_uncached)

    @property
    def champion_generations(self) -> list[int]:
        """List the generations that are known to have found a new champion."""
        return sorted({point.crowned for point in self.progress.history} | set(self.progress.champions))

    def champion(self, generation: int) -> EvolvedScript:
        """Return the champion as that generation left it."""
        if generation < 1:
            return self.origin
        path, text = self.progress.folder.of_generation(generation), self.progress.champions.get(generation)
        return self._read(f"Generation {generation}", path, text, generation)

    def style(self, basic: str) -> EvolvedScript:
        path, text = self.progress.folder.of_style(basic), self.progress.styles[basic]
        return self._read(f"Best with {title(basic)}", path, text, 0)

    def predecessor(self, generation: int) -> int:
        """Return the generation whose champion was replaced by this one's."""
        reigns = [0, 0, *(crowned for crowned in self.champion_generations if crowned <= generation)]
        return reigns[-2]

    def _read_uncached(self, name: str, path: Path, text: str | None, generation: int) -> EvolvedScript:
        text = text or read_text(path)
        return EvolvedScript(name, parse(text, str(path), self.plan.rules.spellbook), text, path, generation)


@lru_cache(maxsize=8)
def describe_changes(old: Script, new: Script) -> str:
    before, after = (Counter(replace(block, body=()) for _, block in all_blocks(each)) for each in (old, new))
    known = {NO_PASSIVE, *(name for each in old.wizards for name in loadout_names(each.loadout))}
    carried = dict.fromkeys(name for each in new.wizards for name in loadout_names(each.loadout))
    taken = [title(name) for name in carried if name not in known]
    came, went = (after - before).total(), (before - after).total()
    changed = min(came, went)
    learned, forgot = came - changed, went - changed
    phrases = [
        f"took up {' and '.join(taken) if len(taken) < 3 else 'a new loadout'}" if taken else "",
        f"learned {counted(learned, 'block')}" if learned else "",
        f"changed {counted(changed, 'block')}" if changed else "",
        f"dropped {counted(forgot, 'block')}" if forgot else "",
    ]
    return ", ".join(filter(None, phrases)) or ("the same script" if old == new else "rearranged")
