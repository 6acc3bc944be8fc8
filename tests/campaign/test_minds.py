import pytest

from tests.campaign.tables import begin
from waizards.campaign.practice_battles import next_battle_slot, other_battle_slots, training_battles
from waizards.campaign.rules.battles import has_new_minds, lineup
from waizards.campaign.rules.maps import levels
from waizards.campaign.rules.minds import (
    give_mind,
    is_unedited,
    path_to_edit,
    reload_minds,
    script_of,
    stock_mind,
)
from waizards.campaign.rules.moves import GiveOrder, act
from waizards.campaign.rules.orders import ORDERS
from waizards.campaign.rules.rounds import fight
from waizards.campaign.rules.state import Seat
from waizards.campaign.rules.units import UNITS
from waizards.campaign.saves import load_campaign, save_campaign
from waizards.campaign.session import start_next_round
from waizards.errors import BadInput
from waizards.script.syntax.parser import parse
from waizards.script.tooling.warnings import warnings_for
from waizards.sim.match import Match
from waizards.storage.files import write_text
from waizards.storage.library import SCRIPTS


@pytest.fixture
def script(tmp_path):
    path = tmp_path / "mine.txt"
    path.write_text("Basic: SNIPE\nif True Move Up")
    return path


def blocks(lineup):
    return lineup.teams[0][0].script.blocks


@pytest.mark.parametrize("name", UNITS)
def test_every_unit_has_a_clean_mind_and_an_evolved_one_with_its_loadout(name):
    assert warnings_for(stock_mind(name)) == []
    assert script_of(Seat("", 0, evolved=True), name).loadout == stock_mind(name).loadout


def test_a_unit_takes_a_new_mind_but_keeps_its_loadout(script):
    campaign = give_mind(begin(owned="Warrior"), "Warrior", script)
    mine = lineup(campaign).teams[0][0].script
    assert (mine.blocks, mine.loadout) == (parse("if True Move Up").blocks, stock_mind("Warrior").loadout)
    assert all(fighter.script is stock_mind(fighter.name) for fighter in lineup(campaign).teams[1])
    assert blocks(lineup(give_mind(campaign, "Warrior", None))) == stock_mind("Warrior").blocks


def test_a_reload_during_a_battle_is_only_practice_until_the_next(script):
    fought = fight(give_mind(begin(owned="Warrior"), "Warrior", script))
    script.write_text("if True Move Down")
    reloaded, errors = reload_minds(fought)
    assert (errors, blocks(lineup(reloaded)), reloaded.battles) == (
        {},
        blocks(lineup(fought)),
        fought.battles,
    )
    new = parse("if True Move Down").blocks
    assert blocks(lineup(reloaded, practice=True)) == blocks(lineup(start_next_round(reloaded))) == new


@pytest.mark.parametrize("text", ["if True Move Sideways", "", None])
def test_a_failed_reload_keeps_the_last_good_mind(script, text):
    campaign = give_mind(begin(owned="Warrior"), "Warrior", script)
    script.unlink() if text is None else script.write_text(text)
    reloaded, errors = reload_minds(campaign)
    assert (reloaded, list(errors)) == (campaign, ["Warrior"])


def test_drills_put_the_unit_first_among_team_mates():
    name, mind, battles = training_battles("wITCH", 1)
    assert (name, mind) == ("Witch", stock_mind("Witch"))
    assert all(team[0].name == "Witch" and len(team) > 1 for battle in battles for team in battle.teams)
    with pytest.raises(BadInput, match="did you mean 'Witch'"):
        training_battles("wich", 1)


@pytest.mark.parametrize(("owned", "count"), [("Mage Mage Knight", 2), ("Knight Archer Monk", 1), ("", 1)])
def test_a_practice_battle_sets_the_unit_against_the_next_rival(owned, count):
    campaign = begin(owned=owned)
    slot = next_battle_slot(campaign, "Mage")
    battle, seats = slot.lineup, slot.places
    assert [battle.teams[0][seat].name for seat in seats] == ["Mage"] * count
    assert [fighter.name for fighter in battle.teams[1]] == [piece.name for piece in campaign.opponent.board]
    assert slot.opponent_name == campaign.opponent.name


def test_other_rehearsals_meet_every_rival_and_every_level():
    campaign = begin(owned="Mage Knight")
    lineups = [slot.lineup for slot in other_battle_slots(campaign, "Mage")]
    assert {each.level.name for each in lineups} == {level.name for level in levels()}
    assert {tuple(fighter.name for fighter in each.teams[1]) for each in lineups} == {
        tuple(piece.name for piece in seat.board) for seat in campaign.seats[1:]
    }


