"""Tests the coach in the window. Its jobs run when a test says so, on the test's own thread."""

import pickle
from functools import partial

import pytest
from msgspec.structs import replace

from tests.ui.layout_check import layout_faults
from waizards.analysis.coach.decisions import decisions_of
from waizards.analysis.coach.mistakes import MatchMistake
from waizards.campaign.saves import save_campaign
from waizards.campaign.session import new_campaign
from waizards.jobs.worker import EndReport, ValueReport
from waizards.jobs.worker_pool import Job
from waizards.levels.file_format import parse_level
from waizards.script.syntax.tree import Verb
from waizards.sim.match import Match
from waizards.sim.replays.saved_replays import REPLAYS, open_replay
from waizards.storage.workshop_state import WorkshopState, save_workshop_state
from waizards.trials.trial import Chapter, trials_in
from waizards.ui import theme
from waizards.ui.battle.wording import cause_of_death
from waizards.ui.screens.arena.request import ArenaRequest
from waizards.ui.screens.workshop.request import PageRequest

CORRIDOR = "2222222\n2411152\n2222222"
IDLER = "# Mine.\nif True\nDo Nothing\n"
RIVAL = "if Random < 30 Basic Aim"
JUMPER = "if True Basic Aim\nif Random < 30 Move Up\n"  # On the ledge, that is over the edge.
LEDGE = "2022222\n2411152\n2222222"


class HeldWorkers:
    """These workers keep their jobs until `finish` does them."""

    start_at_once = False

    def __init__(self):
        self.jobs = []

    def start(self, work, *args):
        self.jobs.append(Job(pickle.dumps(partial(work, *args))))
        return self.jobs[-1]

    def share_memory(self, preload):
        pass

    def release_idle(self):
        pass

    def poll(self):
        return False

    def close(self):
        self.jobs.clear()

    @property
    def running(self):
        return [job for job in self.jobs if job.running]

    def finish(self):
        for job in self.running:
            for value in pickle.loads(job.call)():
                job.receive(ValueReport(value))
            job.receive(EndReport())


@pytest.fixture(autouse=True)
def workers(monkeypatch):
    held = HeldWorkers()
    monkeypatch.setattr("waizards.jobs.spare_work.Workers", lambda *_: held)
    for budget in ("curve.BUDGET", "mistakes.DUEL_BUDGET", "mistakes.TEAM_BUDGET"):
        monkeypatch.setattr(f"waizards.analysis.coach.{budget}", 10_000)
    monkeypatch.setattr("waizards.analysis.coach.blame.PLAY_OUTS", 12_000)
    return held


def hear_out(game):
    """Let the coach finish all that it wants to do."""
    game.settle(2)
    while (workers := game.app.spare_work.workers).running:
        workers.finish()
        game.settle(2)


@pytest.fixture
def scripts(home):
    (home / "ai").mkdir()
    for name, text in ("idler", IDLER), ("rival", RIVAL), ("jumper", JUMPER):
        (home / "ai" / f"{name}.txt").write_text(text)
    (home / "levels").mkdir()
    for name, text in ("corridor", CORRIDOR), ("ledge", LEDGE):
        (home / "levels" / f"{name}.txt").write_text(text)
    return home / "ai"


@pytest.fixture
def arena(open_app, scripts):
    """Provide a paused duel that the first wizard will lose by stepping over the edge."""
    level = parse_level(LEDGE, "ledge")
    game = open_app(ArenaRequest((scripts / "jumper.txt", scripts / "rival.txt"), level), coached=True)
    game.app.settings.notes_read = 99
    matches = (Match(game.tab.view.match.lineup, seed) for seed in range(100))
    game.tab.view.start(
        next(each for each in matches if each.forecast().winner == 1 and each.forecast().ticks > 90)
    )
    game.press("Space")
    return game


def open_workshop(open_app, scripts, script, level):
    save_workshop_state(WorkshopState(str(scripts / f"{script}.txt"), ("rival",), level))
    game = open_app("Workshop")
    game.wait(lambda: game.sees("won, of"))
    game.click("Coach")
    hear_out(game)
    return game


