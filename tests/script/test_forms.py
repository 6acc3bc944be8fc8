from random import Random

import pytest

from tests.random_scripts import random_script
from waizards.script.syntax.error_hints import completions
from waizards.script.syntax.forms import SENSES, VERBS
from waizards.script.syntax.parser import ScriptError, parse
from waizards.script.syntax.printer import script_text
from waizards.script.syntax.tree import Direction, ObjectKind, Sense, Verb
from waizards.script.tooling.reference import reference
from waizards.spellbook.book import bundled_spellbook

BOOK = bundled_spellbook()
SCRIPTS = [random_script(Random(seed), BOOK) for seed in range(300)]


def test_printing_then_parsing_gives_the_same_tree():
    for script in SCRIPTS:
        assert parse(script_text(script, comment="if\rTrue\n\nMove")) == script


def test_the_printer_tidies():
    assert script_text(
        parse("ult:impact if!wall at 1-2 and timemark2>05 reset and ult aim also do nothing")
    ) == (
        "Basic: FIREBALL\nUltimate: IMPACT\nPassive1: NONE\nPassive2: NONE\n\n"
        "if ! WALL at 1 -2 and TimeMark2 > 5\nReset and Ultimate Aim\n\nalso\nDo Nothing\n"
    )


def test_these_scripts_reach_the_whole_language():
    blocks = [block for script in SCRIPTS for block in script.blocks]
    checks = [check for block in blocks for check in block.checks]
    assert {check.sense for check in checks} == set(Sense) == set(SENSES)
    assert {block.action.verb for block in blocks} == set(Verb) == set(VERBS)
    assert {check.thing for check in checks} == set(ObjectKind)
    assert {block.action.direction for block in blocks} == set(Direction)
    assert {block.action.reset for block in blocks} == {False, True}
    assert {script.loadout.basic for script in SCRIPTS} == set(BOOK.basics)
    assert random_script(Random(7), BOOK) == SCRIPTS[7]


def test_a_mangled_script_parses_or_gets_an_error_that_points_into_it():
    dice = Random(1)
    scraps = ["", "\n", ":", "!", "-", "#", "if", "and", "else", "٣", "1e9", "ß", "\x1b", "\0", "Basic", "İf"]
    refused = 0
    for script in SCRIPTS * 2:
        words = script_text(script).replace("\n", " \n ").split(" ")
        words[dice.randrange(len(words))] = dice.choice(scraps + words)
        text = " ".join(words)[: dice.choice([None, dice.randrange(400)])]
        try:
            parse(text)
        except ScriptError as error:
            message, refused = error.message, refused + 1
            assert text.split("\n")[message.line - 1][message.column - 1].strip()
            assert message.text.isprintable()
    assert refused > 400


@pytest.mark.parametrize(
    ("before", "words"),
    [
        ("if Health ", ["<", ">"]),
        ("if Oops\n\nif True\nChange ", ["Basic", "Direction", "Move", "Ultimate"]),
        ("if True Move Up\n", ["also", "else", "if"]),
        ("Ultimate: ", list(BOOK.ultimates)),
        ("if Health # ", []),
        ("if Oops ", []),
    ],
)
def test_completions_are_what_may_come_next(before, words):
    assert completions(before, BOOK) == words


def test_the_reference_explains_every_form_and_word():
    pages = reference()
    assert len(pages["Conditions"]) > len(Sense)
    assert len(pages["Actions"]) > len(Verb)
    assert (len(pages["Directions"]), len(pages["Objects"])) == (len(Direction), len(ObjectKind))
    assert "OBJECT through DIRECTION N" in pages["Conditions"]
