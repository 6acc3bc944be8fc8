"""Finds what is legal in a script but surely not meant, and says what to write instead."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from waizards.errors import Message, quoted
from waizards.script.syntax.forms import DECLARATIONS, DIRECTION, form_of
from waizards.script.syntax.headers import loadout_names
from waizards.script.syntax.printer import node_text
from waizards.script.syntax.scanner import Token, tokenize
from waizards.script.syntax.tree import (
    ALWAYS,
    CANCELS,
    CASTS,
    CHANGES,
    PICKS,
    Action,
    AllOf,
    Block,
    Check,
    Condition,
    Direction,
    Figure,
    Link,
    Not,
    ObjectKind,
    Relation,
    Script,
    Sense,
    Span,
    Subject,
    Verb,
)
from waizards.script.syntax.walking import ExpandedBlock, all_blocks, checks_in, checks_of, expand, terms_of
from waizards.script.tooling.condition_logic import HIGHEST, bounds_of, exclude, implies
from waizards.spellbook.book import NO_PASSIVE
from waizards.storage.files import split_lines

Finding = tuple[Span, str]

_ALWAYS_PLANNED = (Verb.MOVE, Verb.NOTHING, Verb.MEDITATE)
_PLANNED_IF_READY = (*CASTS, Verb.PARRY)
_PLANS = (*_ALWAYS_PLANNED, *_PLANNED_IF_READY)
_ONLY_OF_OTHERS = (Sense.WALKING, Sense.APPROACHING, Sense.FACING_ME, Sense.PARRYING, Sense.MEDITATING)
NEVER_ON_OWN_TILE = (
    ObjectKind.WALL,
    ObjectKind.EMPTY,
    ObjectKind.WAIZARD,
    ObjectKind.ENEMY,
    ObjectKind.ALLY,
)
_NEVER_ON_THE_WAY = (ObjectKind.WALL, ObjectKind.EMPTY, ObjectKind.ENEMY)


def warnings_for(script: Script, source: str = "script") -> list[Message]:
    """Return the warnings, in reading order, for a script that was parsed from text."""
    assert script.source
    lines = split_lines(script.source.text)
    found = [*_unused_names(script, lines), *_doubled_passives(script, lines)]
    cancels = any(_has(block, *CANCELS) for _, block in all_blocks(script))  # That can bring a plan back.
    for part in (script, *script.members):
        for blocks in (part.blocks, *(routine.blocks for routine in part.routines)):
            found += _in_blocks(blocks, None, cancels)
    for wizard in script.wizards:
        expanded = expand(wizard)
        found += [*_overridden(expanded), *_never_set(wizard, script)]
        if not expanded:
            spans = (token.span for token in tokenize(lines))
            first = wizard.span if wizard.name else next(spans, Span(1, 1, 0))
            who = quoted(wizard.name) if wizard.name else "this script"
            found.append(
                (first, f"{who} has no blocks, so it stands still; add one, such as 'if True Move Toward'")
            )
    return [Message.at(source, lines, *span, text) for span, text in sorted(set(found))]


def _in_blocks(blocks: Sequence[Block], parent: Block | None, cancels: bool) -> Iterator[Finding]:
    """Yield what can be seen in one run of sibling blocks, and in those inside them."""
    if blocks and (link := blocks[0].link) is not Link.IF:
        outcome = "never holds" if link is Link.ALSO else "always holds"
        yield blocks[0].span, f"{link.name.lower()!r} has no block above it, so it {outcome}; write 'if'"
    yield from _broken_chains(blocks)
    for block in blocks:
        if (
            parent
            and block.link is not Link.IF
            and block.span.column <= parent.span.column < blocks[0].span.column
        ):
            yield (
                block.span,
                f"this is inside the 'when' of line {parent.line}; to follow it, put 'end' first",
            )
        yield from _in_block(block)
        yield from _in_blocks(block.body, block, cancels)
    for above, block in pairwise(blocks):
        if block.link is Link.ALSO and block.condition is None:
            yield from _overridden_cast(above.actions, block.actions)
        yield from _never_reached(above, block)
        yield from _nested_by_indenting(above, block)
        if not cancels:
            yield from _wider_test_wins(above, block)


def _never_reached(above: Block, block: Block) -> Iterator[Finding]:
    is_chained = above.link is Link.IF and block.link in (Link.ELIF, Link.ELSE)
    if is_chained and implies(block.condition, above.condition):
        advice = "put the narrower test first, and end the chain with 'else'"
        yield block.span, f"this never fires, because line {above.line} fires in its place; {advice}"
    elif _is_unconditional(above) and _has(above, Verb.STOP):
        yield block.span, f"this is never reached, because line {above.line} always stops; put it above that"


def _wider_test_wins(above: Block, block: Block) -> Iterator[Finding]:
    """Yield a block that replaces every plan of the one above, as `Health < 60` after `Health < 30` does."""
    if above.link is not Link.IF or block.link is not Link.IF or _reads_plans(block):
        return
    only_plans = above.actions and all(action.verb in _PLANS for action in above.actions)
    is_wider = implies(above.condition, block.condition) and not implies(block.condition, above.condition)
    if only_plans and is_wider and _has(block, *_ALWAYS_PLANNED) and not _is_unconditional(block):
        advice = "write 'elif' here, or swap the two"
        yield block.span, f"this holds whenever line {above.line} does, and the last plan wins; {advice}"


def _nested_by_indenting(above: Block, block: Block) -> Iterator[Finding]:
    action = above.actions[0].span if above.actions else above.span
    is_aligned = above.span.column < action.column == block.span.column
    if block.link is Link.IF and above.line < action.line < block.line and is_aligned:
        advice = "change that 'if' to 'when', write 'if True' before its action, and close it with 'end'"
        yield block.span, f"indenting does not put this inside line {above.line}; {advice}"


def _broken_chains(blocks: Sequence[Block]) -> Iterator[Finding]:
    has_elif = False
    for above, block in pairwise(blocks):
        has_elif = above.link is not Link.IF and (has_elif or above.link is Link.ELIF)
        if above.link is not Link.ELSE or block.link not in (Link.ELSE, Link.ELIF):
            continue
        if above.condition is None:
            advice = "for a chain, write 'elif' and a condition there"
            outcome = (
                "never fires" if has_elif or block.link is Link.ELIF else "fires whenever that one does not"
            )
            yield (
                block.span,
                f"this follows the 'else' of line {above.line}, so it {outcome}; {advice}",
            )
        elif block.link is Link.ELSE and not has_elif:
            advice = f"for a chain, write 'elif' in place of 'else and' on line {above.line}"
            yield (
                block.span,
                f"'else' looks back just one block, so this also fires when an earlier one does; {advice}",
            )


def _in_block(block: Block) -> Iterator[Finding]:
    if not block.actions and not block.body:
        yield block.span, "this 'when' has no blocks; put them between it and its 'end'"
    is_timed = any(term.figure is Figure.TIME_MARK for term in terms_of(replace(block, actions=())))
    for index, action in enumerate(block.actions):
        if action.verb is Verb.RESET and not is_timed:
            yield action.span, "'Reset and' resets nothing: the condition tests no TimeMark; write 'SetMark1'"
        if action.verb is Verb.STOP and block.actions[index + 1 :]:
            yield action.span, "nothing after 'Stop' is done; put it last"
        yield from _overridden_cast([action], block.actions[index + 1 : index + 2])
        yield from _contradictions(action.where)
        if action.where and not any(map(_can_depend_on_target, checks_in(action.where))):
            advice = "write 'Target' before a test to ask about each, as in 'Target Health < 50'"
            yield action.span, f"this 'where' is the same for every candidate; {advice}"
    yield from _contradictions(block.condition)
    for check in checks_of(block):
        if check.sense is Sense.THROUGH and 1 <= check.amount <= 9:
            better = node_text(replace(check, sense=Sense.ALONG))
            yield check.span, f"'through' counts in tens, so this looks just one tile; write {better!r}"
        if check.direction is Direction.BEHIND and check.thing in _NEVER_ON_THE_WAY:
            yield check.span, "'Behind' is the way to the target's back; for your own, write 'Backward'"
        if _is_past_full(check):
            yield check.span, "this test always holds: health and mana are in percent, from 0 to 100"
        if reason := _why_never(check):
            yield check.span, f"this test never holds: {reason}"
    for term in terms_of(block):
        if term.figure is Figure.DISTANCE and term.subject is Subject.SELF:
            yield term.span, "your own 'Distance' is always 0; write 'Target Distance'"


def _overridden_cast(earlier: Sequence[Action], later: Sequence[Action]) -> Iterator[Finding]:
    cast = next((action for action in earlier if action.verb in _PLANNED_IF_READY), None)
    move = next((action for action in later if action.verb in _ALWAYS_PLANNED), None)
    if cast and move and all(action.verb not in (Verb.STOP, *CANCELS) for action in [*earlier, *later]):
        better = f"{node_text(move)} and {node_text(cast)}"
        lost = "parry" if cast.verb is Verb.PARRY else "cast"
        advice = f"write {better!r} as one block, in which the {lost} wins whenever it is ready"
        yield move.span, f"a wizard does one thing at a time, so this always replaces the {lost}; {advice}"


def _overridden(expanded: Sequence[ExpandedBlock]) -> Iterator[Finding]:
    """Yield each block that always fires and plans a move, and so wipes out plans made above it."""
    last_cancel = max((each.number for each in expanded if _has(each.block, *CANCELS)), default=-1)
    planners: list[ExpandedBlock] = []
    for this in expanded:
        block = this.block
        if _has(block, Verb.STOP) or _reads_plans(block):
            planners = []
        elif _is_unconditional(block) and _has(block, *_ALWAYS_PLANNED) and this.number > last_cancel:
            scope = this.parent
            while scope and _is_unconditional(scope.block):
                scope = scope.parent
            lost = [each for each in planners if scope is None or each.number > scope.number]
            planners = planners[: len(planners) - len(lost)]
            if lines := sorted({each.block.line for each in lost}):
                shown = ", ".join(map(str, lines[:4])) + ", ..." * (len(lines) > 4)
                which = f"line {shown} never decides" if len(lines) == 1 else f"lines {shown} never decide"
                advice = "put the blocks in the opposite order: habits first, emergencies last"
                yield block.span, f"the last plan wins and this block always makes one, so {which}; {advice}"
        if _has(block, *_PLANS) and not _has(block, Verb.STOP):
            planners.append(this)


def _has(block: Block, *verbs: Verb) -> bool:
    return any(action.verb in verbs for action in block.actions)


def _is_unconditional(block: Block) -> bool:
    return block.link is Link.IF and block.condition == ALWAYS


def _reads_plans(block: Block) -> bool:
    """Return whether what the block does can depend on what was planned above it."""
    nodes: list[Check | Action] = [*checks_of(block), *block.actions]
    return (
        _has(block, *CHANGES)
        or any(check.sense in (Sense.ATTACKING, Sense.MOVING) for check in checks_of(block))
        or any(DIRECTION in form_of(node).slots and node.direction is Direction.CURRENT for node in nodes)
    )


def _can_depend_on_target(check: Check) -> bool:
    terms = check.left + check.right
    return (
        Subject.TARGET in (check.subject, *(term.subject for term in terms))
        or DIRECTION in form_of(check).slots
        or any(term.figure is Figure.RANDOM for term in terms)
    )


def _is_past_full(check: Check) -> bool:
    """Return whether a test asks if a percentage is under a number above 100."""
    figures = [term.figure for term in check.left + check.right if not term.subtracted]
    return (
        figures in ([Figure.HEALTH, Figure.NUMBER], [Figure.MANA, Figure.NUMBER])
        and len(check.left) == len(check.right) == 1
        and check.relation in (Relation.LESS, Relation.AT_MOST)
        and check.right[0].amount > 100
    )


def _why_never(check: Check) -> str:
    """Return why a test can never hold, with the remedy, or ""."""
    if check.sense in _ONLY_OF_OTHERS and check.subject is Subject.SELF:
        return f"it is about you, and you decide only between actions; write 'Target {node_text(check)}'"
    own_tile = check.sense is Sense.HERE or (check.sense is Sense.AT and check.x == check.y == 0)
    own_tile |= check.sense is Sense.WITHIN and check.amount == 0
    if own_tile and check.thing in NEVER_ON_OWN_TILE:
        return f"that is your own tile; for those next to it, write '{check.thing.name} within 1'"
    if check.sense is Sense.ALONG and check.amount == 0:
        return "it looks at no tiles; the next tile is 'within 1'"
    if (bounds := bounds_of(check)) and bounds[1] > bounds[2]:
        term = bounds[0]
        unit = " percent" if term.figure in (Figure.HEALTH, Figure.MANA) else ""
        extent = f"from 0 to {HIGHEST[term.figure]}{unit}" if term.figure in HIGHEST else "never below 0"
        return f"{node_text(term)!r} is {extent}; compare it with a number in that range"
    return ""


def _contradictions(condition: Condition | None) -> Iterator[Finding]:
    if condition is None or isinstance(condition, Check):
        return
    parts = (condition.inner,) if isinstance(condition, Not) else condition.parts
    for index, part in enumerate(parts):
        yield from _contradictions(part)
        if isinstance(condition, AllOf) and any(exclude(other, part) for other in parts[:index]):
            advice = "if either is enough, write 'or' in place of 'and'"
            yield checks_in(part)[0].span, f"this never holds together with a test before it; {advice}"


def _never_set(wizard: Script, team: Script) -> Iterator[Finding]:
    """Yield each test in a wizard's own blocks of something that nothing in its script ever brings about."""
    actions = [action for _, block in all_blocks(wizard) for action in block.actions]
    states = {*wizard.states[:1], *(action.name for action in actions if action.verb is Verb.BECOME)}
    stored = {action.name for action in actions if action.verb is Verb.SET}
    picks = any(action.verb in PICKS for action in actions)
    # A routine that all members have may well test what only some of them do.
    common = {routine.name for routine in team.routines} if team.members else set()
    for block in (block for path, block in all_blocks(wizard) if path.routine not in common):
        for check in checks_of(block):
            if check.sense is Sense.STATE and check.name not in states:
                yield check.span, f"this test never holds: no block has 'Become {check.name}'; add one"
            if check.sense is Sense.PICKED and not picks:
                yield check.span, "this test never holds: no block has a 'Pick'; add one above"
            is_own = check.sense is Sense.HAS and check.subject is Subject.SELF
            if is_own and check.name not in loadout_names(wizard.loadout):
                yield check.span, f"this test never holds: it is about you; write 'Target has {check.name}'"
        for term in terms_of(block):
            if term.figure is Figure.MEMORY and term.name not in stored:
                yield (
                    term.span,
                    f"{quoted(term.name)} is always 0: no block has 'Set {term.name} to'; add one",
                )


