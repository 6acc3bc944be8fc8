"""Puts a wizard's decision into words."""

from math import ceil

from waizards.script.syntax.printer import check_text
from waizards.script.syntax.tree import Sense, Verb
from waizards.sim.decision_trace import DecisionTrace, choice_text
from waizards.sim.frames import TICKS_PER_SECOND, ActionFailure

LONGEST_VECTOR = 8
_LINKS = {Sense.ELSE: "the block above fired", Sense.ALSO: "the block above did not"}


def block_title(decision: DecisionTrace, block: int) -> str:
    """Name a block by its line, or by its number in an evolved script, which has no lines."""
    line = decision.blocks[block].line
    return f"Line {line}" if line else f"Block {block + 1}"


def failure_text(decision: DecisionTrace, block: int) -> str:
    """Say why a block that fired came to nothing, or return ""."""
    snag, amount = decision.failure(block)
    ultimate = decision.blocks[block].action.verb in (Verb.ULTIMATE, Verb.CHANGE_ULTIMATE)
    spell = "Ultimate" if ultimate else "Basic"
    return {
        ActionFailure.NONE: "",
        ActionFailure.MANA: f"{spell}: {amount} mana short",
        ActionFailure.COOLDOWN: f"{spell}: ready in {ceil(amount * 10 / TICKS_PER_SECOND) / 10:g} s",
        ActionFailure.NOTHING_TO_CANCEL: "Nothing to cancel",
    }[snag]


def block_summary(decision: DecisionTrace, block: int) -> str:
    """Describe all that a block did, and what became of it."""
    if not decision.fired[block]:
        check = decision.blocks[block].checks[decision.checks_run(block) - 1]
        return f"Did not fire: {_LINKS.get(check.sense) or f'“{check_text(check)}” was false'}."
    if snag := failure_text(decision, block):
        outcome = f"Fired in vain. {snag}."
    elif block == decision.decider:
        outcome = "Fired, and its action was carried out."
    elif not decision.planned(block):
        outcome = "Fired."
    elif decision.decider is not None and decision.decider > block:
        outcome = f"Fired, but {block_title(decision, decision.decider).lower()} had the last word."
    else:
        outcome = "Fired, but its action was cancelled further down."
    vector = list(map(choice_text, decision.vector(block)))
    shown = ["…"] * (len(vector) > LONGEST_VECTOR) + vector[-LONGEST_VECTOR:]
    return f"{outcome}\nAction vector: {', '.join(shown) or 'empty'}."
