"""A rewritten script differs from its author's text only where the script does."""

from dataclasses import replace
from random import Random

import pytest

from waizards.script.syntax.parser import parse
from waizards.script.tooling.text_edits import rewritten
from waizards.spellbook.book import bundled_spellbook
from waizards.ui.script_diff import difference

DENSE = """\
# My wizard.
if Health < 20   Move Away  # Flee.
# Close in.
if True Move Toward

# Attacks

if BasicReaches Aim Basic Aim
if Mana > 50 Ultimate Aim
"""
SPACED = "Basic: FIREBALL\n\n\n# Walk.\nif True\n  Move Up\n\nif Mana > 5\n  Basic Aim  # Shoot.\n# The end."


def rewrite(text, wanted):
    return rewritten(text, parse(wanted), bundled_spellbook())


@pytest.mark.parametrize("text", [DENSE, SPACED, "", "# Nothing yet.\n"])
def test_an_unchanged_script_keeps_its_text(text):
    assert rewrite(text, text) == text


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (DENSE, "Mana > 50", "Mana > 70"),
        (DENSE, "if True Move Toward", "if True Move Inward"),
        (DENSE, "if Health < 20   Move Away", "if Health < 35 Move Away"),
        (DENSE, "if Health < 20   Move Away  # Flee.\n", ""),
        (DENSE, "if Mana", "if Random < 9 Move Up\nif Mana"),
        (SPACED, "\nif Mana", "\nif Random < 9\nMove Up\n\nif Mana"),
    ],
)
def test_one_change_leaves_all_other_lines_alone(text, old, new):
    assert rewrite(text, text.replace(old, new)) == text.replace(old, new)


def test_a_comment_that_stands_apart_outlives_the_block_below_it():
    assert "# Attacks" in rewrite(DENSE, DENSE.replace("if BasicReaches Aim Basic Aim", ""))


def test_a_block_that_is_moved_and_given_another_condition_keeps_its_comment():
    wanted = DENSE.replace("if Health < 20   Move Away", "") + "if Health < 9 Move Away"
    assert rewrite(DENSE, wanted).endswith("if Health < 9 Move Away  # Flee.\n")


def test_only_the_changed_line_is_marked():
    offer = rewrite(DENSE, DENSE.replace("50", "70"))
    marked = [sign + line for sign, line in difference(DENSE, offer) if sign != " "]
    assert marked == ["-if Mana > 50 Ultimate Aim", "+if Mana > 70 Ultimate Aim"]


@pytest.mark.parametrize(
    "text", [DENSE, SPACED, "# Nothing.", "Basic: FIREBALL if True Move Up else Move Away"]
)
def test_any_mixture_of_old_and_new_blocks_reads_back(text):
    dice, old = Random(1), parse(text)
    for _ in range(50):
        blocks = [
            *old.blocks * 2,
            *parse("if Slowed Stop also Call when Bleeding if True Move Up end").blocks,
        ]
        script = replace(old, blocks=tuple(dice.sample(blocks, dice.randrange(len(blocks)))))
        assert parse(rewritten(text, script, bundled_spellbook())) == script
