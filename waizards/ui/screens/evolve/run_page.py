"""Draws the page of one run: a battle, the charts, and the script on show."""

from waizards.errors import counted
from waizards.evolution.runner import RunProgress
from waizards.sim.frames import TICKS_PER_SECOND
from waizards.ui import theme
from waizards.ui.app_context import AppContext
from waizards.ui.battle.wording import clock
from waizards.ui.screens.evolve.ancestor_battles import AncestorBattles
from waizards.ui.screens.evolve.charts import KINDS, LOADOUTS_TIP, STRENGTH_TIP, LoadoutChart, StrengthChart
from waizards.ui.screens.evolve.lineage import Lineage
from waizards.ui.screens.evolve.request import EvolveRequest
from waizards.ui.screens.evolve.run_job import RunJob
from waizards.ui.screens.evolve.script_panel import ScriptChooser, ScriptPanel
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui, banner, button, panel, segments

MOST_NOTICES = 2
CHARTS = "Strength", *KINDS


class RunPage:
    def __init__(self, app: AppContext, job: RunJob, progress: RunProgress) -> None:
        self.job = job
        self.lineage = Lineage(progress)
        self.chooser = ScriptChooser(self.lineage)
        self.battles = AncestorBattles(app, self.lineage, self.chooser.shown)
        self.script_panel = ScriptPanel(app, self.battles)
        self.strength, self.loadouts = StrengthChart(progress.plan.references_name), LoadoutChart()
        self.chart = CHARTS[0]
        self._picked = self.chooser.picked

    def draw(self, ui: Ui, area: Box, top: Box, side: Box, request: EvolveRequest | None) -> None:
        self.lineage.progress = progress = self.job.progress or self.lineage.progress
        self._draw_controls(ui, top)
        if self.chooser.picked is not self._picked:
            self._picked = self.chooser.picked
            self.battles.show(self.chooser.shown)
        self.battles.draw(ui, area, self.chooser.shown)
        if self.job.problem:
            banner(ui, side, self.job.problem)
        for notice in filter(None, [self.lineage.plan.rules_notice, *progress.notices[-MOST_NOTICES:]]):
            banner(ui, side, notice, theme.GOLD)
        if self.battles.view.selected is None:
            self._draw_chart(ui, panel(ui, side.cut_top(min(220, side.height * 0.35), 8), padding=8))
            self._draw_script(ui, panel(ui, side, padding=8), request)
        else:
            self.battles.view.inspector.draw(ui, side)

    def _draw_chart(self, ui: Ui, box: Box) -> None:
        plan, history = self.lineage.plan, self.lineage.progress.history
        if not plan.locked:
            tips = STRENGTH_TIP, *[LOADOUTS_TIP] * len(KINDS)
            self.chart = CHARTS[segments(ui, box.cut_top(28, 4), CHARTS, CHARTS.index(self.chart), tips)]
        if self.chart in KINDS:
            self.loadouts.draw(ui, box, history, self.chart)
            return
        picked = self.chooser.shown.generation if self._picked or plan.unit else 0
        if clicked := self.strength.draw(ui, box, history, picked or None):
            with ui.showing_errors():
                self.chooser.pick(clicked)

    def _draw_controls(self, ui: Ui, box: Box) -> None:
        job, history = self.job, self.lineage.progress.history
        place = box.cut_right(104, 8)
        if job.pausing:
            button(ui, place, "Pausing", tip="This generation is being finished", enabled=False)
        elif job.busy:
            if button(ui, place, "Pause", glyph="pause", tip="Stop breeding. Nothing is lost.", key="P"):
                job.pause()
        elif button(ui, place, "Resume", glyph="play", tip="Breed on from here", key="P", style="primary"):
            job.resume()
        generation, seconds = (history[-1].generation, history[-1].seconds) if history else (0, 0)
        top, bottom = box.rows(2, 0)
        ui.tip(box, str(job.folder.path), title=f"Seed {self.lineage.plan.seed}")
        ui.text(top, counted(generation, "generation"), face=Face.STRONG, size=15)
        bottom.cut_left(ui.text(bottom, clock(round(seconds * TICKS_PER_SECOND)), theme.QUIET), 8)
        if job.busy:
            ui.text(bottom, "breeding" + "." * (int(ui.time * 2) % 4), theme.HEALTH)
        else:
            ui.text(bottom, "paused", theme.QUIET)

    def _draw_script(self, ui: Ui, box: Box, request: EvolveRequest | None) -> None:
        chooser, script_panel, shown = self.chooser, self.script_panel, self.battles.shown
        if request:
            label = f"Give this mind to the {request.unit.name}"
            tip = f"And go back to the {request.back}. It is an improvement if it wins over 50%."
            ready = shown.path is not None
            if button(ui, box.cut_bottom(36, 8), label, tip=tip, key="Enter", style="primary", enabled=ready):
                with ui.showing_errors():
                    # The battle on show may not have caught up with a stronger mind yet.
                    script_panel.deliver(chooser.shown, request)
                    self.job.pause()
        script_panel.draw_actions(ui, box.cut_bottom(32, 8), shown)
        script_panel.draw_head(ui, box.cut_top(48, 6), shown, chooser.caption(shown))
        best = self.lineage.progress.best
        if best and best.retest is not None and shown.script == best.script:
            verdict = "" if round(best.retest, 2) > 0.5 else " That is no gain yet."
            retest = f"Tested again on new matches, it wins {best.retest:.0%}.{verdict}"
            ui.paragraph(box, retest, gap=8)
        with ui.showing_errors():
            chooser.draw_steps(ui, box.cut_top(28, 6))
        if self.chart == "Basics":
            chooser.draw_styles(ui, box.cut_bottom(50, 6))
        script_panel.draw_script(ui, box, shown, chooser.predecessor(shown))