def see_the_end(game, view):
    view.playback.seek(10**6)
    hear_out(game)


def test_the_curve_and_the_mistakes_never_run_ahead_of_what_has_been_seen(arena):
    view, coach = arena.tab.view, arena.tab.view.coach
    hear_out(arena)
    assert coach.curve[-1].chances == (0, 1)
    assert [point.tick for point in coach.seen_curve] == [0]
    assert not any(text == "?" for text, _ in arena.texts)
    see_the_end(arena, view)
    assert tuple(coach.seen_curve) == coach.curve
    assert arena.find("?")


def test_a_click_on_a_mistake_pauses_there_and_says_what_was_better(arena):
    view = arena.tab.view
    see_the_end(arena, view)
    view.playback.paused, worst = False, view.coach.mistakes[0]
    arena.click("?")
    assert view.playback.paused and (view.match.tick, view.selected) == (worst.tick, 0)
    assert arena.sees("Line 2 moved up: 0% to win.") and arena.sees(worst.text)
    assert arena.sees("Move 0%") and arena.sees(f" {worst.better_chance:.0%}")
    decision = view.match.last_decision()
    assert decision.blocks[decision.decider].block.line == 2
    arena.press(".")
    assert not arena.sees("Show me")


def test_the_result_card_of_a_loss_leads_to_the_worst_mistake(arena):
    view = arena.tab.view
    see_the_end(arena, view)
    view.playback.paused = False
    arena.step(15, seconds=0.1)
    arena.click("See where Jumper went wrong")
    assert view.coach.mistake == view.coach.mistakes[0]


def test_show_me_plays_the_better_action_saves_as_a_replay_and_leads_back(arena):
    view = arena.tab.view
    see_the_end(arena, view)
    real, worst = view.match, view.coach.mistakes[0]
    arena.press("C")
    arena.click("Show me")
    assert [(override.verb, override.direction) for override in view.match.overrides] == [worst.better]
    see_the_end(arena, view)
    arena.step(100, seconds=0.1)
    assert arena.sees("With the better action") and not arena.sees("Next match")
    assert view.match.report() != real.forecast()
    arena.press("F9")
    arena.wait(lambda: not arena.app.saving)
    (path,) = (each for each in REPLAYS.listing().values() if each.is_relative_to(REPLAYS.own_folder))
    saved, why_not_verified = open_replay(path)
    assert not why_not_verified and saved.forecast() == view.match.report()
    arena.click("Back to the real match")
    assert view.match is real and not real.overrides and arena.sees(worst.text)


def test_work_is_cancelled_when_the_match_changes_or_is_out_of_sight(arena, workers):
    for change in ("N", "L", "Ctrl+2"):
        (job,) = workers.running
        arena.press(change)
        arena.settle(2)
        assert not job.running
    assert not workers.running


def test_a_match_that_races_by_is_looked_into_only_once_paused(arena, workers):
    arena.tab.view.playback.speed = 16
    arena.press("N")
    arena.step(2, seconds=0)
    assert not workers.running and arena.sees("Pause for the chances")
    arena.press("Space")
    assert workers.running


def test_in_a_free_for_all_the_selected_wizard_is_coached(open_app, scripts):
    level = parse_level("0000000\n0313130\n0000000", "shelf")
    game = open_app(ArenaRequest((scripts / "jumper.txt",), level, seed=3), coached=True)
    view = game.tab.view
    view.selected = last = min(
        range(3), key=lambda wizard: -(view.match.forecast().wizards[wizard].died or 0)
    )
    see_the_end(game, view)
    assert len(view.coach.curve[0].chances) == 3
    assert {mistake.wizard for mistake in view.coach.mistakes} == {last}


