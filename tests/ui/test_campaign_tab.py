import dataclasses
from collections.abc import Iterator
from functools import cache

import pygame
import pytest
from msgspec.structs import replace

from tests.abuse.monkey import Monkey
from tests.ui.layout_check import layout_faults
from waizards.analysis.statistics import Estimate
from waizards.campaign.ai.advice_reasons import Fact, FactKind
from waizards.campaign.ai.advisor import advise, follow
from waizards.campaign.ai.advisor_search import Effort
from waizards.campaign.ai.arranging import ArrangingEffort, order_chances
from waizards.campaign.ai.search import Outlook
from waizards.campaign.rules import board, economy
from waizards.campaign.rules.battles import lineup
from waizards.campaign.rules.bosses import BOSS_ROUNDS, boss_in
from waizards.campaign.rules.figures import present_figures
from waizards.campaign.rules.maps import level_in
from waizards.campaign.rules.minds import own_mind, stock_mind
from waizards.campaign.rules.moves import GiveOrder, Place, Skip, act
from waizards.campaign.rules.orders import ORDERS, STOCK
from waizards.campaign.rules.relics import RANKS, RELICS, shop_rules
from waizards.campaign.rules.rounds import fight
from waizards.campaign.rules.state import Pairing, Phase
from waizards.campaign.rules.tomes import TOMES
from waizards.campaign.rules.units import UNITS, OwnedUnit
from waizards.campaign.saves import load_campaign, load_history, save_campaign
from waizards.campaign.session import new_campaign
from waizards.errors import BadInput
from waizards.jobs.worker import EndReport, ValueReport
from waizards.jobs.worker_pool import Job, Workers
from waizards.script.syntax.parser import load_script
from waizards.sim.frames import TICKS_PER_SECOND
from waizards.spellbook.describe import title
from waizards.storage.library import SCRIPTS
from waizards.ui.art.icons import campaign_icon
from waizards.ui.battle.wording import cause_of_death
from waizards.ui.screens.campaign.request import CampaignRequest
from waizards.ui.screens.campaign.summary import SummaryScene
from waizards.ui.screens.workshop.scripts.win_rate_job import WinRateJob

FRONT, BACK = 8, 0
BENCH = board.BENCH_SLOTS.start
SHOP = "Warrior", "Archer", "Mage"
LITTLE_EFFORT = {
    "rules.battles.CHANCE_STEPS": (4, 6),
    "ai.arranging.CHANCE_STEPS": (4, 6),
    "ai.arranging.BUTTON_EFFORT": ArrangingEffort(16, 10),
    "ai.advisor.FIRST": Effort(10),
    "ai.advisor.REFINED": Effort(120),
}
IDLER = "if True Do Nothing\n"


@pytest.fixture(autouse=True)
def instant_workers(monkeypatch):
    """Jobs are done on the spot, which spares each test the start of two processes."""

    def start(_, work, *args, done=None, **__):
        job, result = Job(b"", None), work(*args)
        for value in result if isinstance(result, Iterator) else [result]:
            job.receive(ValueReport(value))
        job.receive(EndReport())
        if done:
            done(job)
        return job

    monkeypatch.setattr(Workers, "start", start)
    for name, little in LITTLE_EFFORT.items():
        monkeypatch.setattr(f"waizards.campaign.{name}", little)


@pytest.fixture
def open_app(open_app):
    """Waits for the last save, which would otherwise land in the next test's home."""
    games = []
    yield lambda *arguments: games.append(open_app(*arguments)) or games[-1]
    for game in games:
        game.app.save()


@pytest.fixture
def resume(open_app):
    """Opens the tab on a saved campaign in which the player has those units, by slot, and those figures."""

    def resume(units=None, **figures):
        save_campaign(prepared(units, **figures))
        game = open_app("Campaign")
        game.step(2)
        return game

    return resume


@cache
def opening(round):
    """A campaign that has skipped to that round, in which the rivals still have their first boards."""
    campaign = new_campaign(5)
    size = economy.board_size(round)
    seats = tuple(replace(seat, round=round, slots=board.filled(seat.slots, size)) for seat in campaign.seats)
    boss = boss_in(campaign.seed, round)
    pairings = (
        tuple(Pairing((n, n), True, boss.name) for n in range(len(seats))) if boss else campaign.pairings
    )
    return replace(campaign, round=round, seats=seats, pairings=pairings)


