"""A syntax tree as tidy text, which parses back to the same tree."""

from collections.abc import Sequence

from waizards.script.syntax.forms import LINKS, SENSES, VERBS, Form
from waizards.script.syntax.headers import HEADERS, loadout_names
from waizards.script.syntax.tree import Action, Block, Check, Loadout, Script
from waizards.storage.files import split_lines


def script_text(script: Script, comment: str = "") -> str:
    heading = "".join(f"# {line}".rstrip() + "\n" for line in split_lines(comment)) if comment else ""
    return heading + "\n\n".join([loadout_text(script.loadout), *map(block_text, script.blocks)]) + "\n"


def source_text(script: Script) -> str:
    """As its author wrote it, comments and all, unless its blocks have been changed since."""
    return script.origin[0] if script.origin and script.origin[1] is script.blocks else script_text(script)


def loadout_text(loadout: Loadout) -> str:
    return "\n".join(
        f"{header}: {name}" for header, name in zip(HEADERS, loadout_names(loadout), strict=True)
    )


def block_text(block: Block) -> str:
    return f"{condition_text(block.checks)}\n{action_text(block.action)}"


def condition_text(checks: Sequence[Check]) -> str:
    return ("" if checks[0].sense in LINKS else "if ") + " and ".join(map(check_text, checks))


def check_text(check: Check) -> str:
    return ("! " if check.negated else "") + _worded(SENSES[check.sense], check)


def action_text(action: Action) -> str:
    return ("Reset and " if action.reset else "") + _worded(VERBS[action.verb], action)


def _worded(form: Form, node: Check | Action) -> str:
    return " ".join(
        part if isinstance(part, str) else part.words[getattr(node, part.field)] for part in form.parts
    )
