"""The bundled scripts. How even they are is measured by benchmarks/balance.py."""

from collections import Counter

import pytest

from waizards.levels.file_format import load_level
from waizards.script.syntax.parser import parse
from waizards.script.syntax.walking import block_count
from waizards.script.tooling.warnings import warnings_for
from waizards.sim.batch import MatchSeries, play_counting_blocks
from waizards.sim.lineup import Fighter, line_up
from waizards.spellbook.book import NO_PASSIVE, bundled_spellbook
from waizards.spellbook.spells import Shape
from waizards.storage.library import FIRST_SCRIPT, LEVELS, SCRIPTS

BOOK = bundled_spellbook()
TEXTS = {path.stem: path.read_text(encoding="utf-8") for path in SCRIPTS.bundled()}
FIELD = {name: parse(text, name, BOOK) for name, text in TEXTS.items()}
LOADOUTS = [script.loadout for name, script in FIELD.items() if name != FIRST_SCRIPT]


def test_the_styles_use_every_spell_but_those_that_need_an_ally():
    used = {name for loadout in LOADOUTS for name in (loadout.basic, loadout.ultimate)}
    assert used == {name for name, spell in BOOK.spells.items() if spell.shape is not Shape.ALLY_LINE}


def test_the_styles_carry_every_passive():
    carried = {passive for loadout in LOADOUTS for passive in loadout.passives}
    assert carried | {NO_PASSIVE} == set(BOOK.passives)


def test_there_are_a_dozen_styles_and_no_two_share_both_spells():
    pairs = Counter((loadout.basic, loadout.ultimate) for loadout in LOADOUTS)
    assert len(pairs) == pairs.total() >= 12


@pytest.mark.parametrize("name", FIELD)
def test_a_script_is_short_commented_and_without_warnings(name):
    assert not warnings_for(FIELD[name])
    assert block_count(FIELD[name]) <= 25
    assert TEXTS[name].startswith("# ")
    assert "\n\n# " in TEXTS[name]


@pytest.mark.parametrize("name", FIELD)
def test_every_block_fires_in_play(name):
    levels = [load_level(LEVELS.find(level)) for level in ("ruins", "shrines_cloister", "orbs_court")]
    pairs = [(Fighter(FIELD[name]), Fighter(parse(text))) for text in TEXTS.values()]
    lineups = [line_up(levels[0], pair, 3) for pair in pairs] + [
        line_up(each, pairs[0], 3) for each in levels
    ]
    _, tally = play_counting_blocks([MatchSeries(lineup, 1, 6) for lineup in lineups], FIELD[name])
    assert tally.fired.all()


@pytest.mark.parametrize("name", FIELD)
def test_the_manual_gives_its_loadout(name, pytestconfig):
    page = (pytestconfig.rootpath / "docs" / "styles.md").read_text(encoding="utf-8")
    row = next(line for line in page.splitlines() if line.startswith(f"| `{name}`"))
    loadout = FIELD[name].loadout
    assert all(word in row for word in {loadout.basic, loadout.ultimate, *loadout.passives} - {NO_PASSIVE})
