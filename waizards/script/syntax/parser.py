"""From a script's text to its syntax tree, with errors and warnings for its author."""

import re
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from lark import Token, Tree

from waizards.errors import BadText, Message, quoted
from waizards.script.syntax.error_hints import explain, explain_name
from waizards.script.syntax.forms import LINKS, REACH, SENSES, VERBS, Form, Slot
from waizards.script.syntax.headers import HEADERS, header_of, loadout_names, loadout_of, main_spelling
from waizards.script.syntax.scanner import NAME, NUMBER, ParseFailure, parse_tokens, tokenize
from waizards.script.syntax.tree import (
    MOST_BLOCKS,
    MOST_TESTS,
    Action,
    Block,
    Check,
    Loadout,
    Script,
    Sense,
    Verb,
)
from waizards.spellbook.book import NO_PASSIVE, Spellbook, load_spellbook
from waizards.storage.files import check_size, read_text, split_lines

Node = Tree[Any]

_WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,9}")


class ScriptError(BadText):
    """A mistake in a script. Its `message` says where."""


def load_script(path: Path, spellbook: Spellbook | None = None) -> Script:
    return parse_file(read_text(path), str(path), spellbook or load_spellbook())[0]


@lru_cache(maxsize=256)
def parse_file(text: str, source: str, spellbook: Spellbook) -> tuple[Script, list[Message]]:
    """Remembered, since the window reads the same files each time that a tab is shown."""
    return parse_with_warnings(text, source, spellbook)


def parse(text: str, source: str = "script", spellbook: Spellbook | None = None) -> Script:
    return parse_with_warnings(text, source, spellbook)[0]


def parse_with_warnings(
    text: str, source: str = "script", spellbook: Spellbook | None = None
) -> tuple[Script, list[Message]]:
    """Warnings are for what is legal but surely not meant. They come in reading order."""
    check_size(source, len(text))
    reader = _Reader(source, split_lines(text), spellbook or load_spellbook())
    script = reader.script()
    warnings = sorted(reader.warnings, key=lambda warning: (warning.line, warning.column))
    return replace(script, origin=(text, script.blocks)), warnings


class _Reader:
    """Has a method for each rule of the grammar."""

    def __init__(self, source: str, lines: list[str], spellbook: Spellbook) -> None:
        self.source = source
        self.lines = lines
        self.spellbook = spellbook
        self.warnings: list[Message] = []

    def script(self) -> Script:
        try:
            parts: list[Any] = parse_tokens(tokenize(self.lines)).children
        except ParseFailure as misfit:
            self.loadout(misfit.before)  # A wrong name further up is often the cause.
            raise self.error(*explain(misfit, self.spellbook)) from None
        loadout = self.loadout([word for part in parts if part.data == "header" for word in _words(part)])
        nodes = [part for part in parts if part.data == "block"]
        if len(nodes) > MOST_BLOCKS:
            raise self.error(_words(nodes[MOST_BLOCKS])[0], f"too many blocks; the most is {MOST_BLOCKS}")
        blocks = tuple(map(self.block, nodes))
        if blocks and (link := blocks[0].checks[0].sense) in LINKS:
            outcome = "always holds" if link is Sense.ELSE else "never holds"
            self.warn(_words(nodes[0])[0], f"{SENSES[link].wording!r} has no block above it, so it {outcome}")
        return Script(loadout, blocks)

    def loadout(self, words: list[Token]) -> Loadout:
        names = dict(zip(HEADERS, loadout_names(Loadout()), strict=True))
        given: dict[str, Token] = {}
        for word, spelling in zip(words, words[2:], strict=False):
            if spelling.type != NAME:
                continue
            header = header_of(word)
            if header in given:
                raise self.error(word, f"'{header}:' is already given on line {given[header].line}")
            name = main_spelling(spelling, header, self.spellbook)
            if name is None:
                raise self.error(spelling, explain_name(spelling.value, header, self.spellbook))
            names[header] = name
            given[header] = spelling
            if header.startswith("Passive") and names["Passive1"] == names["Passive2"] != NO_PASSIVE:
                self.warn(spelling, f"{name} is chosen twice, and counts only once")
        return loadout_of(list(names.values()))

    def block(self, node: Node) -> Block:
        condition, action = node.children
        checks = self.condition(condition)
        first, last = _words(condition)[0], _words(action)[-1]
        return Block(checks, self.action(action, checks), first.line or 0, last.line or 0)

    def condition(self, node: Node) -> tuple[Check, ...]:
        parts = [part for part in node.children if isinstance(part, Tree)]
        if len(parts) > MOST_TESTS:
            raise self.error(_words(parts[MOST_TESTS])[0], f"too many tests; the most is {MOST_TESTS}")
        return tuple(map(self.check, parts))

    def check(self, node: Node) -> Check:
        *negation, test = node.children if node.data == "check" else [node]
        sense = Sense[test.data.upper()]
        check = Check(sense, bool(negation), **self.fields(SENSES[sense], test))
        if REACH in SENSES[sense].slots and 1 <= check.amount <= 9:
            advice = f"; for {check.amount} tiles write {(check.amount - 1) * 10}" if check.amount > 1 else ""
            self.warn(_words(test)[-1], f"'through' counts in tens, so this looks just one tile{advice}")
        return check

    def action(self, node: Node, checks: tuple[Check, ...]) -> Action:
        *reset, deed = node.children
        if reset and not any(check.sense is Sense.TIME_MARK for check in checks):
            self.warn(_words(node)[0], "'Reset and' resets nothing: the condition tests no TimeMark")
        verb = Verb[deed.data.upper()]
        return Action(verb, reset=bool(reset), **self.fields(VERBS[verb], deed))

    def fields(self, form: Form, node: Node) -> dict[str, Any]:
        pairs = zip(form.parts, _words(node), strict=True)
        return {slot.field: self.value(slot, word) for slot, word in pairs if isinstance(slot, Slot)}

    def value(self, slot: Slot, word: Token) -> Any:
        if word.type != NUMBER:
            return slot.values[word.lower()]
        if _WHOLE_NUMBER.fullmatch(word) and int(word) in slot.words:
            return int(word)
        wanted = f"a whole number from {min(slot.words)} to {max(slot.words)}"
        raise self.error(word, f"expected {wanted}, not {quoted(word.value)}")

    def error(self, word: Token, text: str) -> ScriptError:
        return ScriptError(self.message(word, text))

    def warn(self, word: Token, text: str) -> None:
        self.warnings.append(self.message(word, text))

    def message(self, word: Token, text: str) -> Message:
        return Message.at(self.source, self.lines, word.line or 1, word.column or 1, len(word), text)


def _words(node: Node) -> list[Token]:
    return [word for part in node.children for word in (_words(part) if isinstance(part, Tree) else [part])]