def prepared(units=None, round=1, **figures):
    """`units` are by slot: a name, or a name and its stars."""
    owned = {
        slot: OwnedUnit(*unit) if isinstance(unit, tuple) else OwnedUnit(unit)
        for slot, unit in (units or {}).items()
    }
    slots = tuple(map(owned.get, range(len(board.EMPTY))))
    campaign = replace(opening(round), figures=present_figures())
    return campaign.with_player(
        replace(campaign.player, **{"slots": slots, "shop": SHOP, "gold": 20, **figures})
    )


def campaign(game):
    return game.tab.session.campaign


def player(game):
    return campaign(game).player


def tile(game, slot):
    return game.app.ui.pixel(game.tab.scene.actions.tiles[slot].centre)


def card(game, offer):
    return game.app.ui.pixel(game.tab.scene.actions.cards[offer].centre)


def rest(game):
    """Until units have landed, and a click is no longer half of a double click."""
    game.step(8, seconds=0.1)


def saved(game):
    """What a kill would leave, once the write that the last action set off is through."""
    game.tab.autosave._newest.result()
    return load_campaign()


def test_a_first_campaign_is_chosen_by_difficulty_and_explains_itself(open_app):
    game = open_app("Campaign")
    game.click("Adept")
    assert saved(game).difficulty == "Adept" and game.sees("Buy a unit")
    game.press("F")
    assert campaign(game).phase is Phase.SHOP
    game.press("1")
    game.step()
    assert game.sees("Buy or skip")


def test_every_action_is_saved_and_a_new_window_resumes_there(resume, open_app):
    game = resume()
    for key in "1QSBAF":
        before = campaign(game)
        game.press(key)
        game.step()
        assert before != campaign(game) == saved(game)
    last = campaign(game)
    game.app.close()
    assert campaign(open_app("Campaign")) == last


def test_units_are_dragged_from_shop_to_board_to_bench_and_back_to_the_shop(resume):
    game = resume({FRONT: "Knight", 5: "Monk"})
    game.drag(card(game, 1), tile(game, BACK))
    assert player(game).slots[BACK] == OwnedUnit("Archer")
    rest(game)
    game.drag(tile(game, BACK), tile(game, FRONT))
    assert (player(game).slots[BACK].name, player(game).slots[FRONT].name) == ("Knight", "Archer")
    rest(game)
    game.drag(tile(game, BACK), tile(game, BENCH))
    assert player(game).slots[BACK] and game.sees("Nobody rests on the bench")
    gold = player(game).gold
    game.drag(tile(game, BACK), card(game, 2))
    assert (
        player(game).gold == gold + economy.sale_price(OwnedUnit("Knight")) and not player(game).slots[BACK]
    )


def test_an_offer_dropped_on_a_full_board_waits_on_the_bench_or_swaps_in(resume):
    game = resume({FRONT: "Knight", 5: "Monk", 11: "Golem"})
    game.drag(card(game, 1), tile(game, FRONT))
    assert (player(game).slots[FRONT].name, player(game).slots[BENCH].name) == ("Archer", "Knight")
    rest(game)
    game.drag(card(game, 1), tile(game, BACK))
    assert player(game).slots[BENCH + 1] and not player(game).slots[BACK]


def test_a_merge_is_announced_then_seen_and_heard(resume):
    game, heard = resume({FRONT: "Warrior", 5: "Warrior"}), []
    game.app.ui.play = heard.append
    assert game.sees("Merge!")
    game.press("1")
    assert player(game).board == (OwnedUnit("Warrior", 2),) and heard == ["buy"]
    rest(game)
    assert heard == ["buy", "merge"]


def test_a_refused_buy_says_why_and_changes_nothing(resume):
    game = resume(gold=0)
    before = campaign(game)
    game.click(card(game, 0))
    assert game.sees(f"Warrior costs {UNITS['Warrior'].cost} gold") and campaign(game) == before


