"""Decides whether a script passes a trial, and with how many stars."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from waizards.errors import counted, quoted
from waizards.script.syntax.parser import parse
from waizards.script.syntax.scanner import tokenize
from waizards.script.syntax.tree import Script
from waizards.script.syntax.walking import block_count
from waizards.spellbook.book import bundled_spellbook
from waizards.storage.files import split_lines
from waizards.trials.attempts import Attempt, AttemptEnding, play_attempts
from waizards.trials.setup import read_script
from waizards.trials.trial import MATCHES, Trial


@dataclass(frozen=True)
class Grade:
    blocks: int
    broken_rule: str  # The trial's rule that the script breaks, if any. Its matches are played all the same.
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
        """Count the endings of the failed matches, the commonest first."""
        return Counter(played.ending for played in self.attempts if not played.met).most_common()


def grade(trial: Trial, text: str) -> Grade:
    *_, graded = grade_in_steps(trial, text)
    assert isinstance(graded, Grade)
    return graded


def grade_in_steps(trial: Trial, text: str) -> Iterator[int | Grade]:
    """Yield the grade. Where that is slow, first yield how many matches have been played, after each."""
    script = with_trial_loadout(trial, parse(text, spellbook=bundled_spellbook()))
    attempts = () if trial.looks_ahead else play_attempts(trial, script)
    while len(attempts) < MATCHES:
        yield len(attempts)
        attempts += play_attempts(trial, script, [len(attempts)])
    graded = Grade(block_count(script), broken_rule(trial, script, text), attempts, stars=0)
    has_passed = not graded.broken_rule and graded.met >= trial.needed
    yield replace(graded, stars=trial.stars(graded.blocks, graded.met)) if has_passed else graded


def with_trial_loadout(trial: Trial, script: Script) -> Script:
    """Return the script with the loadout that it has in this trial."""
    return script if trial.own_loadout else script.with_loadout(starter_of(trial).loadout)


def starter_of(trial: Trial) -> Script:
    return read_script(trial.starter, trial.name)


def rule_sentences(trial: Trial) -> list[str]:
    """Return the trial's rules as sentences."""
    locked = [f"Keep the first {counted(trial.locked_blocks, 'block')}."] if trial.locked_blocks else []
    banned = [f"Not allowed: {', '.join(map(quoted, trial.banned_words))}."] if trial.banned_words else []
    return [trial.limits_text, *locked, *banned]


def broken_rule(trial: Trial, script: Script, text: str) -> str:
    """Return a sentence on the first rule that the script breaks, or an empty string."""
    banned = {token.word: token.text for token in tokenize(trial.banned_words)}
    for token in tokenize(split_lines(text)):
        if token.word in banned:
            return f"{banned[token.word]}, on line {token.line}, may not be used in this trial."
    if not keeps_locked_blocks(trial, script):
        return f"Keep the first {counted(trial.locked_blocks, 'block')} unchanged."
    if (blocks := block_count(script)) > trial.max_blocks:
        return f"This trial has room for {counted(trial.max_blocks, 'block')}, not {blocks}."
    return ""


def keeps_locked_blocks(trial: Trial, script: Script) -> bool:
    """Return whether the script, or each member of a team, starts with the blocks that must stay."""
    locked = starter_of(trial).blocks[: trial.locked_blocks]
    return all(wizard.blocks[: len(locked)] == locked for wizard in script.wizards)
