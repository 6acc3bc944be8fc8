import re
from pathlib import Path
from random import Random

from tests.random_scripts import random_script, random_team
from waizards.script.syntax.forms import DIRECTION, FIGURES, OBJECT, RANK, SENSES, VERBS
from waizards.script.syntax.parser import ScriptError, parse
from waizards.script.syntax.printer import script_text, source_of
from waizards.script.syntax.tree import (
    Direction,
    Figure,
    Link,
    ObjectKind,
    Rank,
    Relation,
    Sense,
    Subject,
    Verb,
)
from waizards.script.syntax.walking import all_blocks, checks_of, terms_of
from waizards.script.tooling.warnings import warnings_for
from waizards.spellbook.book import bundled_spellbook

BOOK = bundled_spellbook()
SCRIPTS = [random_script(Random(seed), BOOK) for seed in range(300)]
TEAMS = [random_team(Random(seed), BOOK) for seed in range(100)]


def test_printing_then_parsing_gives_the_same_tree():
    for script in SCRIPTS + TEAMS:
        assert parse(script_text(script, comment="if\rTrue\n\nMove")) == script


def test_the_printer_tidies():
    assert script_text(
        parse("ult:impact if!wall at 1-2 and timemark2>05 reset and ult aim also do nothing")
    ) == (
        "Basic: FIREBALL\nUltimate: IMPACT\nPassive1: NONE\nPassive2: NONE\n\n"
        "if not WALL at 1 -2 and TimeMark2 > 5\nReset and Ultimate Aim\n\nalso\nDo Nothing\n"
    )


def test_a_member_that_is_printed_alone_can_be_read_again():
    for wizard in (wizard for team in TEAMS[:20] for wizard in team.wizards):
        source = source_of(wizard)
        assert parse(source.text).wizards[source.member] == wizard


def test_these_scripts_reach_the_whole_language():
    blocks = [block for script in SCRIPTS for _, block in all_blocks(script)]
    checks = [check for block in blocks for check in checks_of(block)]
    actions = [action for block in blocks for action in block.actions]
    assert {check.sense for check in checks} == set(Sense) == set(SENSES)
    assert {term.figure for block in blocks for term in terms_of(block)} == set(Figure) == set(FIGURES)
    assert {action.verb for action in actions} == set(Verb) == set(VERBS)
    assert {check.thing for check in checks} == set(ObjectKind)
    assert {check.subject for check in checks} == set(Subject)
    assert {check.relation for check in checks} == set(Relation)
    assert {action.direction for action in actions} == set(Direction)
    assert {action.rank for action in actions} == set(Rank)
    assert {block.link for block in blocks} == set(Link)
    assert {script.loadout.basic for script in SCRIPTS} == set(BOOK.basics)
    assert random_script(Random(7), BOOK) == SCRIPTS[7]


SCRAPS = ["", "\n", *":!-+#(),%=<", "if", "and", "else", "when", "end", "routine", "where", "Wizard:", "Run"]
SCRAPS += ["٣", "²", "1e9", "ß", "\x1b", "\0", "Basic", "İf", "ult", "Memory:", "Passive1: MANA_STAR"]


def mangled(dice, script):
    words = script_text(script).replace("\n", " \n ").split(" ")
    for _ in range(dice.randint(1, 2)):
        at = dice.randrange(len(words))
        words[at : at + dice.choice([0, 1, 1, 3])] = [dice.choice(dice.choice([SCRAPS, words]))]
    return " ".join(words)[: dice.choice([None, None, dice.randrange(400)])]


def is_refused(text):
    try:
        script = parse(text)
    except ScriptError as error:
        script, messages = None, [error.message]
    else:
        messages = warnings_for(script)
        assert parse(script_text(script)) == script
    for message in messages:
        assert text.split("\n")[message.line - 1][message.column - 1 :][:1].strip() or not text.strip()
        assert message.text.isprintable()
    return script is None


def test_a_mangled_script_parses_or_gets_an_error_and_each_message_points_into_it():
    dice = Random(1)
    refused = sum(is_refused(mangled(dice, script)) for script in (SCRIPTS + TEAMS) * 3)
    assert 600 < refused < 1100


def test_the_manual_names_every_word():
    manual = (Path(__file__).parents[2] / "docs" / "language.md").read_text(encoding="utf-8")
    parts = [part for table in (FIGURES, SENSES, VERBS) for form in table.values() for part in form.parts]
    words = {part for part in parts if isinstance(part, str)}
    words |= {
        word for slot in (DIRECTION, OBJECT, RANK) for words in slot.words.values() for word in words.split()
    }
    assert words - set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", manual)))) == set()
