"""Whether a script passes a trial."""

from collections import Counter
from dataclasses import dataclass, replace

from waizards.errors import counted
from waizards.script.syntax.parser import parse
from waizards.script.syntax.scanner import tokenize
from waizards.script.syntax.tree import Script
from waizards.spellbook.book import bundled_spellbook
from waizards.storage.files import split_lines
from waizards.trials.attempts import Attempt, AttemptEnding, attempt
from waizards.trials.setup import read_script
from waizards.trials.trial import MATCHES, Trial


@dataclass(frozen=True)
class Grade:
    blocks: int
    breach: str  # The trial's rule that the script breaks, if any. Its matches are played all the same.
    attempts: tuple[Attempt, ...]
    stars: int

    @property
    def passed(self) -> bool:
        return self.stars > 0

    @property
    def met(self) -> int:
        return sum(played.met for played in self.attempts)

    @property
    def failures(self) -> list[tuple[AttemptEnding, int]]:
        """How the other matches ended, the commonest first."""
        return Counter(played.ending for played in self.attempts if not played.met).most_common()


def grade(trial: Trial, text: str) -> Grade:
    script = dressed(trial, parse(text, spellbook=bundled_spellbook()))
    attempts = tuple(attempt(trial, script, number) for number in range(MATCHES))
    graded = Grade(len(script.blocks), breach(trial, script, text), attempts, stars=0)
    if graded.breach or graded.met < trial.needed:
        return graded
    return replace(graded, stars=trial.stars(graded.blocks))


def dressed(trial: Trial, script: Script) -> Script:
    """With the loadout that it has in this trial."""
    return script if trial.own_loadout else replace(script, loadout=starter_of(trial).loadout)


def starter_of(trial: Trial) -> Script:
    return read_script(trial.starter, trial.name)


def terms(trial: Trial) -> list[str]:
    """What a script is held to, in words."""
    carved = [f"The first {trial.carved} must stay."] if trial.carved else []
    sealed = [f"Without {', '.join(trial.sealed)}."] if trial.sealed else []
    limits = f"In {trial.needed} of {MATCHES} matches, with at most {counted(trial.room, 'block')}."
    return [limits, *carved, *sealed]


def breach(trial: Trial, script: Script, text: str) -> str:
    sealed = {word.lower(): word for word in trial.sealed}
    for word in tokenize(split_lines(text)):
        if word.lower() in sealed:
            return f"{sealed[word.lower()]}, on line {word.line}, may not be used in this trial."
    if script.blocks[: trial.carved] != starter_of(trial).blocks[: trial.carved]:
        return f"The first {counted(trial.carved, 'block')} must stay as they were."
    if len(script.blocks) > trial.room:
        return f"This trial has room for {counted(trial.room, 'block')}, not {len(script.blocks)}."
    return ""
