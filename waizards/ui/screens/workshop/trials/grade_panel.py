"""The grade: a light for each match, what went wrong, and the stars."""

from waizards.errors import counted
from waizards.trials.grading import Grade
from waizards.trials.trial import MATCHES, Trial
from waizards.ui import theme
from waizards.ui.screens.workshop.trials.attempt_view import AttemptView
from waizards.ui.screens.workshop.trials.grade_job import GradeJob
from waizards.ui.screens.workshop.trials.stars import draw_stars
from waizards.ui.theme import Colour, Face, mix
from waizards.ui.widgets import Box, Ui, button

MARKS_HEIGHT = 96
LIGHT_ROWS = 2
SWEEP_SECONDS = 0.35


def draw_marks(ui: Ui, box: Box, examiner: GradeJob, ground: AttemptView, onward: str) -> bool:
    """True when the player, having passed, chooses to go `onward`."""
    graded, age = examiner.grade, ui.time - examiner.graded_at
    passed = bool(graded and graded.passed)
    fill, rim = (mix(theme.PANEL, theme.HEALTH, 0.1), theme.HEALTH) if passed else (theme.PANEL, theme.RAISED)
    ui.plate(box, fill, rim, radius=8)
    inside = box.inset(12, 10)
    side = inside.cut_right(136, 12)
    draw_stars(ui, side.cut_top(36, 6), graded.stars if graded else 0, 34, age - SWEEP_SECONDS)
    headline, colour, detail = _words(examiner.trial, graded, examiner.problem)
    ui.text(inside.cut_top(24), headline, colour, Face.STRONG, 16)
    ui.tip(inside.inset().cut_top(20), detail)
    ui.text(inside.cut_top(20, 8), detail, theme.QUIET)
    _draw_lights(ui, inside, graded, ground, age)
    if passed:
        return button(ui, side, onward, key="Ctrl+Enter", style="primary")
    failure = next_failure(graded, ground.attempt.number + 1)
    tip = "Show a match that went wrong"
    if button(ui, side, "Watch a miss", glyph="eye", tip=tip, key="F3", enabled=failure is not None):
        ground.watch(failure or 0, hold=True)
    return False


def next_failure(graded: Grade | None, first: int) -> int | None:
    """From that match on, and round again."""
    attempts = graded.attempts[first:] + graded.attempts[:first] if graded else ()
    return next((played.number for played in attempts if not played.met), None)


def _words(trial: Trial, graded: Grade | None, problem: str) -> tuple[str, Colour, str]:
    if graded is None:
        return ("Waiting for your script" if problem else "Trying your script…"), theme.QUIET, problem
    score = f"{graded.met} of {MATCHES} matches"
    if graded.passed:
        shorter = (
            f"Do it in {trial.par} for three stars."
            if graded.blocks > trial.par
            else "Short enough for three stars."
        )
        return f"Passed: {score}", theme.HEALTH, f"{counted(graded.blocks, 'block')}. {shorter}"
    if graded.breach:
        return "Against the rules", theme.GOLD, graded.breach
    reasons = ", ".join(f"{ending.value} in {count}" for ending, count in graded.failures)
    return f"Not yet: {score}", theme.TEXT, f"Your wizard {reasons} of them."


def _draw_lights(ui: Ui, box: Box, graded: Grade | None, ground: AttemptView, age: float) -> None:
    lights = [light for row in box.rows(LIGHT_ROWS, 2) for light in row.columns(MATCHES // LIGHT_ROWS, 2)]
    for number, light in enumerate(lights):
        if number == ground.attempt.number or ui.hovered(light):
            ui.fill(light.inset(-2), theme.TEXT)
        if graded is None or light.x - box.x > box.width * age / SWEEP_SECONDS:
            ui.fill(light, theme.LINE)
            continue
        played = graded.attempts[number]
        ui.fill(light, theme.HEALTH if played.met else mix(theme.PANEL, theme.DANGER, 0.6))
        ui.tip(light.inset(-1), "Click to watch it.", title=f"Match {number + 1}: {played.ending.value}")
        if ui.clicked(light.inset(-1)):
            ground.watch(number, hold=True)
    if graded and age < SWEEP_SECONDS * 2:
        ui.animate()