@pytest.mark.parametrize("outlook", Outlook)
def test_the_advisor_gives_each_option_a_chance_and_a_place_draws_its_tree_and_is_followed(resume, outlook):
    game = resume({FRONT: "Warrior", 5: "Warrior"})
    game.click("Worst case" if outlook is Outlook.WORST else "Expected")
    *_, advice = advise(campaign(game), outlook)
    assert all(
        game.sees(f"{each.label} {each.chance:.0%} to win {each.place:.2f}") for each in advice.options
    )
    game.press("T")
    game.step()
    last = (advice.best.branches or [advice.best])[-1].forecast
    assert game.sees(f"{last.chance:.0%} to win {last.if_won:.2f} {last.if_lost:.2f} {last.place:.2f}")
    expected = act(campaign(game), *advice.best.moves).player
    game.press("T", "A")
    game.step()
    assert player(game) == expected


def test_the_first_advice_is_shown_at_once_but_only_the_refined_one_is_taken(resume, monkeypatch):
    game = resume({FRONT: "Warrior", 5: "Warrior"})
    before, (*_, refined) = campaign(game), advise(campaign(game))
    job = advise_slowly(game, monkeypatch, dataclasses.replace(refined, refined=False))
    game.press("A")
    game.step(2)
    assert game.sees("A first guess") and game.sees(refined.best.label) and campaign(game) == before
    job.receive(ValueReport(refined))
    game.step()
    assert campaign(game) == follow(before, refined.best)


def test_advice_that_the_check_changes_is_not_taken_until_it_is_asked_for_again(resume, monkeypatch):
    game = resume({FRONT: "Warrior", 5: "Warrior"})
    before, (*_, refined) = campaign(game), advise(campaign(game))
    guess = dataclasses.replace(refined, refined=False, options=refined.options[::-1])
    job = advise_slowly(game, monkeypatch, guess)
    game.press("A")
    job.receive(ValueReport(refined))
    game.step(2)
    assert campaign(game) == before and game.sees("After its check")
    game.press("A")
    game.step()
    assert campaign(game) == follow(before, refined.best)


def test_a_first_guess_quotes_no_chance(resume, monkeypatch):
    game = resume({FRONT: "Warrior", 5: "Warrior"})
    first = next(advise(campaign(game)))
    guess = Fact(FactKind.CHANCE, "", 77, 12, first.best.label, "Skip", True)
    show_advice(game, monkeypatch, first, chance=0.77, facts=(guess,))
    assert game.sees(f"{first.best.label} … to win") and not game.sees("77%")


@pytest.mark.parametrize("moves", [(), (GiveOrder("Warrior", "Hold"),)])
def test_the_owl_marks_fight_only_if_fight_gives_the_advised_chance(resume, monkeypatch, moves):
    game = resume({FRONT: "Warrior"}, picks=0, gold=0, shop=("",) * 3)
    *_, advice = advise(campaign(game))
    steps = tuple(Fact(FactKind.ORDER, move.unit, versus=move.order) for move in moves)
    show_advice(game, monkeypatch, advice, moves=moves, facts=steps)
    assert bool(game.tab.scene.advisor.marked_in_shop) == (not moves)
    assert game.sees("Prepare, then fight") == game.sees("Also gives the Warrior the order") == bool(moves)


def show_advice(game, monkeypatch, advice, **changes):
    """Shows the advice's best option alone, with those changes."""
    options = (dataclasses.replace(advice.best, **changes),)
    advise_slowly(game, monkeypatch, dataclasses.replace(advice, options=options))
    game.step(2)


def advise_slowly(game, monkeypatch, advice):
    """Puts an unfinished job that has got as far as that advice in the advisor's place, and returns it."""
    job = unfinished_job(advice)
    monkeypatch.setattr(game.tab.scene.advisor._latest, "ask", lambda *_: job)
    return job


def unfinished_job(value):
    job = Job(b"", None)
    job.receive(ValueReport(value))
    return job


def test_arrange_is_lit_only_for_a_better_board_and_can_be_undone(resume, monkeypatch):
    monkeypatch.setattr("waizards.campaign.ai.arranging.BUTTON_EFFORT", ArrangingEffort(48, 10))
    game = resume({FRONT: "Archer", 5: "Monk", 11: "Alchemist", BENCH: ("Golem", 3)})
    before = player(game)
    game.click(next(text for text, _ in game.texts if text.startswith("Arrange for")))
    assert OwnedUnit("Golem", 3) in player(game).board and game.sees("100% to win")
    assert not game.sees("Arrange for")
    arranged = player(game)
    game.press("R")
    assert player(game) == arranged
    game.press("U")
    assert saved(game).player == before