def test_show_me_neither_changes_nor_gives_away_a_campaign_battle(open_app):
    campaign = new_campaign(5)
    evenly_matched = tuple(replace(seat, slots=campaign.seats[4].slots) for seat in campaign.seats)
    save_campaign(replace(campaign, seats=evenly_matched))
    game = open_app("Campaign", coached=True)
    game.step(2)
    game.press("F")
    game.wait(lambda: game.sees("Skip the battle"))
    scene, fixed = game.tab.scene, game.tab.session.campaign
    real = scene.view.match
    game.press("Space")
    scene.view.playback.seek(real.forecast().ticks - 1)
    hear_out(game)
    assert scene.view.coach.seen_curve[-1].play_outs  # Not the result.
    first = decisions_of(real, 0)[0]
    stay = Verb.NOTHING, None
    scene.view.coach.open(
        MatchMistake(0, first.tick, 0, first.tile, first.line, first.action, stay, 0.4, 0.5, True)
    )
    game.settle()
    assert game.sees("within noise")
    game.click("Show me")
    see_the_end(game, scene.view)
    game.step(20, seconds=0.1)
    assert scene.view.match.overrides and not scene.decided
    game.click("Skip the battle")
    assert scene.view.match is real and scene.decided and game.tab.session.campaign == fixed
    game.app.save()


def test_the_workshop_says_why_a_script_loses_and_shows_examples(open_app, scripts):
    game = open_workshop(open_app, scripts, "jumper", "ledge")
    view = game.tab.page.battle.view
    assert game.sees("Where, on Ledge") and game.sees("% hit")
    assert not layout_faults(game)
    game.click("Fall")
    assert game.sees("in match") and view.match.forecast().wizards[view.match.inspected].cause.name == "FALL"
    game.click("Coach")
    game.click("Costly lines")
    assert not layout_faults(game)
    game.click("Line 2")
    assert game.sees("in match")
    assert game.sees("Line 2 moved up: 0% to win.") and view.coach.mistake.action[0] is Verb.MOVE
    assert game.tab.page.battle.marks().lit[2] == theme.GOLD and not view.is_inspecting


def test_a_lesson_is_one_undoable_edit_and_the_others_are_dropped(open_app, scripts):
    game = open_workshop(open_app, scripts, "idler", "corridor")
    page = game.tab.page
    lessons = page.coach.findings.lessons.value.lessons
    game.click(f"Lessons ({len(lessons)})")
    assert not layout_faults(game)
    game.click(next(place for text, place in game.texts if text == "Apply"))
    assert page.document.editor.text == lessons[0].script != IDLER
    assert not game.sees("Apply")
    game.press("Ctrl+Z")
    assert page.document.editor.text == IDLER


def test_with_no_lesson_the_coach_says_so(open_app, scripts):
    (scripts / "rival.txt").write_text("if True Move Up")
    (scripts.parent / "levels" / "trap.txt").write_text("20202\n24252\n22222")
    game = open_workshop(open_app, scripts, "idler", "trap")
    game.click("Lessons")
    assert game.sees("The coach has no lesson") and not game.sees("Apply")


def test_on_a_rung_the_coach_studies_that_opponent_and_its_examples_are_not_graded(open_app, monkeypatch):
    monkeypatch.setattr("waizards.analysis.coach.losses.MATCHES", 20)
    rung = trials_in(Chapter.LADDER)[1]
    game = open_app(PageRequest("Trials", rung.name))
    game.wait(lambda: game.sees("Not yet"))
    game.click("Coach")
    trial_view, workers = game.tab.page.trial_view, game.app.spare_work.workers
    workers.jobs = [trial_view.coach.findings.losses.job]
    workers.finish()
    game.settle(2)
    cause = trial_view.coach.findings.losses.value.causes[0]
    game.click(name := cause_of_death(cause.cause, cause.spell))
    match = trial_view.attempt_view.view.match
    own = match.forecast().wizards[match.inspected]
    assert match.lineup.teams[1][0].name == rung.title and cause_of_death(own.cause, own.spell) == name
    assert game.sees(f"Example {cause.examples[0].match + 1}:") and game.sees("Not yet")
