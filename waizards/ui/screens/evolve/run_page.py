"""The page of one run: a battle, the charts, and the script on show."""

from waizards.errors import counted
from waizards.evolution.jobs import Progress
from waizards.sim.frames import TICKS_PER_SECOND
from waizards.ui import theme
from waizards.ui.app import App
from waizards.ui.battle.wording import clock
from waizards.ui.screens.evolve.ancestor_battles import AncestorBattles
from waizards.ui.screens.evolve.lineage import Lineage
from waizards.ui.screens.evolve.loadout_chart import LoadoutChart
from waizards.ui.screens.evolve.request import EvolveRequest
from waizards.ui.screens.evolve.run_job import RunJob
from waizards.ui.screens.evolve.script_chooser import ScriptChooser
from waizards.ui.screens.evolve.script_panel import ScriptPanel
from waizards.ui.screens.evolve.strength_chart import StrengthChart
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui, banner, button, panel

MOST_NOTICES = 2


class RunPage:
    def __init__(self, app: App, brood: RunJob, progress: Progress) -> None:
        self.brood = brood
        self.lineage = Lineage(progress)
        self.gallery = ScriptChooser(self.lineage)
        self.exhibition = AncestorBattles(app, self.lineage, self.gallery.star)
        self.dossier = ScriptPanel(app, self.exhibition)
        self.strength, self.mix = StrengthChart(progress.plan.yardstick_name), LoadoutChart()
        self._picked = self.gallery.picked

    def draw(self, ui: Ui, stage: Box, top: Box, side: Box, apprentice: EvolveRequest | None) -> None:
        self.lineage.progress = progress = self.brood.progress or self.lineage.progress
        self._draw_controls(ui, top)
        if self.gallery.picked is not self._picked:
            self._picked = self.gallery.picked
            self.exhibition.show(self.gallery.star)
        foot = stage.cut_bottom(min(216, stage.height * 0.31), 8)
        self.exhibition.draw(ui, stage, self.gallery.star)
        if not self.lineage.plan.locked:
            self.mix.draw(ui, panel(ui, foot.cut_right(foot.width * 0.44, 8)), progress.history)
        picked = self.gallery.star.generation if self._picked or self.lineage.plan.unit else 0
        if clicked := self.strength.draw(ui, panel(ui, foot), progress.history, picked or None):
            with ui.complaining():
                self.gallery.pick(clicked)
        if self.brood.problem:
            banner(ui, side, self.brood.problem)
        for notice in filter(None, [self.lineage.plan.rules_notice, *progress.notices[-MOST_NOTICES:]]):
            banner(ui, side, notice, theme.GOLD)
        if self.exhibition.view.selected is None:
            self._draw_script(ui, panel(ui, side), apprentice)
        else:
            self.exhibition.view.inspector.draw(ui, side)

    def _draw_controls(self, ui: Ui, box: Box) -> None:
        brood, history = self.brood, self.lineage.progress.history
        place = box.cut_right(104, 8)
        if brood.pausing:
            button(ui, place, "Pausing", tip="This generation is being finished", enabled=False)
        elif brood.busy:
            if button(ui, place, "Pause", glyph="pause", tip="Stop breeding. Nothing is lost.", key="P"):
                brood.pause()
        elif button(ui, place, "Resume", glyph="play", tip="Breed on from here", key="P", style="primary"):
            brood.resume()
        generation, seconds = (history[-1].generation, history[-1].seconds) if history else (0, 0)
        top, bottom = box.rows(2, 0)
        ui.tip(box, str(brood.folder.path), title=f"Seed {self.lineage.plan.seed}")
        ui.text(top, counted(generation, "generation"), face=Face.STRONG, size=15)
        bottom.cut_left(ui.text(bottom, clock(round(seconds * TICKS_PER_SECOND)), theme.QUIET), 8)
        if brood.busy:
            ui.text(bottom, "breeding" + "." * (int(ui.time * 2) % 4), theme.HEALTH)
        else:
            ui.text(bottom, "paused", theme.QUIET)

    def _draw_script(self, ui: Ui, box: Box, apprentice: EvolveRequest | None) -> None:
        gallery, dossier, star = self.gallery, self.dossier, self.exhibition.star
        if apprentice:
            label = f"Give this mind to the {apprentice.body.name}"
            tip = f"And go back to the {apprentice.back}. It is an improvement if it wins over 50%."
            ready = star.path is not None
            if button(ui, box.cut_bottom(36, 8), label, tip=tip, key="Enter", style="primary", enabled=ready):
                with ui.complaining():
                    # The battle on show may not have caught up with a stronger mind yet.
                    dossier.deliver(gallery.star, apprentice)
                    self.brood.pause()
        dossier.draw_actions(ui, box.cut_bottom(32, 8), star)
        dossier.draw_head(ui, box.cut_top(52, 8), star, gallery.caption(star))
        best = self.lineage.progress.best
        if best and best.retest is not None and star.script == best.script:
            verdict = "" if round(best.retest, 2) > 0.5 else " That is no gain yet."
            retest = f"Tested again on new matches, it wins {best.retest:.0%}.{verdict}"
            ui.paragraph(box, retest, gap=8)
        with ui.complaining():
            gallery.draw_steps(ui, box.cut_top(28, 8))
        if not self.lineage.plan.locked:
            gallery.draw_styles(ui, box.cut_bottom(50, 6))
        dossier.draw_script(ui, box, star, gallery.forerunner(star))
