import pytest

from waizards.errors import BadInput
from waizards.script.syntax.parser import parse
from waizards.spellbook.book import bundled_spellbook, from_figures, load_spellbook
from waizards.spellbook.differences import changed_rules, rules_notice


@pytest.fixture
def override(home):
    def load(text):
        (home / "spellbook.toml").write_text(text, encoding="utf-8-sig")
        return load_spellbook()

    return load


def test_the_players_file_changes_single_figures_and_is_read_again(override):
    assert override("[basics.fireball]\ndamage = 55").basics["FIREBALL"].damage == 55
    book = override('[Basics.FIREBALL]\r\ndamage = "60"')
    assert (book.basics["FIREBALL"].damage, book.basics["FIREBALL"].range) == (60, 7)
    assert book.ultimates == bundled_spellbook().ultimates
    assert bundled_spellbook().basics["FIREBALL"].damage == 40


def test_a_new_spell_is_only_data(override):
    override('[basics.WALL]\nabout = "Zap."\nshape = "line"\nmana = 5\ncooldown = 1\nrange = 2')
    assert parse("Basic: wall").loadout.basic == "WALL"


def test_a_book_survives_being_plain_data():
    book = bundled_spellbook()
    again = from_figures(book.figures(), "replay")
    assert (again.spells, again.passives) == (book.spells, book.passives)


def test_a_book_with_an_empty_section_is_refused():
    with pytest.raises(BadInput, match="no passives"):
        from_figures(bundled_spellbook().figures() | {"passives": {}}, "replay")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("[basics.FIREBALL]\ndamge = 1", ["basics.FIREBALL", "`damge`", "did you mean `damage`"]),
        ("[basics.FIREBALL]\ndamage = -1", ["basics.FIREBALL", "`damage`"]),
        ("[basics.FIREBALL]\ndamage = nan", ["basics.FIREBALL", "`damage`"]),
        ('[basics.FIREBALL]\nrange = "far"', ["basics.FIREBALL", "`range`"]),
        ("[basics.FIREBALL]\nspeed = 0", ["basics.FIREBALL", "`speed`"]),
        ('[basics.FIREBALL]\nshape = "ball"', ["basics.FIREBALL", "`shape`", "missile, seeker"]),
        ("[passives.MANA_STARR]\nmana_gain = 9", ["passives.MANA_STARR", "did you mean `MANA_STAR`"]),
        ('[basics.ZAP]\nabout = "Zap."', ["basics.ZAP", "`shape`"]),
        ("[spells.FIREBALL]\ndamage = 1", ["unknown section 'spells'"]),
        ("[FIREBALL]\ndamage = 1", ["FIREBALL", "[basics.FIREBALL]"]),
        ("[basics.FIREBALL]\ndamage: 1", ["line 2"]),
    ],
)
def test_a_mistake_names_the_file_the_entry_and_the_field(text, named, override):
    with pytest.raises(BadInput) as caught:
        override(text)
    for part in ["spellbook.toml", *named]:
        assert part in str(caught.value)


def test_a_spellbook_that_was_saved_with_txt_added_is_named(home, override):
    (home / "spellbook.toml.txt").write_text("[basics.FIREBALL]\ndamage = 5")
    with pytest.raises(BadInput, match=r"spellbook\.toml\.txt: .* Rename it to spellbook\.toml"):
        load_spellbook()
    assert override("[basics.FIREBALL]\ndamage = 6").basics["FIREBALL"].damage == 6


def test_only_changes_that_affect_play_are_named(override):
    assert rules_notice(override('[basics.FIREBALL]\ndamage = 40\nabout = "Hot."')) == ""
    book = override('[basics.FIREBALL]\nshape = "wave"\nrange = 2\ndamage = 5.5\n[passives.BIG]\nabout = ""')
    named = ["FIREBALL shape wave (was missile)", "FIREBALL range 2 (was 7)", "FIREBALL damage 5.5 (was 40)"]
    assert changed_rules(book) == [*named, "BIG added"]
    assert rules_notice(book) == f"Changed rules: {', '.join(named)} and 1 more"
