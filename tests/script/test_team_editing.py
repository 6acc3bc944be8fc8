"""The editor's tools understand sections, routines, `when` and declared names."""

from dataclasses import replace
from random import Random

import pytest

from waizards.script.syntax.forms import DIRECTION, FIGURES, OBJECT, SENSES, STRUCTURE_WORDS, VERBS
from waizards.script.syntax.parser import parse
from waizards.script.syntax.scanner import tokenize
from waizards.script.syntax.walking import all_blocks, with_blocks_at
from waizards.script.tooling.alternatives import for_header, for_word
from waizards.script.tooling.diagnostics import diagnose
from waizards.script.tooling.glossary import help_for_word
from waizards.script.tooling.outline import declared_names
from waizards.script.tooling.reference import STRUCTURE, reference
from waizards.script.tooling.statements import completions
from waizards.script.tooling.text_edits import rewritten, written_names
from waizards.spellbook.book import bundled_spellbook
from waizards.ui import theme
from waizards.ui.editor.buffer import Buffer
from waizards.ui.editor.editor import Editor
from waizards.ui.editor.key_commands import break_line
from waizards.ui.script_highlighting import FIGURE, LITERAL, OWN_NAME, colour_spans

BOOK = bundled_spellbook()
TEAM = """\
# A pair.
Shared: siege
States: fight, basic

routine dodge  # For both.
  # Look first.
  if DANGER Here Move Safe
end

# The front.
Wizard: tank
Basic: SHIELD_BASH
Memory: hits
if True Pick Weakest ENEMY within 8 where (not Target Shielded) and Call
if Count ENEMY within 3 >= 2 Ultimate Forward and Set siege to hits + 1

routine rest
  if Target has SNIPE Run dodge
end

if Mana < 5 or Clock -2 > 9 Run rest

Wizard: archer
if Health < 30   Become basic  # Hurt.
elif Health > 60 Become fight
when fight  # Busy.
    # Line up.
    if True Pick Called and Move Line
    if Target Distance <= Range Basic Lead
end
if basic: Move Toward ALLY
else Run dodge
"""


def words_of(text):
    starts = Buffer(text).starts
    return [(starts[token.line - 1] + token.column - 1, token.text) for token in tokenize(text.split("\n"))]


@pytest.mark.parametrize(
    ("typed", "offered", "not_offered"),
    [
        ("if True Become ", {"fight", "basic"}, {"siege", "dodge"}),
        ("if True Run ", {"dodge"}, {"rest", "fight"}),
        ("if ", {"siege", "fight", "not", "Target", "Count"}, {"hits", "Move"}),
        ("if True Move Toward ", {"ALLY", "Target", "and", "elif", "Wizard:"}, {"end", "Up"}),
        ("if Oops\nwhen True\n if True Stop\n", {"end", "if"}, {"routine", "Wizard:"}),
        ("when True\n if Oops\n", {"end", "if"}, {"and"}),
        ("when True when True end ", {"end"}, {"and"}),
        ("when True end ", {"else"}, {"end"}),
        ("if True Pick Nearest ALLY ", {"where", "within"}, {"Up"}),
        ("Wizard: third\nBasic: SNIPE\n", {"Ultimate:", "Memory:", "if"}, {"Basic:"}),
    ],
)
def test_completion_offers_what_fits_in_this_section(typed, offered, not_offered):
    words = set(completions(TEAM + typed, BOOK))
    assert offered <= words
    assert not words & not_offered


def test_a_routine_is_offered_above_where_it_is_written():
    assert completions("if True Run ", BOOK, "\nroutine later end") == ["later"]


def test_every_word_is_explained():
    for place, word in words_of(TEAM):
        if word[0].isalnum():
            assert help_for_word(TEAM[:place], word, BOOK, TEAM[place + len(word) :]), word
    assert help_for_word("if True Move ", "Toward", BOOK, " ALLY").wording == "Toward ALLY"
    assert help_for_word("if ", "ENEMY", BOOK, " Health < 5").about == "About the nearest enemy."
    assert help_for_word("if Count ALLY ", "within", BOOK, " 2 > 1").wording == "Count OBJECT within N"


def test_every_word_on_offer_is_explained():
    for before in ("", "if ", "if True ", "if True Move ", "if True Pick ", "if WALL ", "if Target "):
        for word in completions(before, BOOK):
            assert help_for_word(before, word, BOOK), word


def test_the_handbook_has_the_whole_language_with_its_core_first():
    listed = [wording for rows in reference().values() for wording in rows]
    forms = [form.wording for table in (SENSES, FIGURES, VERBS) for form in table.values()]
    assert {*forms, *DIRECTION.words.values(), *OBJECT.words.values()} <= set(listed)
    assert set(STRUCTURE_WORDS) <= set(STRUCTURE)
    assert listed.index("THREAT") < min(map(listed.index, ["Picked", "Toward ALLY", "Wizard: NAME"]))


