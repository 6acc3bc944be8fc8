"""Words the parser's failures for a script's author, with a remedy where the intent is plain."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from waizards.errors import nearest, quoted
from waizards.script.syntax.form_matcher import ACTION_TABLE, FIGURE_TABLE, TEST_TABLE, Expected, FormTable
from waizards.script.syntax.forms import (
    DECLARATIONS,
    DIRECTION,
    FIGURES,
    OBJECT,
    RELATION,
    SENSES,
    STRUCTURE_WORDS,
    VERBS,
    NameKind,
    NameSlot,
    NumberSlot,
    WordSlot,
)
from waizards.script.syntax.habits import OTHER_WORDS, habit_remedy
from waizards.script.syntax.headers import HEADERS, choices, header_of, main_spelling
from waizards.script.syntax.scanner import END_OF_TEXT, Token
from waizards.script.syntax.tree import LARGEST_NUMBER, LONGEST_NAME
from waizards.script.syntax.walking import Mistake
from waizards.spellbook.book import Spellbook

_RESERVED = {*STRUCTURE_WORDS, "timemark2", "timemark3"} | {
    form.wording.lower() for form in [*SENSES.values(), *FIGURES.values()] if not form.wording.isupper()
}
_WORDS = {*DIRECTION.values, *OBJECT.values} | {
    word
    for form in [*SENSES.values(), *FIGURES.values(), *VERBS.values()]
    for word in form.wording.lower().split()
}
_NO_CONDITION = "each action needs a condition before it, such as 'if True'"
_EXAMPLES: dict[Expected, str] = {
    TEST_TABLE: "a condition looks like 'FLOOR Right'",
    ACTION_TABLE: "an action looks like 'Move Right'",
    DIRECTION: "a direction looks like 'Right'",
    FIGURE_TABLE: "a figure looks like 'Health' or '50'",
    RELATION: "a comparison looks like 'Health < 50'",
}


@dataclass
class ParseFailure(Exception):
    """A failure says that the token at an index does not fit the grammar, and what would have."""

    tokens: Sequence[Token]
    at: int
    needed: tuple[Expected, ...]  # What a message asks for.
    allowed: tuple[Expected, ...]  # All that could stand there, optional words included.
    names: Mapping[str, NameKind]
    opener: Token | None = None  # The `when` or `routine` that is still open.

    def near(self, offset: int) -> Token:
        """Return the token that many places after the one that does not fit."""
        return self.tokens[self.at + offset] if 0 <= self.at + offset < len(self.tokens) else END_OF_TEXT


def is_reserved(word: str, kind: NameKind) -> bool:
    """Return whether a word means something by itself, and so cannot be a name of that kind."""
    return word in (STRUCTURE_WORDS if kind is NameKind.ROUTINE else _RESERVED)


def words_for(expected: Iterable[Expected], names: Mapping[str, NameKind], spellbook: Spellbook) -> set[str]:
    """Return every word that can begin any of those."""
    words: set[str] = set()
    for each in expected:
        if isinstance(each, str):
            words.add(each)
        elif isinstance(each, WordSlot):
            words |= {spelling.split()[0] for spelling in each.words.values() if spelling}
        elif isinstance(each, FormTable):
            firsts = [each.forms[key].parts[0] for key in each.open_forms]
            figures = [FIGURE_TABLE] if each is TEST_TABLE else []
            words |= each.first_words | words_for([*firsts, *figures], names, spellbook)
        elif isinstance(each, NameSlot) and each.kind is NameKind.LOADOUT:
            words |= set(_loadout_choices(each.field, spellbook))
        elif isinstance(each, NameSlot) and each.field != "new":
            words |= {name for name, kind in names.items() if kind is each.kind}
    return words


def explain(failure: ParseFailure, spellbook: Spellbook) -> Mistake:
    """Return the place to point at, and what to tell the author."""
    token, before = failure.near(0), failure.near(-1)
    is_stray = "if" in failure.needed
    if failure.opener and (not token.text or token.word in ("routine", "wizard")):
        return Mistake(
            failure.opener.span, f"this {failure.opener.word!r} needs an 'end' after its last block"
        )
    if remedy := _misplaced(failure) or _undeclared(failure):
        return Mistake(token.span, remedy)
    wanted = _described(failure.needed)
    if not token.text or (not is_stray and token.line != before.line and _starts_something(token)):
        # The line above broke off, so this word is not to blame.
        return Mistake(before.span, f"expected {wanted} after {quoted(before.text)}")
    unexpected = f"expected {wanted}, not {quoted(token.text)}"
    for header in ("Basic", "Ultimate"):
        if main_spelling(token.text, header, spellbook):
            if before.word in ("basic", "ultimate"):
                return Mistake(token.span, f"{unexpected}; a header line chooses the spell, so write 'Aim'")
            if ACTION_TABLE in failure.allowed or is_stray:
                has_direction = failure.near(1).word in DIRECTION.values
                remedy = f"did you mean {header!r}?" if has_direction else f"write '{header} Aim'"
                return Mistake(token.span, f"a spell is not cast by its name; {remedy}")
    if remedy := _habit(failure):
        return Mistake(token.span, f"{unexpected}; {remedy}")
    allowed = words_for(failure.allowed, failure.names, spellbook)
    is_known = _starts_something(token) or not token.is_name
    if (same := OTHER_WORDS.get(token.word)) in allowed:
        return Mistake(token.span, f"{unexpected}; did you mean {same!r}?")
    if not is_known and (near := _meant(token.text, allowed) or _split(token.text, allowed)):
        noun = _noun(near.split()[0], failure, spellbook)
        return Mistake(token.span, f"unknown {noun} {quoted(token.text)}; did you mean {near!r}?")
    examples = [_EXAMPLES[each] for each in failure.needed if each in _EXAMPLES]
    return Mistake(token.span, "; ".join([unexpected, *examples[:1]]))


def _habit(failure: ParseFailure) -> str:
    before, after = ([failure.near(offset) for offset in each] for each in (range(-3, 0), range(4)))
    # Where a block should begin, a habit that stands for an action is as likely as any.
    allowed = (
        [*failure.allowed, ACTION_TABLE] if "if" in failure.needed and after[0].is_name else failure.allowed
    )
    return habit_remedy(before, after, allowed)


def _misplaced(failure: ParseFailure) -> str:
    """Return the remedy for a word of the language that stands where it cannot, or ""."""
    token, before, after = failure.near(0), failure.near(-1), failure.near(1)
    is_action = token.word in ACTION_TABLE.by_first_word
    if "if" in failure.needed:
        return _stray(failure)
    is_nested = token.column > _line_start(failure.tokens, before).column and before.word != "and"
    if token.word in ("if", "when") and ACTION_TABLE in failure.needed and is_nested:
        return (
            "an 'if' takes actions, not blocks; join the two conditions with 'and',"
            " or change the outer 'if' to 'when' and close it with 'end'"
        )
    if token.word == "if" and before.word in ("and", "or"):
        return f"leave out this 'if': {before.word!r} is followed by a test"
    if before.word == "else" and token.word in TEST_TABLE.by_first_word:
        return "'else' takes no condition; write 'elif' in its place"
    if is_action and TEST_TABLE in failure.needed and before.word == "and" and after.word in DIRECTION.values:
        return "the action follows its condition directly, so leave out the 'and' before it"
    if token.is_number and FIGURE_TABLE in failure.allowed:
        return f"expected a whole number up to {LARGEST_NUMBER}, not {quoted(token.text)}"
    if token.word == "=" and "to" in failure.needed:
        return "expected 'to', not '='; did you mean 'to'?"
    if token.word == "ready" and before.word in ("basic", "ultimate"):
        return f"write it as one word: '{before.word.title()}Ready'"
    if is_action and TEST_TABLE in failure.needed and after.word in ("ready", "reaches", "wait"):
        return f"write it as one word: '{token.word.title()}{after.word.title()}'"
    return ""


def _stray(failure: ParseFailure) -> str:
    """Return the remedy for a word that stands where a block should begin, or ""."""
    token, before, after = failure.near(0), failure.near(-1), failure.near(1)
    header = header_of(token.text)
    if header in (*HEADERS, *DECLARATIONS) and after.word == ":":
        return "header lines belong above the first block, and outside any routine"
    if after.word == ":" and token.is_name and "Basic:" in failure.allowed:
        return _unknown_header(token)
    if token.word in ACTION_TABLE.by_first_word and after.word != "=":
        if "or" in failure.allowed or (
            before.word == ":" and failure.opener and failure.opener.word == "when"
        ):
            return "a 'when' holds whole blocks, so write 'if True' before this action"
        if "and" in failure.allowed:
            return (
                "each action needs a condition; to add this one to the block above, write 'and' before it."
                " The last that can be done is taken, so put a move before a spell"
            )
        if f"{header}:" not in failure.allowed or after.word in DIRECTION.values:
            return _NO_CONDITION
    if f"{header}:" in failure.allowed and token.text and after.word != ":":
        return f"write a colon after {quoted(token.text)}, and then the name"
    if token.word == "end":
        return "this 'end' closes nothing; only 'when' and 'routine' take one, so leave it out"
    if token.is_number and before.word in DIRECTION.values:
        return "an action takes no distance: a move is one tile, and a spell has its own range; leave it out"
    if "," in failure.allowed and token.line == before.line and token.is_name:
        return "set names apart with commas"
    if token.is_name and after.word in ("=", "+", "-") and token.word != "state":
        name = token.text[:LONGEST_NAME]
        return f"declare it with 'Memory: {name}', which starts it at 0; a block can then 'Set {name} to ...'"
    return ""


def _unknown_header(token: Token) -> str:
    headers = [*HEADERS, *DECLARATIONS, "Wizard"]
    near = OTHER_WORDS.get(token.word) or _meant(token.text, headers)
    if near in headers and not token.word.startswith("passive"):  # Either passive could be meant.
        return f"unknown header {quoted(token.text)}; did you mean {near!r}?"
    return f"unknown header {quoted(token.text)}; choose from {_listed(headers)}"


def _undeclared(failure: ParseFailure) -> str:
    """Return the remedy for a word that is used as a name, but is not declared as one, or ""."""
    token, after = failure.near(0), failure.near(1)
    kinds = {each.kind for each in failure.needed if isinstance(each, NameSlot) and each.field == "name"}
    if not token.is_name or token.word in _RESERVED:
        return ""
    if not kinds and (token.word in OTHER_WORDS or _habit(failure)):
        return ""
    declared = failure.names.get(token.word)
    if ACTION_TABLE in failure.needed and after.word in ("=", "+", "-"):
        return f"write 'Set {token.word[:LONGEST_NAME]} to' and a figure or a sum, in place of '{after.text}'"
    if declared is NameKind.STATE and NameKind.MEMORY in kinds:
        return f"{quoted(token.text)} is a state, not a number; write 'Become {token.word}'"
    if token.word == "state" and NameKind.MEMORY in kinds:
        return "a state is changed by 'Become' and its name"
    if declared or _meant(token.word, failure.names):
        return ""
    is_alone = after.word in (*ACTION_TABLE.by_first_word, "if") and not _meant(
        token.text, TEST_TABLE.first_words
    )
    if TEST_TABLE in failure.needed and is_alone and token.word not in _WORDS:
        return f"unknown condition {quoted(token.text)}; if it is a state, list it in a 'States:' line"
    if NameKind.STATE in kinds:
        return f"unknown state {quoted(token.text)}; list it in a 'States:' line above the blocks"
    known = FIGURE_TABLE.first_words
    is_compared = TEST_TABLE in failure.needed and after.word in RELATION.values
    if NameKind.MEMORY in kinds or (
        is_compared and not _meant(token.text, known) and not _split(token.text, known)
    ):
        return f"unknown name {quoted(token.text)}; list it in a 'Memory:' or 'Shared:' line above the blocks"
    return ""


def explain_name(word: str, header: str, spellbook: Spellbook) -> str:
    """Return why a header cannot take that word. With no header, any spell or passive would have done."""
    noun, names = HEADERS.get(header, NameKind.LOADOUT.value), _loadout_choices(header, spellbook)
    for other, other_noun in HEADERS.items():
        if main_spelling(word, other, spellbook):
            return f"{quoted(word)} is {_a(other_noun)}, not {_a(noun)}; choose from {_listed(names)}"
    if header and (header_of(word) in HEADERS or word.lower() in STRUCTURE_WORDS):
        return f"expected {_a(noun)} after '{header}:', not {quoted(word)}"
    if word in "'\"":
        return "a name takes no quotes; leave them out"
    near = _meant(word, names)
    advice = f"did you mean {near!r}?" if near else f"choose from {_listed(names)}"
    return f"unknown {noun} {quoted(word)}; {advice}"


def _loadout_choices(header: str, spellbook: Spellbook) -> list[str]:
    return choices(header, spellbook) if header in HEADERS else [*spellbook.spells, *spellbook.passives]


def _line_start(tokens: Sequence[Token], token: Token) -> Token:
    return next(other for other in tokens if other.line == token.line)


def _starts_something(token: Token) -> bool:
    tables = TEST_TABLE, ACTION_TABLE
    return token.word in STRUCTURE_WORDS or any(token.word in table.by_first_word for table in tables)


def _meant(word: str, allowed: Collection[str]) -> str | None:
    """Return the word that this is a slip or a short form of. One that merely looks alike is no remedy."""
    typed = word.lower()
    known = {each.lower(): each for each in allowed if each.isidentifier() and each.lower() != typed}
    alike = [
        each for each in known if each[0] == typed[0] and abs(len(each) - len(typed)) <= 1 + len(typed) // 8
    ]
    if near := nearest(typed, alike, 0.75):
        return known[near]
    fuller = [each for each in known if each.startswith(typed) or typed in each.split("_")]
    jumbled = [each for each in known if sorted(each) == sorted(typed)]
    found = jumbled or (fuller if len(typed) > 2 else [])
    return known[found[0]] if len(found) == 1 else None


def _split(word: str, allowed: Collection[str]) -> str | None:
    """Return two words that were run together, as in Do_Nothing or TargetHealth, with a space between."""
    for first in sorted(allowed):
        rest = word[len(first) :].lstrip("_")
        if word.lower().startswith(first.lower()) and (rest.lower() in _WORDS or rest.isdigit()):
            return f"{first} {rest[:LONGEST_NAME]}"
    return None


def _noun(word: str, failure: ParseFailure, spellbook: Spellbook) -> str:
    """Return what kind of word that is, where the failure is."""
    if word in failure.names:
        return failure.names[word].value
    for each in (OBJECT, *failure.allowed):
        if isinstance(each, WordSlot | FormTable) and word in words_for([each], {}, spellbook):
            return each.noun
    return "word"


def _described(expected: Iterable[Expected]) -> str:
    """Return what was expected, such as "a direction, 'at' or 'within'"."""
    nouns, words = [], []
    for each in dict.fromkeys(expected):
        if isinstance(each, str):
            words.append(each)
        elif isinstance(each, WordSlot) and len(each.words) < 5:
            words += each.words.values()
        elif isinstance(each, WordSlot | FormTable):
            nouns.append(_a(each.noun))
        elif isinstance(each, NumberSlot):
            nouns.append(f"a whole number from {each.lowest} to {each.highest}")
        elif isinstance(each, NameSlot):
            nouns.append(_a(each.kind.value))
    if len(words) > 8:  # All the figures and tests of a wizard.
        words = [word for word in ("within", "Health", "BasicReady") if word in words]
        words.append("the like")
    return _listed([*dict.fromkeys(nouns), *(word if " " in word else repr(word) for word in words)])


def _a(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def _listed(items: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
