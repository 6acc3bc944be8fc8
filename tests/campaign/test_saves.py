import json
import shutil
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from tests.campaign.tables import begin, in_round
from waizards.campaign.rules import figures
from waizards.campaign.rules.battles import lineup, match_to_watch
from waizards.campaign.rules.minds import give_mind, path_to_edit, reload_minds
from waizards.campaign.rules.moves import (
    Arrange,
    Buy,
    BuyTome,
    GiveOrder,
    Hold,
    Sell,
    Skip,
    TakeRelic,
    act,
    refusal,
)
from waizards.campaign.rules.orders import ready_minds
from waizards.campaign.rules.rounds import fight, next_round
from waizards.campaign.rules.state import Phase
from waizards.campaign.rules.units import UNITS
from waizards.campaign.saves import load_campaign, load_history, logged_picks, open_rank, save_campaign
from waizards.campaign.session import new_campaign, start_next_round
from waizards.errors import BadInput
from waizards.spellbook.traits import Traits
from waizards.storage.files import write_text

FIRST_RELEASE = Path(__file__).parents[1] / "storage/released/0.1.0"
WEAK_FIREBALL = "[basics.FIREBALL]\ndamage = 1\n"


def test_a_campaign_resumes_after_any_action_with_the_same_shops_to_come():
    assert load_campaign() is None
    steps = [
        *(lambda campaign, move=move: act(campaign, move) for move in (Buy(0), Hold(2), Skip())),
        fight,
        start_next_round,
    ]
    campaign = new_campaign(7)
    for step in steps * 2:
        save_campaign(campaign)
        resumed, campaign = step(load_campaign()), step(campaign)
        assert resumed == campaign


def test_a_finished_run_enters_the_history_once():
    for seed in (1, 2):
        campaign = start_next_round(fight(begin(seed, life=1)))
        save_campaign(campaign)
        save_campaign(campaign)
    assert [(run.seed, run.place, run.losses) for run in load_history()] == [(2, 8, 1), (1, 8, 1)]


def test_the_players_picks_teach_the_next_campaigns_echo():
    assert new_campaign(1).echo is None
    campaign = begin(life=999, gold=200)
    while campaign.phase is not Phase.OVER and campaign.round <= 11:
        while campaign.player.picks:
            campaign = act(campaign, Skip() if refusal(campaign, Buy(0)) else Buy(0))
        save_campaign(fight(campaign))
        campaign = start_next_round(fight(campaign))
    assert logged_picks() == list(campaign.picks)
    assert new_campaign(1).echo


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"Knight"', '"Dragon"'),
        ('["Knight",1]', '["Knight",7]'),
        ("null,", ""),
        ('"gold":10', '"gold":-1'),
        ("}}", ""),
        ('"damage":', '"harm":'),
        ('"relics":[]', '"relics":["Grail"]'),
        ('"relics":[]', '"relics":["Prism","Prism"]'),
        ('"relic_offers":[]', '"relic_offers":["Grail"]'),
        ('"relics":[]', '"relics":["Guild Seal"]'),  # It would leave the first round's shop empty.
        ('"tomes":[]', '"tomes":[["Knight","DOOM"]]'),
        ('"tome_offer":null', '"tome_offer":["Dragon","SNIPE"]'),
        ('"orders":[]', '"orders":[["Knight","../../mine"]]'),
        ('"boss":""', '"boss":"Nobody"'),
        ('"rank":0', '"rank":11'),
        ('"bleed":[', '"bleed":[-'),
        ('"unarranged":null', '"unarranged":[]'),
        ('"minds":{}', '"minds":{"Knight":{"path":"mine.txt","text":"if True Move Towrad"}}'),
    ],
)
def test_a_damaged_save_is_reported_and_kept(home, old, new):
    save_campaign(begin(owned="Knight"))
    path = home / "campaign" / "campaign.json"
    damaged = path.read_text().replace(old, new)
    path.write_text(damaged)
    with pytest.raises(BadInput, match="damaged"):
        load_campaign()
    save_campaign(begin())
    assert path.with_name("campaign.json.unreadable-1").read_text() == damaged