def test_a_card_sells_no_other_unit_than_its_own(resume):
    game = resume({FRONT: "Knight", BACK: "Archer"})
    game.click(tile(game, FRONT))
    save_campaign(swapped := act(campaign(game), Place(FRONT, BACK)))  # By another window.
    game.click(f"Sell for {economy.sale_price(OwnedUnit('Knight'))} gold")
    assert campaign(game) == swapped and game.sees("nothing was sold")


def test_a_double_click_that_opens_a_card_does_not_press_what_comes_under_it(resume):
    game = resume({FRONT: "Knight"}, picks=0, shop=("",) * 3)
    game.app.window._window.size = 1024, 600
    game.step(2)
    before, label = campaign(game), game.find(STOCK)
    game.click(label)
    rest(game)
    sell = label[0], game.find(f"Sell for {economy.sale_price(OwnedUnit('Knight'))} gold")[1]
    game.press("Esc")
    game.click(sell)
    game.click(sell)
    assert game.sees("Edit mind") and campaign(game) == before
    rest(game)
    game.click(sell)
    assert not player(game).board


def test_advice_that_was_asked_for_is_not_taken_under_an_open_card(resume, monkeypatch):
    game = resume({FRONT: "Warrior", 5: "Warrior"})
    before, (*_, refined) = campaign(game), advise(campaign(game))
    job = advise_slowly(game, monkeypatch, dataclasses.replace(refined, refined=False))
    game.press("A")
    game.click(tile(game, FRONT))
    job.receive(ValueReport(refined))
    game.step(2)
    assert campaign(game) == before
    game.press("Esc")
    game.step()
    assert campaign(game) == follow(before, refined.best)


def test_offers_say_when_the_bench_has_no_room_for_them(resume):
    others = [name for name in UNITS if name not in SHOP]
    assert resume(dict(zip((0, 1, 2, *board.BENCH_SLOTS), others, strict=False))).sees("Bench full")


def test_own_counts_the_units_inside_a_merged_one(resume):
    assert resume({FRONT: ("Warrior", 2), 5: "Warrior"}).sees("Own 4")


def test_a_second_hold_says_that_it_releases_the_first(resume):
    game = resume()
    game.press("Q", "W")
    assert game.sees("the Warrior is released") and player(game).assets.held == "Archer"


def test_a_relic_is_chosen_before_the_shop_opens(resume):
    names = tuple(RELICS)[:3]
    game = resume({FRONT: "Knight"}, round=3, relic_offers=names)
    assert all(map(game.sees, names)) and game.sees("A relic bends the rules") and not game.sees("Buy a pick")
    game.press("2")
    game.step()
    assert saved(game).player.relics == names[1:2] and game.sees("Buy a pick")


def test_every_relic_has_a_picture_of_its_own():
    pictures = {pygame.image.tobytes(campaign_icon(name, 16), "RGBA") for name in [*RELICS, "an unknown one"]}
    assert len(pictures) == len(RELICS) + 1


def test_a_tome_is_bought_and_shows_on_the_card_of_its_unit(resume):
    tome = next(iter(TOMES))
    game = resume({FRONT: tome.unit}, round=5, tome_offer=tome)
    game.click(f"Tome of {title(tome.spell)}")
    assert saved(game).player.tomes == (tome,) and not game.sees("Tome of")
    game.click(tile(game, FRONT))
    assert game.sees(f"{title(tome.spell)} Tome")
    game.click(STOCK)
    assert game.sees(tome.spell)  # In the header of its mind.


def test_a_card_shows_the_chance_under_each_order_and_a_click_gives_it(resume):
    game = resume({FRONT: "Knight"}, picks=0, shop=("",) * 3)
    *_, chances = order_chances(campaign(game), "Knight")
    game.click(STOCK)
    for order in ORDERS["Knight"]:
        game.click(order.name)
        assert saved(game).player.order_of("Knight") == order.name
        assert game.sees(f"{chances[order.name]:.0%} {order.name}")


