"""Text cut into words, and words fitted to the grammar."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from lark import Lark, Token, Tree, UnexpectedToken

END = "$END"
NAME = "NAME"
NUMBER = "NUMBER"
UNKNOWN = "UNKNOWN"

# Byte order marks and zero-width spaces come along with pasted text, and count as white space.
_WORD = re.compile(r"#.*|(?P<number>[-+]?\d[\w.]*)|(?P<word>\w+)|[^\s\ufeff\u200b]")


class ParseFailure(Exception):
    """A word that the grammar does not allow where it stands, and the kinds of word that it does."""

    def __init__(self, before: list[Token], word: Token, expected: set[str]) -> None:
        self.before = before
        self.word = word
        self.expected = expected


@cache
def _grammar() -> Lark:
    text = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    return Lark(text, start="script", parser="lalr", lexer="basic", keep_all_tokens=True)


@cache
def keywords() -> dict[str, str]:
    """How each of the grammar's own words is spelled, by kind."""
    return {terminal.name: terminal.pattern.value for terminal in _grammar().terminals}


def tokenize(lines: Iterable[str]) -> Iterator[Token]:
    """The words outside comments, each with its kind, line and column."""
    kinds = {word.lower(): kind for kind, word in keywords().items()}
    previous = ""
    for number, line in enumerate(lines, 1):
        for found in _WORD.finditer(line):
            word = found[0]
            if word.startswith("#"):
                break
            if previous == ":" and found.lastgroup:
                kind = NAME
            else:
                kind = NUMBER if found["number"] else kinds.get(word.lower(), UNKNOWN)
            yield Token(kind, word, line=number, column=found.start() + 1)
            previous = word


def parse_tokens(words: Iterable[Token]) -> Tree[Token]:
    """The grammar's tree of a whole script. Raises `ParseFailure`."""
    parser = _grammar().parse_interactive("")
    before: list[Token] = []
    try:
        for word in words:
            parser.feed_token(word)
            before.append(word)
        tree: Tree[Token] = parser.feed_token(Token(END, ""))
    except UnexpectedToken as error:
        raise ParseFailure(before, error.token, parser.accepts()) from None  # type: ignore[no-untyped-call]
    return tree