def test_a_damaged_history_or_log_does_not_stop_play(home):
    (home / "campaign").mkdir()
    for name in ("history", "picks"):
        (home / "campaign" / f"{name}.json").write_text("{")
    new_campaign(1)
    save_campaign(start_next_round(fight(begin(life=1))))
    assert len(load_history()) == 1
    assert len(list(home.rglob("*.unreadable-1"))) == 2


def rewrite_save(home, change):
    path = home / "campaign" / "campaign.json"
    stored = json.loads(path.read_text())
    change(stored["content"]["campaign"])
    path.write_text(json.dumps(stored))


@pytest.mark.parametrize("carry", [shutil.copytree, shutil.move])
@pytest.mark.parametrize("stored", [None, "{home}/ai/mine.txt", r"C:\Users\Ann\waizards\ai\mine.txt"])
def test_a_mind_is_edited_and_reloaded_in_the_home_where_it_now_is(
    home, tmp_path_factory, monkeypatch, carry, stored
):
    write_text(home / "ai" / "mine.txt", "if True Move Up")
    save_campaign(give_mind(begin(), "Knight", home / "ai" / "mine.txt"))
    if stored:  # As release 0.1.0 wrote it.
        rewrite_save(home, lambda saved: saved["minds"]["Knight"].update(path=stored.format(home=home)))
    carry(home, other := tmp_path_factory.mktemp("elsewhere") / "home")
    monkeypatch.setenv("WAIZARDS_HOME", str(other))
    assert path_to_edit(load_campaign(), "Knight") == other / "ai" / "mine.txt"
    write_text(other / "ai" / "mine.txt", "if True Move Down")
    assert reload_minds(load_campaign())[0].minds["Knight"].text == "if True Move Down"
    save_campaign(load_campaign())
    assert '"path":"ai/mine.txt"' in (other / "campaign" / "campaign.json").read_text()


@pytest.mark.parametrize("spellbook", [WEAK_FIREBALL, "[basics.FIREBAL"])
def test_a_campaign_keeps_the_spellbook_that_it_began_with(home, spellbook):
    save_campaign(fought := fight(begin(owned="Mage Mage Sorcerer")))
    later = fight(start_next_round(fought))
    write_text(home / "spellbook.toml", spellbook)
    resumed = load_campaign()
    assert match_to_watch(resumed).forecast().winner == fought.player_battles[-1].winner
    assert fight(start_next_round(resumed)) == later


def test_a_campaign_keeps_changed_rules_and_its_history_names_them(home):
    write_text(home / "spellbook.toml", WEAK_FIREBALL)
    save_campaign(begin(owned="Mage", life=1))
    (home / "spellbook.toml").unlink()
    assert lineup(load_campaign()).rules.spellbook.basics["FIREBALL"].damage == 1
    save_campaign(start_next_round(fight(load_campaign())))
    assert "FIREBALL damage 1" in load_history()[0].changed_rules


def test_a_campaign_keeps_the_units_figures_that_it_began_with(monkeypatch):
    save_campaign(campaign := begin(owned="Knight Golem"))
    before = fight(campaign)
    monkeypatch.setitem(UNITS, "Knight", replace(UNITS["Knight"], body=Traits(health=1)))
    monkeypatch.setattr(figures, "_figures_with", figures._figures_with.__wrapped__)
    assert fight(begin(owned="Knight Golem")).battles != before.battles
    assert fight(load_campaign()) == before


def test_a_battle_saved_without_its_figures_is_shown_only_if_it_goes_as_it_did(home):
    save_campaign(fight(begin(owned="Mage Mage Sorcerer")))
    rewrite_save(home, lambda saved: saved.pop("figures"))
    assert match_to_watch(load_campaign())
    write_text(home / "spellbook.toml", WEAK_FIREBALL)
    assert match_to_watch(load_campaign()) is None
    write_text(home / "spellbook.toml", "[basics.FIREBAL")
    assert match_to_watch(load_campaign())