@pytest.mark.parametrize(("ahead", "when"), [(1, "Next round"), (0, "This round")])
def test_a_boss_is_announced_a_round_ahead_with_its_rule_and_a_hint(resume, ahead, when):
    game, boss = resume({FRONT: "Knight"}, round=BOSS_ROUNDS[0] - ahead), boss_in(5, BOSS_ROUNDS[0])
    assert game.sees(f"{when} {boss.name} {boss.text}") and game.sees(boss.answer)


def test_a_boss_notice_does_not_shrink_the_map(resume, monkeypatch):
    game = resume({FRONT: "Knight"}, round=BOSS_ROUNDS[0] - 1)
    game.app.window._window.size = 1024, 600
    game.step(2)
    with_notice = game.tab.scene.actions.tiles[FRONT]
    monkeypatch.setattr("waizards.ui.screens.campaign.shop.boss_in", lambda *_: None)
    game.step()
    without = game.tab.scene.actions.tiles[FRONT]
    assert with_notice.width == without.width and with_notice.y > without.y


def test_a_lesson_stays_off_a_map_with_shrines_or_orbs(resume):
    round = next(round for round in range(1, 20) if level_in(5, round).mode(2).is_scored)
    game = resume({FRONT: "Knight"}, round=round)
    lesson = level_in(5, round).mode(2).name.title()
    assert game.find(lesson)[0] < tile(game, BENCH)[0]


def test_a_boss_battle_gives_its_rule_speaks_to_the_player_and_names_no_prize_that_the_rank_takes(resume):
    rank = next(rank for rank in range(len(RANKS) + 1) if not shop_rules((), rank).boss_prize)
    game = resume(dict.fromkeys(range(3, 8), ("Berserker", 3)), round=BOSS_ROUNDS[0], rank=rank)
    game.press("F")
    game.step(2)
    assert game.sees(boss_in(5, BOSS_ROUNDS[0]).text)
    game.press("Enter")
    game.step()
    assert game.sees("You win") and game.sees(f"You beat {campaign(game).opponent.name}.")


def test_the_result_names_each_cause_of_death(resume):
    game = resume({FRONT: "Archer"})
    game.press("F")
    game.step(2)
    game.press("Enter")
    game.step()
    deaths = campaign(game).player_battles[-1].deaths
    assert deaths and all(game.sees(cause_of_death(each.cause, each.spell)) for each in deaths)


def test_a_win_opens_the_next_rank(resume):
    game = resume()
    game.press("N", "Right")
    assert game.tab.start_page.rank == 0
    game.press("Esc")
    save_campaign(won(campaign(game)))
    game.step(2)
    assert game.sees(f"Rank 1 is open: {RANKS[0].text}")
    game.press("Enter", "Right", "Right", "1")
    assert saved(game).rank == 1


def won(campaign):
    campaign = fight(campaign)
    seats = tuple(replace(seat, place=at + 1, life=0 if at else 9) for at, seat in enumerate(campaign.seats))
    return replace(campaign, seats=seats, phase=Phase.OVER)


def test_minds_that_carry_over_are_named_and_can_be_dropped(resume, home):
    game = resume({FRONT: "Knight"})
    path = give_own_mind(game, home)
    game.press("N", "1")
    game.click("Give it up")
    path.write_text("if True Move Towrad")
    game.press("L")
    game.step()
    assert game.sees("carry over: Knight") and game.sees("last good mind")
    game.click("Drop them")
    assert not saved(game).minds and path.exists()
    assert not game.sees("carry over") and not game.sees("last good mind")


@pytest.fixture
def crowded(resume):
    """A late round before a boss, with the longest names and texts, a choice of relics and a tome."""

    def longest(names, text):
        return tuple(sorted(names, key=lambda name: -len(text(name))))

    relics, tome = longest(RELICS, lambda name: RELICS[name].text), longest(TOMES, "".join)[0]
    names = longest(UNITS, str)
    units = {slot: (name, 2) for slot, name in zip((0, 2, 4, 5, 6, 8, 11), (tome.unit, *names), strict=False)}
    offers = {"shop": names[:3], "relic_offers": relics[:3], "tome_offer": tome}
    return resume(units, round=11, relics=relics[3:6], streak=9, **offers)


