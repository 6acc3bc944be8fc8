"""Prints a syntax tree as tidy text, which parses back to the same tree."""

from collections.abc import Sequence
from textwrap import indent

from waizards.script.syntax.forms import DECLARATIONS, Part, SumSlot, WordSlot, form_of
from waizards.script.syntax.headers import HEADERS, loadout_names
from waizards.script.syntax.tree import (
    Action,
    AllOf,
    AnyOf,
    Block,
    Check,
    Condition,
    Link,
    Loadout,
    Not,
    Routine,
    Script,
    Source,
    Sum,
    Term,
)
from waizards.storage.files import split_lines

INDENT = "  "


def script_text(script: Script, comment: str = "") -> str:
    heading = "".join(f"# {line}".rstrip() + "\n" for line in split_lines(comment)) if comment else ""
    sections = [
        _section_text(script),
        *(f"Wizard: {each.name}\n{_section_text(each)}" for each in script.members),
    ]
    return heading + "\n\n".join(filter(None, sections)) + "\n"


def source_text(script: Script) -> str:
    """Return the text as its author wrote it, if it has one. For a team's member, that is the whole file."""
    return source_of(script).text


def source_of(script: Script) -> Source:
    """Return where to read the script from again. One that was bred or changed is printed afresh."""
    if script.source:
        return script.source
    return Source(script_text(Script(members=(script,))), 0) if script.name else Source(script_text(script))


def loadout_text(loadout: Loadout) -> str:
    return "\n".join(
        f"{header}: {name}" for header, name in zip(HEADERS, loadout_names(loadout), strict=True)
    )


def routine_text(routine: Routine) -> str:
    return _enclosed(f"routine {routine.name}", routine.blocks)


def block_text(block: Block) -> str:
    if not block.actions:
        return _enclosed(opening_text(block), block.body)
    return f"{opening_text(block)}\n{actions_text(block.actions)}"


def opening_text(block: Block) -> str:
    """Return a block's first line: its link and its condition."""
    link = block.link.name.lower()
    if block.condition is None:
        return link
    if not block.actions:
        link = "else when" if block.link is Link.ELIF else "when"
    if block.link in (Link.ELSE, Link.ALSO):
        return f"{link} and {_bracketed(block.condition, AnyOf)}"
    return f"{link} {condition_text(block.condition)}"


def condition_text(condition: Condition) -> str:
    match condition:
        case AnyOf(parts):
            return " or ".join(_bracketed(part, AnyOf) for part in parts)
        case AllOf(parts):
            return " and ".join(_bracketed(part, AnyOf, AllOf) for part in parts)
        case Not(inner):
            return f"not {_bracketed(inner, AnyOf, AllOf)}"
        case _:
            return node_text(condition)


def actions_text(actions: Sequence[Action]) -> str:
    return " and ".join(map(node_text, actions))


def node_text(node: Check | Term | Action) -> str:
    """Return the words of a test, an action, or a figure without its sign."""
    text = " ".join(filter(None, (_part_text(part, node) for part in form_of(node).parts)))
    return f"{text} where ({condition_text(node.where)})" if isinstance(node, Action) and node.where else text


def _part_text(part: Part, node: Check | Term | Action) -> str:
    if isinstance(part, str):
        return part
    value = getattr(node, part.field)
    if isinstance(part, WordSlot):
        return part.words[value]
    return _sum_text(value) if isinstance(part, SumSlot) else str(value)


def _sum_text(terms: Sum) -> str:
    first, *rest = terms
    later = (f" {'-' if term.subtracted else '+'} {node_text(term)}" for term in rest)
    return "-" * first.subtracted + node_text(first) + "".join(later)


def _bracketed(condition: Condition, *kinds: type) -> str:
    text = condition_text(condition)
    return f"({text})" if isinstance(condition, kinds) else text


def _enclosed(opening: str, blocks: Sequence[Block]) -> str:
    body = indent("\n\n".join(map(block_text, blocks)), INDENT)
    return "\n".join(filter(None, [opening, body, "end"]))


def _section_text(script: Script) -> str:
    # Each member of a team has its whole loadout printed, so the team needs none of its own.
    headers = [] if script.members and script.loadout == Loadout() else [loadout_text(script.loadout)]
    for header in DECLARATIONS:
        if names := getattr(script, header.lower()):
            headers.append(f"{header}: {', '.join(names)}")
    parts = ["\n".join(headers), *map(routine_text, script.routines), *map(block_text, script.blocks)]
    return "\n\n".join(filter(None, parts))