def test_a_mind_may_name_anything_in_its_header_and_its_mistakes_keep_their_lines(script):
    script.write_text("Passive1: GIANT\nBasic: LASER_BEAM\nif True Move Toward")
    campaign = fight(give_mind(begin(owned="Warrior"), "Warrior", script))
    assert blocks(lineup(campaign)) == parse("if True Move Toward").blocks
    script.write_text("Passive1: GIANT\nif True Move Towrad")
    with pytest.raises(BadInput, match=r"mine.txt:2:.*Toward"):
        give_mind(campaign, "Warrior", script)


@pytest.mark.parametrize("chosen", ["brawler", None])
def test_a_bundled_or_stock_mind_is_edited_as_a_copy_that_replaces_no_earlier_edit(chosen):
    campaign, edits = begin(owned="Knight"), set()
    for source in (None, chosen, chosen):
        campaign = give_mind(campaign, "Knight", source and SCRIPTS.find(source))
        path = path_to_edit(campaign, "Knight")
        assert not path.exists() and path.is_relative_to(SCRIPTS.own_folder)
        write_text(path, "if True Move Up")
        edits.add(path)
        assert path_to_edit(give_mind(campaign, "Knight", path), "Knight") == path
    assert len(edits) == 3


def test_a_mind_whose_file_is_gone_is_edited_in_the_home(script):
    campaign = give_mind(begin(), "Knight", script)
    script.unlink()
    assert path_to_edit(campaign, "Knight") == SCRIPTS.own_folder / "units" / "knight-mine.txt"


def sharing(path, prefix, count):
    path.write_text(f"Shared: {', '.join(f'{prefix}{number}' for number in range(count))}\nif True Move Up")
    return path


def test_the_units_of_a_board_share_memory_by_name(script, tmp_path):
    script.write_text("Shared: plan\nif True Set plan to 7")
    (reader := tmp_path / "reader.txt").write_text(
        "Shared: other, plan\nMemory: seen\nif True Set seen to plan"
    )
    campaign = give_mind(give_mind(begin(owned="Warrior Mage"), "Warrior", script), "Mage", reader)
    match = Match(lineup(campaign), 1)
    match.seek(100)
    wizards = range(len(match.scene.players))
    assert [match.memory(each).own for each in wizards if match.fighter(each).script.memory] == [{"seen": 7}]


def test_a_team_file_is_refused_as_a_mind(script):
    campaign = give_mind(begin(owned="Warrior"), "Warrior", script)
    script.write_text("Wizard: tank\nif True Move Up")
    with pytest.raises(BadInput, match="this is a team file"):
        give_mind(campaign, "Mage", script)
    reloaded, errors = reload_minds(campaign)
    assert (reloaded, list(errors)) == (campaign, ["Warrior"])


def test_too_many_shared_names_are_refused_even_for_a_unit_not_yet_bought(tmp_path):
    first, second = sharing(tmp_path / "first.txt", "a", 9), sharing(tmp_path / "second.txt", "b", 9)
    campaign = give_mind(begin(owned="Warrior"), "Warrior", first)
    with pytest.raises(BadInput, match="16 shared names between them"):
        give_mind(campaign, "Mage", second)
    campaign = give_mind(campaign, "Mage", sharing(second, "a", 9))
    sharing(second, "b", 9)
    reloaded, errors = reload_minds(campaign)
    assert (reloaded, list(errors)) == (campaign, ["Mage"])
    save_campaign(fight(reloaded))
    assert load_campaign().minds == campaign.minds
    sharing(first, "b", 9)
    assert reload_minds(campaign)[1] == {}


def test_an_own_mind_is_unedited_until_its_file_changes(script):
    campaign = give_mind(begin(), "Knight", script)
    assert is_unedited(campaign, "Knight", script)
    write_text(copy := script.with_name("copy.txt"), script.read_text())
    assert not is_unedited(campaign, "Knight", copy)
    write_text(script, script.read_text() + "\n# A note")
    assert not is_unedited(campaign, "Knight", script)
    script.unlink()  # The copy that replaces a lost file must reach the unit, even with no edit.
    write_text(restored := path_to_edit(campaign, "Knight"), campaign.minds["Knight"].text)
    assert not is_unedited(campaign, "Knight", restored)


def test_leaving_an_order_during_a_battle_is_a_change_of_mind():
    battle = fight(act(begin(owned="Knight"), GiveOrder("Knight", ORDERS["Knight"][0].name)))
    assert not has_new_minds(battle) and has_new_minds(give_mind(battle, "Knight", None))