def test_a_monkey_plays_a_late_round_without_a_crash(crowded, monkeypatch, caplog):
    monkeypatch.setattr(crowded.app, "go", lambda _: None)  # It stays on this tab.
    monkeypatch.setattr(crowded.app, "save_in_background", lambda *_: None)  # That needs real workers.
    before = campaign(crowded)
    monkey = Monkey(crowded, monkeypatch, seed=1)
    monkey.play(100)
    monkey.restore_files()
    assert campaign(crowded) != before and "Traceback" not in caplog.text


def test_the_bleed_is_explained_just_before_it_begins(resume):
    game = resume({FRONT: ("Golem", 3)})
    game.tab.session.update(replace(campaign(game), figures=replace(campaign(game).figures, bleed=(6, 20))))
    game.press("F")
    game.step(2)
    assert not game.sees("a red mist called the bleed")
    game.tab.scene.view.playback.seek(2 * TICKS_PER_SECOND)
    game.step()
    assert game.sees("a red mist called the bleed")


@pytest.mark.parametrize("size", [(1024, 600), (1920, 1080)])
def test_nothing_is_cut_off_or_covered_on_a_crowded_screen(crowded, size):
    game = crowded
    for act_on in (
        lambda: None,
        lambda: game.press("1"),
        lambda: game.press("T"),
        lambda: (game.press("T"), game.click(tile(game, 0))),
        lambda: game.press("Esc", *"QSSSS"),
        lambda: game.press("N"),
        lambda: game.press("Esc", "F"),
        lambda: game.press("Enter"),
    ):
        act_on()
        assert layout_faults(game, size) == []


def test_the_win_chance_follows_the_board(resume):
    game = resume({FRONT: "Golem"})
    assert game.sees("10 battles")
    game.drag(tile(game, FRONT), card(game, 0))
    assert game.sees("0% to win empty board")


def test_a_rival_is_scouted_by_a_click(resume):
    game = resume()
    rival = next(seat for seat in campaign(game).seats[1:] if seat is not campaign(game).opponent)
    game.click(rival.name)
    assert game.sees(f"Scouting {rival.name}")
    game.click("You")
    assert game.sees(f"Next: {campaign(game).opponent.name}")


def give_own_mind(game, home):
    (home / "ai").mkdir()
    (path := home / "ai" / "mine.txt").write_text(IDLER)
    game.click(tile(game, FRONT))
    game.click("Choose mind")
    game.click("mine")
    game.press("Esc")
    return path


def test_a_mind_is_chosen_and_reloaded_and_a_broken_one_keeps_the_last_good(resume, home):
    game = resume({FRONT: "Knight"})
    path = give_own_mind(game, home)
    assert lineup(campaign(game)).teams[0][0].script.loadout == stock_mind("Knight").loadout
    path.write_text("if True Move Towrad")
    game.step(seconds=1)
    assert game.sees("mind has changed. Press L")
    game.press("L")
    game.step()
    assert game.sees("did you mean 'Toward'") and saved(game).minds["Knight"].text == IDLER
    path.write_text("if True Move Toward")
    game.press("L")
    game.step()
    assert not game.sees("did you mean") and saved(game).minds["Knight"].text == "if True Move Toward"


def test_a_reload_in_battle_is_a_marked_practice_run_that_alters_nothing(resume, home):
    game = resume({FRONT: "Golem", 5: "Berserker", 7: "Stormcaller"})
    path = give_own_mind(game, home)
    game.press("F")
    game.step(2)
    fixed, real = campaign(game), game.tab.scene.view.match.lineup
    assert not game.sees("Victory") and not game.sees("Defeat")
    path.write_text("if True Move Away")
    game.press("1", "S", "B", "A", "L")
    game.step()
    assert game.sees("Practice run") and game.tab.scene.view.match.lineup != real
    assert replace(campaign(game), minds=fixed.minds) == fixed
    game.press("Enter", "Enter")
    game.step()
    match, battle = game.tab.scene.view.match, fixed.player_battles[-1]
    assert match.lineup == real and match.over
    assert sorted(dealt for _, dealt in battle.dealt) == sorted(
        wizard.dealt for wizard in match.report().wizards if wizard.team == 0
    )
    assert game.sees({0: "Victory", 1: "Defeat", None: "A draw"}[battle.winner])
    assert all(game.sees(f"{dealt:,}") for _, dealt in battle.dealt)


