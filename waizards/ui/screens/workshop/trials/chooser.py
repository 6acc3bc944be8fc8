"""Draws the row of chapters with the player's progress, and the buttons for one chapter's trials."""

from collections.abc import Mapping

from waizards.trials.saved_solutions import highest_rung
from waizards.trials.trial import MOST_STARS, Chapter, Rung, Trial, number_of, trials_in
from waizards.ui import theme
from waizards.ui.screens.workshop.trials.stars import draw_stars
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui, button

TRIAL_BUTTON_WIDTH = 60
ABOUT = {
    Chapter.BASICS: "Start here: walk, cast and choose.",
    Chapter.TACTICS: "Words to look at an enemy, see danger and remember.",
    Chapter.TEAMS: "Give each wizard a part, and play for shrines and orbs.",
    Chapter.LADDER: "Duels against ever stronger opponents, with one script of any length.",
}

Stars = Mapping[str, int]  # By trial name.


def draw_chapters(ui: Ui, box: Box, stars: Stars, shown: Chapter) -> Chapter:
    """Draw a button for each chapter and the total of stars, and return the chosen chapter."""
    total = box.cut_right(84, 4)
    ui.tip(total, f"You have passed {sum(map(bool, stars.values()))} of {len(stars)} trials.")
    total.cut_right(ui.text(total, f"{sum(stars.values())} / {MOST_STARS * len(stars)}", align="right"), 4)
    ui.glyph(total.cut_right(18), "star", theme.GOLD)
    chosen = shown
    for chapter in Chapter:
        progress, tip = _progress(chapter, stars)
        place = box.cut_left(ui.measure(chapter.heading, Face.STRONG) + ui.measure(progress) + 30, 4)
        if button(ui, place, style="chosen" if chapter is shown else "plain"):
            chosen = chapter
        ui.tip(place, f"{ABOUT[chapter]} {tip}", title=chapter.heading)
        ui.text(
            place.inset(10, 0), chapter.heading, theme.GOLD if chapter is shown else theme.TEXT, Face.STRONG
        )
        ui.text(place.inset(10, 0), progress, theme.QUIET, align="right")
    return chosen


def _progress(chapter: Chapter, stars: Stars) -> tuple[str, str]:
    """Return how far the player is in a chapter: in brief, and as a sentence."""
    trials = trials_in(chapter)
    if chapter is Chapter.LADDER and (rung := highest_rung(stars)):
        return (
            f"rung {number_of(rung)} of {len(trials)}",
            f"The highest that you have beaten is {rung.title}.",
        )
    passed = sum(stars[trial.name] > 0 for trial in trials)
    return f"{passed}/{len(trials)}", f"You have passed {passed} of {len(trials)}."


def draw_trial_buttons(ui: Ui, box: Box, stars: Stars, shown: Trial) -> Trial:
    """Draw a button with stars for every trial of the chapter on show, and return the chosen trial."""
    trials, chosen = trials_in(shown.chapter), shown
    places = box.cut_left(TRIAL_BUTTON_WIDTH * len(trials)).columns(len(trials), 2)
    for place, trial in zip(places, trials, strict=True):
        if button(ui, place, style="chosen" if trial is shown else "plain"):
            chosen = trial
        about = trial.idea if isinstance(trial, Rung) else f"Teaches: {trial.idea}"
        ui.tip(place, about, title=f"{number_of(trial)}. {trial.title}")
        ink = theme.GOLD if trial is shown else theme.TEXT if stars[trial.name] else theme.QUIET
        ui.text(place.cut_top(19), str(number_of(trial)), ink, Face.STRONG, align="centre")
        draw_stars(ui, place.cut_top(10), stars[trial.name], min(10, int(place.width / MOST_STARS)))
    return chosen
