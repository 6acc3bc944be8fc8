from msgspec.structs import fields

from waizards.spellbook import describe
from waizards.spellbook.book import bundled_spellbook
from waizards.spellbook.traits import Traits


def test_the_manuals_page_is_current(pytestconfig):
    page = (pytestconfig.rootpath / "docs" / "spellbook.md").read_text(encoding="utf-8")
    advice = "run: python -m waizards.spellbook.describe > docs/spellbook.md"
    assert page.strip() == describe.manual_page(bundled_spellbook()), advice


def test_a_spell_in_words():
    assert describe.figures(bundled_spellbook().basics["FIREBALL"]) == (
        "10 mana, 1 s cooldown. Flies 7 tiles at 3.8 tiles a second; 40 damage."
    )


def test_traits_are_worded_against_a_plain_wizard():
    assert describe.trait_figures(Traits()) == ""
    assert describe.trait_figures(Traits(health=120, speed=1.5)) == "+20 health; walks at 75% speed."


def test_every_figure_of_a_body_shows_in_its_words():
    raised = {field.name: field.default + 1 for field in fields(Traits)}
    words = describe.trait_figures(Traits(**raised))
    for name, value in raised.items():
        assert describe.trait_figures(Traits(**raised | {name: value + 1})) != words, name