@pytest.mark.parametrize(("label", "tab"), [("Edit mind", "Workshop"), ("Evolve mind", "Evolve")])
def test_a_mind_made_in_another_tab_reaches_the_campaign_of_the_moment(resume, home, monkeypatch, label, tab):
    game, sent = resume({FRONT: "Knight"}), {}
    monkeypatch.setattr(game.app, "go", lambda request: sent.update({request.tab: request}))
    game.click(tile(game, FRONT))
    game.click(label)
    save_campaign(newer := new_campaign(6))
    (path := home / "made.txt").write_text(IDLER)
    sent[tab].deliver(path)
    assert sent[tab].back == "Campaign"
    assert (saved(game).key, saved(game).minds["Knight"].text) == (newer.key, IDLER)


def test_a_script_dropped_on_a_card_becomes_its_mind(resume, home):
    game = resume({FRONT: "Knight"})
    (path := home / "dropped.txt").write_text(IDLER)
    game.click(tile(game, FRONT))
    game.drop(path)
    assert saved(game).minds["Knight"].path == str(path)


@pytest.mark.parametrize("entry", [CampaignRequest(new=True), CampaignRequest(seed=6)])
def test_a_campaign_in_progress_is_replaced_only_when_the_player_agrees(resume, entry):
    game = resume()
    before = campaign(game)
    for answer in "Cancel", "Give it up":
        assert load_campaign() == campaign(game) == before
        game.app.go(entry)
        game.step(2)
        game.press("Enter")
        game.click(answer)
    assert saved(game).key != before.key and entry.seed in (None, saved(game).seed)


def test_the_advisor_takes_over_a_campaign_in_progress_only_when_the_player_agrees(resume):
    game = resume()
    before = campaign(game)
    game.app.go(CampaignRequest(advisor_plays=True))
    game.step(15, seconds=0.1)
    assert campaign(game) == before
    game.click("Let it play")
    game.step(15, seconds=0.1)
    assert campaign(game) != before


def test_the_advisor_plays_a_whole_round_by_itself(open_app):
    game = open_app(CampaignRequest(seed=5, advisor_plays=True))
    game.step()
    game.tab.session.speed = 64
    for _ in range(400):
        game.step(seconds=0.1)
        if campaign(game).round == 2:
            break
    assert campaign(game).round == 2 and player(game).board


def test_a_lost_campaign_is_summed_up_and_enters_the_history(resume):
    game = resume(life=1, picks=0, shop=("",) * 3)
    game.press("F")
    game.step(2)
    assert game.sees("Defeat") and game.sees("Out: 8th")
    game.press("Enter")
    game.step(2)
    assert isinstance(game.tab.scene, SummaryScene) and game.sees("You came 8th")
    game.click("Play again")
    assert game.sees("Past campaigns") and [run.place for run in load_history()] == [8]
    game.click("5")
    assert (campaign(game).seed, campaign(game).round) == (5, 1) and not game.sees("Buy a unit")


def test_a_second_window_follows_the_first_rather_than_overwriting_it(resume):
    game = resume()
    save_campaign(elsewhere := act(campaign(game), Skip()))
    game.step()
    game.press("S")
    assert saved(game) == act(elsewhere, Skip())


def test_a_damaged_save_is_reported_and_kept(open_app, home):
    (home / "campaign").mkdir()
    (home / "campaign" / "campaign.json").write_text("{half")
    game = open_app("Campaign")
    assert game.sees("damaged")
    game.press("1")
    assert saved(game).round == 1
    assert (home / "campaign" / "campaign.json.unreadable-1").read_text() == "{half"


def test_a_save_that_fails_is_shown_and_tried_again_on_quitting(resume, home):
    game, file = resume(), home / "campaign" / "campaign.json"
    file.unlink()
    file.mkdir()
    game.press("S")
    game.tab.autosave._newest.result()
    game.step()
    assert game.sees("cannot be saved")
    assert game.app.save()
    file.rmdir()
    assert not game.app.save() and load_campaign() == campaign(game)


