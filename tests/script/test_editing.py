from dataclasses import replace
from random import Random

import pytest

from waizards.script.syntax.headers import HEADERS, choices, loadout_names
from waizards.script.syntax.parser import parse
from waizards.script.tooling.alternatives import for_header, for_word
from waizards.script.tooling.diagnostics import diagnose, without_layout
from waizards.script.tooling.glossary import help_for_word
from waizards.script.tooling.text_edits import rewritten, with_header
from waizards.spellbook.book import load_spellbook
from waizards.storage.library import SCRIPTS

BOOK = load_spellbook()
ODD_TEXTS = [
    "",
    "# only a comment",
    "if True Move Up # walk",
    "# top\nult : laser_beam # pew\n# between\nBasic:FIREBALL if True Move Up # one line\n# end",
    "Basic: # which?\n  FIREBALL # this\nif True Move Up if Mana > 5 # two\nBasic Aim",
]
TEXTS = [*ODD_TEXTS, *(path.read_text() for path in SCRIPTS.bundled())]


def comments(text):
    return [line[line.index("#") :] for line in text.split("\n") if "#" in line]


@pytest.mark.parametrize("header", HEADERS)
def test_a_picker_changes_one_name_and_keeps_every_comment(header):
    for text in TEXTS:
        name = choices(header, BOOK)[-1]
        after = for_header(text, header, BOOK).text_with(name)
        expected = dict(zip(HEADERS, loadout_names(parse(text).loadout), strict=True)) | {header: name}
        assert loadout_names(parse(after).loadout) == tuple(expected.values())
        assert (parse(after).blocks, comments(after)) == (parse(text).blocks, comments(text))


def test_a_picker_works_in_a_broken_script():
    assert with_header("Basic: FIREBAL # hot\nif Tr", "Basic", "FIREBALL") == "Basic: FIREBALL # hot\nif Tr"
    assert with_header("Basic:\nif Tr", "Basic", "FIREBALL") == "Basic: FIREBALL\nif Tr"


def test_rewriting_gives_the_new_script_and_kept_blocks_keep_their_comments():
    dice, other = Random(1), parse(TEXTS[-1])
    for text in TEXTS:
        blocks = [*parse(text).blocks, *other.blocks[:2]]
        dice.shuffle(blocks)
        script = replace(parse(text), loadout=other.loadout, blocks=tuple(blocks))
        after = rewritten(text, script, BOOK)
        assert parse(after) == script
        assert sorted(comments(after)) == sorted(comments(text))


def test_every_alternative_to_every_word_is_a_valid_script():
    text = "Basic: FIREBALL\nif Health < 25 and ENEMY at -1 2 and WALL through Up 20 # Up 3\nFocus Left"
    found = {options for place in range(len(text)) if (options := for_word(text, place, BOOK))}
    assert {each.present for each in found} == {
        "FIREBALL",
        "if",
        "and",
        "Health",
        "Focus",
        "<",
        "25",
        "ENEMY",
        "-1",
        "2",
        "WALL",
        "Up",
        "20",
        "Left",
    }
    for options in found:
        assert options.text_with(options.present) == text
        assert len({parse(options.text_with(word)) for word in options.words}) == len(options.words)


def test_the_gist_is_the_same_script_and_a_review_holds_while_only_comments_change():
    for text in TEXTS:
        assert parse(without_layout(text)) == diagnose(text).script
    assert diagnose("if True # a\nMove Up").fits("if True # b\nMove Up")
    assert not diagnose("if True\nMove Up").fits("\nif True\nMove Up")


def test_a_misspelling_comes_with_its_cure():
    assert diagnose("if True Move Foward").error.suggestion == "Forward"
    assert diagnose("if True").error.suggestion == ""


@pytest.mark.parametrize(
    ("before", "word", "wording"),
    [
        ("if True Move ", "aim", "Aim"),
        ("Basic: ", "fireball", "FIREBALL"),
        ("if ENEMY ", "within", "OBJECT within N"),
    ],
)
def test_a_word_is_explained_where_it_stands(before, word, wording):
    assert help_for_word(before, word, BOOK).wording == wording
    assert help_for_word(f"# {before}", word, BOOK) is None
