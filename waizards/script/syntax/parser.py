"""Parses a script's text into its syntax tree, by recursive descent. This is the grammar:

    script    = section ("Wizard" ":" NAME section)*
    section   = (header | routine)* (block | routine)*
    header    = LOADOUT_HEADER ":" NAME | ("States" | "Memory" | "Shared") ":" NAME ("," NAME)*
    routine   = "routine" NAME block* "end"
    block     = ("if" | "elif" | "else" "if") condition actions
              | ("else" | "also") ("and" condition)? actions
              | "else"? "when" condition block* "end"
    condition = all ("or" all)*
    all       = single ("and" single)*
    single    = "not" single | "(" condition ")" | TEST
    actions   = action ("and" action)*
    action    = ACTION ("where" condition)?

Each TEST and ACTION is a form of `forms.py`. A colon may follow a condition, a link or a routine's name.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NoReturn

from waizards.errors import BadText, Message, quoted
from waizards.script.syntax.error_hints import ParseFailure, explain, explain_name, is_reserved
from waizards.script.syntax.form_matcher import ACTION_TABLE, TEST_TABLE, Expected, FormMatcher, FormTable
from waizards.script.syntax.forms import DECLARATIONS, VERBS, NameKind, NameSlot
from waizards.script.syntax.headers import HEADERS, header_of, loadout_names, loadout_of, main_spelling
from waizards.script.syntax.limits import (
    MOST_ROUTINES,
    TOO_MANY_ACTIONS,
    TOO_MANY_IN_FILE,
    TOO_MANY_TERMS,
    TOO_MANY_TESTS,
    check_limits,
)
from waizards.script.syntax.scanner import Token, tokenize
from waizards.script.syntax.tree import (
    LONGEST_NAME,
    MOST_ACTIONS_IN_BLOCK,
    MOST_BLOCKS_IN_FILE,
    MOST_MEMBERS,
    MOST_NAMES,
    MOST_NESTING,
    MOST_TESTS_IN_BLOCK,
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
    Sense,
    Source,
)
from waizards.script.syntax.walking import Mistake
from waizards.spellbook.book import Spellbook, load_spellbook
from waizards.storage.files import check_size, read_text, split_lines

_LINKS = {"if": Link.IF, "elif": Link.ELIF, "else": Link.ELSE, "also": Link.ALSO}


class ScriptError(BadText):
    """A script has a mistake. Its `message` says where."""


def load_script(path: Path, spellbook: Spellbook | None = None) -> Script:
    return parse_file(read_text(path), str(path), spellbook or load_spellbook())


@lru_cache(maxsize=256)
def parse_file(text: str, source: str, spellbook: Spellbook) -> Script:
    """Parse a text and remember the result, since the window reads the same files again and again."""
    return parse(text, source, spellbook)


def parse(text: str, source: str = "script", spellbook: Spellbook | None = None) -> Script:
    """Return the script that a text holds, or raise `ScriptError`. `source` names the text in messages."""
    check_size(source, len(text))
    lines, spellbook = split_lines(text), spellbook or load_spellbook()
    try:
        try:
            script = Parser(list(tokenize(lines)), spellbook).script()
        except ParseFailure as failure:
            raise explain(failure, spellbook) from None
        check_limits(script)
    except Mistake as mistake:
        raise ScriptError(Message.at(source, lines, *mistake.span, mistake.text)) from None
    return script.with_source(Source(text))


class Parser:
    """The parser has a method for each rule of the grammar. They raise `ParseFailure` or `Mistake`."""

    def __init__(
        self, tokens: Sequence[Token], spellbook: Spellbook, names: Mapping[str, NameKind] | None = None
    ) -> None:
        self.matcher = FormMatcher(tokens, names or {})
        self.spellbook = spellbook
        self.tokens = self.matcher.tokens
        self.at = 0
        self._blocks_read = 0
        self._tests_read = 0  # In the present block.
        self._routines: dict[str, int] = {}  # The line of each that the present section can run.

    def script(self) -> Script:
        team = self.section(Loadout())
        members: list[Script] = []
        names, routines = self.matcher.names, self._routines
        while self._is_header("Wizard"):
            if team.blocks:
                advice = "put it in a routine, and have each member run that"
                raise Mistake(team.blocks[0].span, f"a block above the first 'Wizard:' is nobody's; {advice}")
            if len(members) == MOST_MEMBERS:
                raise Mistake(self.tokens[self.at].span, f"too many members; the most is {MOST_MEMBERS}")
            self.at += 2
            name = self._member_name()
            self.matcher.names, self._routines = dict(names), dict(routines)
            members.append(replace(self.section(team.loadout), name=name.text, span=name.span))
        if self.tokens[self.at].text:
            self._fail("if", "else", "also")
        return replace(team, members=tuple(members))

    def section(self, inherited: Loadout) -> Script:
        loadout = dict(zip(HEADERS, loadout_names(inherited), strict=True))
        declared: dict[str, Any] = {}
        given: dict[str, int] = {}
        routines: list[Routine] = []
        blocks: list[Block] = []
        while True:
            token = self.tokens[self.at]
            if self._take("routine"):
                routines.append(self.routine(token))
            elif block := self.block(0):
                blocks.append(block)
            elif not blocks and any(map(self._is_header, [*HEADERS, *DECLARATIONS])):
                header = header_of(token.text)
                if header in given:
                    raise Mistake(token.span, f"'{header}:' is already given on line {given[header]}")
                given[header], self.at = token.line, self.at + 2
                if header in HEADERS:
                    loadout[header] = self._loadout_name(header)
                else:
                    declared[header.lower()] = self._declaration(DECLARATIONS[header])
            else:
                return Script(loadout_of(list(loadout.values())), tuple(blocks), tuple(routines), **declared)

    def routine(self, opener: Token) -> Routine:
        name = self._new_name(NameKind.ROUTINE)
        if name.word in self._routines:
            line = self._routines[name.word]
            raise Mistake(name.span, f"there is already a routine {quoted(name.text)}, on line {line}")
        if len(self._routines) == MOST_ROUTINES:
            raise Mistake(name.span, f"too many routines; the most is {MOST_ROUTINES}")
        self._routines[name.word] = name.line
        self._skip_colon()
        return Routine(name.word, self._body(opener, 0), span=name.span)

    def block(self, depth: int) -> Block | None:
        """Return the block that starts here, or None if none does."""
        opener = self.tokens[self.at]
        if not any(map(self._take, [*_LINKS, "when"])):
            return None
        self._blocks_read, self._tests_read = self._blocks_read + 1, 0
        if self._blocks_read > MOST_BLOCKS_IN_FILE:
            raise Mistake(opener.span, TOO_MANY_IN_FILE)
        link, is_when = _LINKS.get(opener.word, Link.IF), opener.word == "when"
        if link is Link.ELSE:
            self._skip_colon()
            is_when = self._take("when")
            link = Link.ELIF if is_when or self._take("if") else link
        condition = self.condition(0) if link in (Link.IF, Link.ELIF) or self._take("and") else None
        self._skip_colon()
        if is_when and depth == MOST_NESTING:
            raise Mistake(opener.span, f"'when' nests too deeply; the most is {MOST_NESTING}")
        actions, body = ((), self._body(opener, depth + 1)) if is_when else (self.actions(), ())
        return Block(condition, actions, link, body, self.tokens[self.at - 1].line, span=opener.span)

    def condition(self, depth: int) -> Condition:
        return self._joined("or", AnyOf, lambda: self._joined("and", AllOf, lambda: self.single(depth)))

    def single(self, depth: int) -> Condition:
        if depth > MOST_NESTING:
            text = f"brackets and 'not' nest too deeply; the most is {MOST_NESTING}"
            raise Mistake(self.tokens[self.at - 1].span, text)
        if self._take("not"):
            return Not(self.single(depth + 1))
        if self._take("("):
            inner = self.condition(depth + 1)
            self._require(")")
            return inner
        check: Check = self._form(TEST_TABLE)
        self._tests_read += 1
        if self._tests_read > MOST_TESTS_IN_BLOCK:
            raise Mistake(check.span, TOO_MANY_TESTS)
        return replace(check, name=self._loadout_entry()) if check.sense is Sense.HAS else check

    def actions(self) -> tuple[Action, ...]:
        actions = [self.action()]
        while self._take("and"):
            actions.append(self.action())
            if len(actions) > MOST_ACTIONS_IN_BLOCK:
                raise Mistake(actions[-1].span, TOO_MANY_ACTIONS)
        return tuple(actions)

    def action(self) -> Action:
        action: Action = self._form(ACTION_TABLE)
        if VERBS[action.verb].takes_where and self._take("where"):
            # Without brackets, an `and` that follows could belong to the condition or to the actions.
            self._require("(")
            action = replace(action, where=self.condition(0))
            self._require(")")
        return action

    def _joined(self, word: str, node: type[AllOf | AnyOf], read_part: Callable[[], Condition]) -> Condition:
        parts = [read_part()]
        while self._take(word):
            parts.append(read_part())
        return node(tuple(parts)) if len(parts) > 1 else parts[0]

    def _form(self, table: FormTable) -> Any:
        start, found = self.at, self.matcher.match(table, self.at)
        if self.matcher.excess_term:
            raise Mistake(self.matcher.excess_term.span, TOO_MANY_TERMS)
        if found is None:
            self._fail(table)
        self.at = found.ends[-1]
        return table.node(found.key, span=self.matcher.span(start, self.at), **found.fields)

    def _body(self, opener: Token, depth: int) -> tuple[Block, ...]:
        blocks = []
        while block := self.block(depth):
            blocks.append(block)
        if not self._take("end"):
            self._fail("if", "else", "also", "end", opener=opener)
        return tuple(blocks)

    def _declaration(self, kind: NameKind) -> tuple[str, ...]:
        names: list[str] = []
        while not names or self._take(","):
            name = self._new_name(kind)
            if other := self.matcher.names.get(name.word):
                raise Mistake(name.span, f"{quoted(name.text)} is already a {other.value}")
            if list(self.matcher.names.values()).count(kind) == MOST_NAMES:
                raise Mistake(name.span, f"too many names; the most of one kind is {MOST_NAMES}")
            self.matcher.names[name.word] = kind
            names.append(name.word)
        return tuple(names)

    def _new_name(self, kind: NameKind) -> Token:
        name = self.tokens[self.at]
        if not name.is_name or (kind is not NameKind.ROUTINE and self.tokens[self.at + 1].word == ":"):
            self._fail(NameSlot("new", "NAME", kind))
        if is_reserved(name.word, kind):
            raise Mistake(name.span, f"{quoted(name.text)} is a word of the language; choose another name")
        return self._take_name()

    def _member_name(self) -> Token:
        name = self.tokens[self.at]
        is_word = name.is_name or name.text.isalnum()
        if not is_word or name.word in (*_LINKS, "when", "routine") or self.tokens[self.at + 1].word == ":":
            raise Mistake(
                self.matcher.span(self.at - 2, self.at), "give this wizard a name, as in 'Wizard: tank'"
            )
        return self._take_name()

    def _take_name(self) -> Token:
        name, self.at = self.tokens[self.at], self.at + 1
        if len(name.text) > LONGEST_NAME:
            raise Mistake(name.span, f"a name has at most {LONGEST_NAME} letters")
        return name

    def _loadout_name(self, header: str) -> str:
        token = self.tokens[self.at]
        if not token.text:
            self._fail(NameSlot(header, "NAME", NameKind.LOADOUT))
        if (name := main_spelling(token.text, header, self.spellbook)) is None:
            raise Mistake(token.span, explain_name(token.text, header, self.spellbook))
        self.at += 1
        return name

    def _loadout_entry(self) -> str:
        """Return the main spelling of the spell or passive just read."""
        token = self.tokens[self.at - 1]
        for header in HEADERS:
            if name := main_spelling(token.text, header, self.spellbook):
                return name
        raise Mistake(token.span, explain_name(token.text, "", self.spellbook))

    def _is_header(self, header: str) -> bool:
        self.matcher.expect(self.at, f"{header}:")
        return self.tokens[self.at].word == header.lower() and self.tokens[self.at + 1].word == ":"

    def _take(self, word: str) -> bool:
        """Step over that word if it is next, and return whether it was."""
        if self.tokens[self.at].word != word:
            self.matcher.expect(self.at, word)
            return False
        self.at += 1
        return True

    def _require(self, word: str) -> None:
        if not self._take(word):
            self._fail(word)

    def _skip_colon(self) -> None:
        self.at += self.tokens[self.at].word == ":"

    def _fail(self, *wanted: Expected, opener: Token | None = None) -> NoReturn:
        matcher = self.matcher
        for each in wanted:
            matcher.expect(self.at, each)
        needed = wanted if matcher.furthest == self.at else tuple(matcher.expected)
        raise ParseFailure(
            self.tokens, matcher.furthest, needed, tuple(matcher.expected), matcher.names, opener
        )