def edit_mind(game, typed=""):
    """Goes from a unit's card to the Workshop, adds that to the top of the script, and comes back."""
    game.click("Edit mind")
    game.step(2)
    game.app.ui.give_focus(game.tab.pages["Scripts"].document.editor)
    game.type(typed)
    game.click("Back to the Campaign")
    game.step(2)


def test_leaving_edit_mind_with_no_edit_changes_nothing(resume, monkeypatch):
    monkeypatch.setattr(WinRateJob, "follow", lambda *_, **__: None)
    tome = next(tome for tome in TOMES if tome.unit == "Knight")
    game = resume({FRONT: "Knight"}, tomes=(tome,))
    for order in STOCK, ORDERS["Knight"][0].name:
        game.click(tile(game, FRONT))
        game.click(order)
        before = campaign(game)
        edit_mind(game)
        assert saved(game) == before and game.sees("Nothing was changed")


def test_edit_mind_after_choosing_a_bundled_script_opens_a_copy_of_that(resume, home, monkeypatch):
    monkeypatch.setattr(WinRateJob, "follow", lambda *_, **__: None)  # The Workshop's thousands of matches.
    (older := home / "ai" / "units" / "knight.txt").parent.mkdir(parents=True)
    older.write_text(IDLER)
    game, brawler = resume({FRONT: "Knight"}), SCRIPTS.find("brawler")
    game.click(tile(game, FRONT))
    game.drop(brawler)
    edit_mind(game, "# A note\n")
    mind = saved(game).minds["Knight"]
    assert mind.path == str(older.with_name("knight-brawler.txt")) and older.read_text() == IDLER
    assert own_mind("Knight", mind).blocks == load_script(brawler).blocks


def test_changed_rules_are_named_in_the_shop_the_battle_and_the_summary(resume, home):
    (home / "spellbook.toml").write_text("[basics.FIREBALL]\ndamage = 5\n")
    game = resume(life=1, picks=0, shop=("",) * 3)
    (home / "spellbook.toml").unlink()
    for phase, key in zip(Phase, ["F", "Enter", "Enter"], strict=True):
        assert campaign(game).phase is phase and game.sees("Changed rules: FIREBALL damage 5")
        game.press(key)
        game.step(2)


def test_escape_closes_what_is_open_before_it_quits(resume, home, monkeypatch):
    game, quits = resume({FRONT: "Knight"}), []
    monkeypatch.setattr(game.app, "quit", lambda: quits.append(True))

    def escape_closes(words):
        game.step()
        assert game.sees(words)
        game.press("Esc")
        game.step(2)
        assert not game.sees(words) and not quits

    game.click(next(seat for seat in campaign(game).seats[1:] if seat is not campaign(game).opponent).name)
    escape_closes("Scouting")
    escape_closes("Buy or skip")
    game.press("N")
    escape_closes("Back to round 1")
    give_own_mind(game, home)
    game.press("F")
    game.step(2)
    game.press("L")
    view = game.tab.scene.view
    view.selected = [each.team for each in view.match.scene.players].index(0)
    escape_closes("Change its mind")
    escape_closes("Practice run")
    game.press("Esc")
    assert quits


def test_a_move_is_compared_only_with_the_finished_chance_of_the_board_before(resume, monkeypatch):
    game = resume({FRONT: "Golem"})

    def move(source, target, rate, finished):
        job = unfinished_job((Estimate(rate, rate, rate), 30))
        if finished:
            job.receive(EndReport())
        monkeypatch.setattr(game.tab.scene.chance.chances, "ask", lambda *_: job)
        game.tab.session.update(act(campaign(game), Place(source, target)))
        game.step(2)

    move(FRONT, BACK, 0.2, finished=False)
    move(BACK, FRONT, 0.5, finished=True)
    assert game.sees("50% to win 30 battles")
    move(FRONT, BACK, 0.75, finished=True)
    assert game.sees("75% to win +25")


def test_a_save_that_could_not_be_read_at_first_is_not_replaced_unasked(open_app, monkeypatch):
    def locked():
        raise BadInput("Access is denied")

    save_campaign(before := new_campaign(5))
    with monkeypatch.context() as patch:
        patch.setattr("waizards.ui.screens.campaign.session.load_campaign", locked)
        game = open_app("Campaign")
    game.press("1")
    game.step()
    assert game.sees("Start afresh?") and load_campaign() == before
