"""Draws a trial's grade: a light for each match, what went wrong, and confetti for a pass."""

from waizards.trials.grading import Grade
from waizards.trials.setup import slots_of
from waizards.trials.trial import MATCHES, Trial
from waizards.ui import theme
from waizards.ui.art.team_colours import COLOURS
from waizards.ui.battlefield.tile_painter import chance
from waizards.ui.screens.workshop.trials.attempt_view import AttemptView
from waizards.ui.screens.workshop.trials.grade_job import GradeJob
from waizards.ui.screens.workshop.trials.stars import draw_stars
from waizards.ui.theme import Colour, Face, mix
from waizards.ui.widgets import Box, Ui, button

HEIGHT = 96
LIGHT_ROWS = 2
SWEEP_SECONDS = 0.35
CONFETTI = 90


def draw(ui: Ui, box: Box, grade_job: GradeJob, attempt_view: AttemptView, next_label: str) -> bool:
    """Draw the panel, and return whether the player, having passed, chooses to go on."""
    graded, age = grade_job.grade, ui.time - grade_job.graded_at
    passed = bool(graded and graded.passed)
    fill, rim = (mix(theme.PANEL, theme.HEALTH, 0.1), theme.HEALTH) if passed else (theme.PANEL, theme.RAISED)
    ui.rounded(box, fill, rim, radius=8)
    inside = box.inset(12, 10)
    side = inside.cut_right(136, 12)
    draw_stars(ui, side.cut_top(36, 6), graded.stars if graded else 0, 34, age - SWEEP_SECONDS)
    headline, colour, detail = _summary(grade_job.trial, graded, grade_job.problem)
    detail = detail or grade_job.progress
    ui.text(inside.cut_top(24), headline, colour, Face.STRONG, 16)
    ui.tip(inside.inset().cut_top(20), detail)
    ui.text(inside.cut_top(20, 8), detail, theme.QUIET)
    _draw_lights(ui, inside, graded, attempt_view, age)
    if passed:
        return button(ui, side, next_label, key="Ctrl+Enter", style="primary")
    failure = next_failure(graded, attempt_view.number + 1)
    tip = "Show a match that went wrong"
    if button(ui, side, "Watch a miss", glyph="eye", tip=tip, key="F3", enabled=failure is not None):
        attempt_view.watch(failure or 0, pinned=True)
    return False


def next_failure(graded: Grade | None, first: int) -> int | None:
    """Return the number of the first failed match from `first` on, wrapping round at the end."""
    attempts = graded.attempts[first:] + graded.attempts[:first] if graded else ()
    return next((played.number for played in attempts if not played.met), None)


def _summary(trial: Trial, graded: Grade | None, problem: str) -> tuple[str, Colour, str]:
    if graded is None:
        return ("Waiting for your script" if problem else "Trying your script…"), theme.QUIET, problem
    score = f"{graded.met} of {MATCHES} matches"
    if graded.passed:
        return f"Passed: {score}", theme.HEALTH, trial.stars_text(graded.blocks, graded.met)
    if graded.broken_rule:
        return "Against the rules", theme.GOLD, graded.broken_rule
    commonest, count = graded.failures[0]
    who = "Your wizard" if len(slots_of(trial)[0].places) == 1 else "Your side"
    return f"Not yet: {score}", theme.TEXT, f"{who} {commonest.value} in {count} of them."


def _draw_lights(ui: Ui, box: Box, graded: Grade | None, attempt_view: AttemptView, age: float) -> None:
    lights = [light for row in box.rows(LIGHT_ROWS, 2) for light in row.columns(MATCHES // LIGHT_ROWS, 2)]
    for number, light in enumerate(lights):
        if (number == attempt_view.number and not attempt_view.example) or ui.hovered(light):
            ui.fill(light.inset(-2), theme.TEXT)
        if graded is None or light.x - box.x > box.width * age / SWEEP_SECONDS:
            ui.fill(light, theme.LINE)
            continue
        played = graded.attempts[number]
        ui.fill(light, theme.HEALTH if played.met else mix(theme.PANEL, theme.DANGER, 0.6))
        ui.tip(light.inset(-1), "Click to watch it.", title=f"Match {number + 1}: {played.ending.value}")
        if ui.clicked(light.inset(-1)):
            attempt_view.watch(number, pinned=True)
    if graded and age < SWEEP_SECONDS * 2:
        ui.animate()


def draw_confetti(ui: Ui, field: Box, age: float) -> None:
    """Draw confetti that began to fall `age` seconds ago."""
    for piece in range(CONFETTI):
        x = field.width * chance(piece) + 40 * (chance(piece, 1) - 0.5) * age
        y = field.height * (age * (0.5 + 0.5 * chance(piece, 2)) - 0.6 * chance(piece, 3))
        turn = abs((age * 3 + chance(piece, 4)) % 1 - 0.5)
        ui.fill(Box(field.x + x, field.y + y, 6, 1 + 14 * turn), COLOURS[piece % 5])
