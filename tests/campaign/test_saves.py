import pytest

from tests.campaign.tables import begin
from waizards.campaign.moves import Buy, Hold, Skip, act, refusal
from waizards.campaign.rounds import fight, next_round
from waizards.campaign.saves import load_campaign, load_history, logged_picks, save_campaign
from waizards.campaign.start import new_campaign
from waizards.campaign.state import Phase
from waizards.errors import BadInput


def test_a_campaign_resumes_after_any_action_with_the_same_shops_to_come():
    assert load_campaign() is None
    steps = [
        *(lambda campaign, move=move: act(campaign, move) for move in (Buy(0), Hold(2), Skip())),
        fight,
        next_round,
    ]
    campaign = new_campaign(7)
    for step in steps * 2:
        save_campaign(campaign)
        resumed, campaign = step(load_campaign()), step(campaign)
        assert resumed == campaign


def test_a_finished_run_enters_the_history_once():
    for seed in (1, 2):
        campaign = next_round(fight(begin(seed, life=1)))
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
        campaign = next_round(fight(campaign))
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
    save_campaign(next_round(fight(begin(life=1))))
    assert len(load_history()) == 1
    assert len(list(home.rglob("*.unreadable-1"))) == 2