def test_a_campaign_of_the_first_release_plays_on_to_its_end(home):
    shutil.copytree(FIRST_RELEASE, home, dirs_exist_ok=True)
    campaign, history, picks = load_campaign(), load_history(), logged_picks()
    while campaign.phase is not Phase.OVER:
        save_campaign(act(campaign, TakeRelic(0)) if campaign.player.relic_offers else campaign)
        campaign = start_next_round(fight(load_campaign()))
    save_campaign(campaign)
    assert campaign.player.place and any(battle.pairing.boss for battle in campaign.battles)
    [latest, *earlier] = load_history()
    assert (latest.seed, earlier, logged_picks()) == (2, history, picks)
    assert latest.relics == campaign.player.relics != ()
    assert [json.loads(path.read_text())["version"] for path in (home / "campaign").iterdir()] == [2, 2, 2]


def test_the_first_releases_advisors_stay_as_strong_and_its_wins_open_a_rank(home):
    shutil.copytree(FIRST_RELEASE, home, dirs_exist_ok=True)
    rewrite_save(home, lambda saved: saved["seats"][1].update(policy="advisor"))
    assert load_campaign().seats[1].policy == "planner" and open_rank() == 0
    path = home / "campaign" / "history.json"
    path.write_text(path.read_text().replace('"place":8', '"place":1'))
    assert open_rank() == 1


@pytest.mark.parametrize("version", [0, 3])
def test_a_save_of_an_unknown_version_is_refused(home, version):
    save_campaign(begin())
    path = home / "campaign" / "campaign.json"
    path.write_text(path.read_text().replace('"version":2', f'"version":{version}'))
    with pytest.raises(BadInput, match=f"version {version}"):
        load_campaign()


def test_relics_tomes_and_a_bosss_battle_are_saved_whole():
    campaign = act(in_round(begin(owned="Knight"), 4), TakeRelic(0), BuyTome(), Skip())
    for each in campaign, fight(campaign):
        save_campaign(each)
        assert load_campaign() == each
    assert logged_picks()[0].assets.relics == campaign.player.relics


def test_a_mind_with_a_comment_in_another_encoding_is_saved(home):
    (path := home / "mine.txt").write_bytes("# café\nif True Move Up".encode("cp1252"))
    save_campaign(given := give_mind(begin(owned="Knight"), "Knight", path))
    assert lineup(load_campaign()).teams[0][0].script.blocks == lineup(given).teams[0][0].script.blocks
    assert load_campaign().minds == given.minds


def test_a_history_that_another_program_holds_is_not_replaced(monkeypatch):
    save_campaign(start_next_round(fight(begin(1, life=1))))
    second, open_file = start_next_round(fight(begin(2, life=1))), Path.open

    def open_unless_history(path, *arguments, **options):
        if path.name == "history.json":
            raise PermissionError("Access is denied")
        return open_file(path, *arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", open_unless_history)
        with pytest.raises(BadInput, match="denied"):
            save_campaign(second)
    save_campaign(second)
    assert [run.seed for run in load_history()] == [2, 1]


@pytest.mark.parametrize("seed", range(3))
def test_whatever_legal_play_reaches_can_be_saved_and_loaded(seed):
    rng, campaign = Random(seed), new_campaign(seed, rank=5 * seed)
    while campaign.phase is not Phase.OVER:
        for _ in range(20):
            unit, offer, slot = rng.choice(list(UNITS)), rng.randrange(3), rng.randrange(21)
            order = GiveOrder(unit, rng.choice(ready_minds(unit)))
            move = rng.choice(
                [Buy(offer), Hold(offer), TakeRelic(offer), BuyTome(), Sell(slot), Arrange(), order]
            )
            campaign = campaign if refusal(campaign, move) else act(campaign, move)
        save_campaign(campaign)
        assert load_campaign() == campaign
        campaign = next_round(fight(campaign))