def _unused_names(script: Script, lines: Sequence[str]) -> Iterator[Finding]:
    for part in (script, *script.members):
        if not (part.routines or part.states or part.memory or part.shared):
            continue
        blocks = [block for _, block in all_blocks(script if part is script else part)]
        actions = [action for block in blocks for action in block.actions]
        run = {action.name for action in actions if action.verb is Verb.RUN}
        used = {check.name for block in blocks for check in checks_of(block)}
        used |= {term.name for block in blocks for term in terms_of(block)}
        used |= {action.name for action in actions if action.verb is not Verb.RUN}
        for routine in part.routines:
            if routine.name not in run:
                advice = f"add a block such as 'if True Run {routine.name}', or delete it"
                yield routine.span, f"the routine {quoted(routine.name)} is never run; {advice}"
        for header in DECLARATIONS:
            # The first state is in use as the one that a wizard starts in.
            for name in getattr(part, header.lower())[header == "States" and len(part.states) > 1 :]:
                if name not in used:
                    token = _token_after(lines, part.span, name, ":", ",")
                    yield token.span, f"{quoted(name)} is never used; use it, or delete it from this line"


def _doubled_passives(script: Script, lines: Sequence[str]) -> Iterator[Finding]:
    for wizard in script.wizards:
        first, second = wizard.loadout.passives
        if first == second != NO_PASSIVE:
            start = wizard.span if wizard.loadout.passives != script.loadout.passives else Span()
            named = [each for each in tokenize(lines) if each.word == first.lower() and each.span > start]
            yield named[:2][-1].span, f"{first} is chosen twice, and counts only once; choose another"


def _token_after(lines: Sequence[str], start: Span, word: str, *signs: str) -> Token:
    """Return the first token after `start` that is that word and follows one of those signs."""
    pairs = pairwise(tokenize(lines))
    return next(
        token for sign, token in pairs if token.span > start and token.word == word and sign.word in signs
    )