def test_each_alternative_is_another_valid_script():
    found = {options for place, _ in words_of(TEAM) if (options := for_word(TEAM, place, BOOK))}
    for options in found:
        assert options.text_with(options.present) == TEAM
        assert len({parse(options.text_with(word)) for word in options.words}) == len(options.words)
    expected = {
        "Toward ALLY",
        "Weakest",
        "Target",
        "fight",
        "rest",
        "Health",
        "Move",
        "or",
        "elif",
        "SNIPE",
        ">=",
    }
    assert expected <= {each.present for each in found}
    assert "95" in for_word(TEAM, TEAM.index("30"), BOOK).words


@pytest.mark.parametrize("member", [0, 1])
def test_a_picker_changes_only_its_member(member):
    text = for_header(TEAM, "Basic", BOOK, member).text_with("SNIPE")
    expected = ["SHIELD_BASH", "FIREBALL"]
    expected[member] = "SNIPE"
    assert [wizard.loadout.basic for wizard in parse(text).wizards] == expected
    assert [written_names(text, BOOK, each)["Basic"] for each in (0, 1)] == expected


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Move Safe", "Move Away"),
        ("Basic Lead", "Basic Aim"),
        ("when fight", "when fight and Mana > 5"),
        ("    if Target Distance", "    if Bleeding Move Inward\n    if Target Distance"),
        ("    if Target Distance <= Range Basic Lead\n", ""),
        ("Memory: hits", "Memory: hits, misses"),
        ("Wizard: archer\n", "Wizard: archer\nBasic: SNIPE\n"),
        ("Mana < 5 or Clock -2 > 9", "Mana < 9"),
        ("Wizard: archer\n", "Wizard: archer\nroutine wait\n  if True\n  Do Nothing\nend\n\n"),
    ],
)
def test_one_change_to_a_team_leaves_all_other_lines_alone(old, new):
    assert rewritten(TEAM, parse(TEAM.replace(old, new)), BOOK) == TEAM.replace(old, new)


@pytest.mark.parametrize("text", [TEAM, "# A pair.\n" + " ".join(word for _, word in words_of(TEAM))])
def test_any_change_of_blocks_reads_back_and_keeps_the_headers_as_written(text):
    dice, extra = (
        Random(1),
        parse("if Slowed Stop when Bleeding if True Move Inward end when True end").blocks,
    )
    for _ in range(60):
        script = parse(text)
        for _ in range(3):
            path, block = dice.choice(list(all_blocks(script)))
            changed = replace(block, condition=extra[0].condition)
            script = with_blocks_at(script, path, *dice.sample([block, changed, *extra], dice.randrange(3)))
        after = rewritten(text, script, BOOK)
        assert parse(after) == script
        assert after.startswith("# A pair.\nShared")


def test_every_written_block_has_a_span():
    text = "routine a\nif True\nStop\nend\nwhen True\nif True Run a\nend"
    assert diagnose(text).spans == ((2, 3), (5, 7), (6, 6))


def test_enter_indents_a_body_and_puts_its_end_back():
    buffer = Buffer()
    for line in ("routine a", "when True  # end", "if True Stop", "end", "end", "if True Run a"):
        buffer.type(line)
        break_line(buffer)
    assert buffer.text == "routine a\n  when True  # end\n    if True Stop\n  end\nend\nif True Run a\n"


def test_structure_figures_and_names_have_their_colours():
    colours = [colour for *_, colour in colour_spans("when siege Clock 5 typo", declared_names(TEAM))]
    assert colours == [theme.ARCANE, OWN_NAME, FIGURE, LITERAL, theme.TEXT]


def test_a_locked_loadout_may_name_anything():
    text = "Basic: CLAW\nif True Move Up"
    assert Editor(None, text).diagnostics.error
    assert Editor(None, text, ignores_loadout=True).diagnostics.spans == ((2, 2),)


def test_no_broken_text_upsets_the_tools():
    dice, words = (
        Random(1),
        [*TEAM.split(" "), "", ":", "\n", "end", "routine", "Wizard:", "(", "-", "é", "9x"],
    )
    for _ in range(400):
        first = dice.randrange(len(words))
        text = " ".join(dice.choice([word] * 5 + [dice.choice(words)]) for word in words[first : first + 30])
        place = dice.randrange(len(text) + 1)
        before, after = text[:place], text[place:]
        for word in [*completions(before, BOOK, after)[:3], after[:2]]:
            help_for_word(before, word, BOOK, after)
        options = for_word(text, place, BOOK)
        assert options is None or options.present in ("", *options.words)
        assert for_header(text, "Ultimate", BOOK).words == tuple(BOOK.ultimates)
