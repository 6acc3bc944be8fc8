"""Choosing the script on show: the best champion, an earlier one, or the best with some basic spell."""

from functools import partial

from waizards.errors import BadInput, counted
from waizards.spellbook.describe import title
from waizards.ui import theme
from waizards.ui.art import icon
from waizards.ui.screens.evolve.lineage import EvolvedScript, Lineage
from waizards.ui.widgets import Box, Prompt, Ui, button, row


class ScriptChooser:
    def __init__(self, lineage: Lineage) -> None:
        self.lineage = lineage
        self.picked: EvolvedScript | None = None  # With none, it follows the run's best.
        self._style = ""

    @property
    def star(self) -> EvolvedScript:
        best = self.lineage.progress.best
        return self.picked or self.lineage.champion(best.crowned if best else 0)

    def forerunner(self, star: EvolvedScript) -> EvolvedScript | None:
        """What its changes are marked against."""
        if not star.generation:
            return None
        try:
            return self.lineage.champion(self.lineage.forerunner(star.generation))
        except BadInput:  # The player has cleared out the run's files.
            return None

    def caption(self, star: EvolvedScript) -> str:
        blocks = counted(len(star.script.blocks), "block")
        if star == self.lineage.origin:
            return "Where it all begins"
        if not star.generation:
            return f"The best so far with this spell: {blocks}"
        best = self.lineage.progress.best
        if self.lineage.plan.unit and best and star.script == best.script:
            return f"The strongest: {blocks}"
        reigning = star.generation >= max(self.lineage.progress.champions)
        reign = (p for p in self.lineage.progress.history if p.crowned <= star.generation <= p.generation)
        wins = next((f", wins {point.strength:.0%}" for point in reign), "")
        return f"{'The' if reigning else 'A past'} champion: {blocks}{wins}"

    def pick(self, generation: int) -> None:
        self.picked, self._style = self.lineage.champion(generation), ""

    def draw_steps(self, ui: Ui, box: Box) -> None:
        now, crownings = self.star.generation, self.lineage.crownings
        earlier = [each for each in crownings if each < now or self._style]
        later = [each for each in crownings if each > now and not self._style]
        live = self.picked is None
        label, which = ("Best", "strongest") if self.lineage.plan.unit else ("Newest", "newest")
        tip = f"Always show the {which} champion"
        if button(ui, box.cut_right(80, 4), label, tip=tip, key="B", style="chosen" if live else "plain"):
            self.picked, self._style = None, ""
        before, after = box.cut_left(32, 4), box.cut_right(32, 4)
        # The brackets work too, but not every keyboard has keys for them.
        back = button(
            ui, before, glyph="left", tip="The champion before", key="PageUp", enabled=bool(earlier)
        )
        if earlier and (back or ui.key("[")):
            self.pick(earlier[-1])
        on = button(ui, after, glyph="right", tip="The champion after", key="PageDown", enabled=bool(later))
        if later and (on or ui.key("]")):
            self.pick(later[0])
        if button(ui, box, "Pick a generation", key="G", enabled=bool(crownings)):
            ui.open(Prompt("Which generation?", str(now or 1), "Show", self._pick_typed))

    def draw_styles(self, ui: Ui, box: Box) -> None:
        """In the spellbook's order, so that none moves from under the mouse."""
        ui.text(box.cut_top(20, 2), "The best with each basic spell", theme.QUIET)
        styles = list(self.lineage.progress.styles)
        basics = [basic for basic in self.lineage.plan.rules.spellbook.basics if basic in styles]
        for place, basic in zip(box.columns(len(basics), 0), basics, strict=False):
            if row(ui, place, basic == self._style):
                ui.play("click")
                self.picked, self._style = self.lineage.style(basic), basic
            ui.picture(place.inset(2), partial(icon, basic))
            rank = f"Number {styles.index(basic) + 1} of {len(styles)} styles."
            ui.tip(place, f"{rank} Click to watch it.", title=f"Best with {title(basic)}")
        if not basics:
            ui.plate(box, theme.VOID)

    def _pick_typed(self, answer: str) -> None:
        newest = self.lineage.progress.generation
        if not answer.isdecimal() or int(answer) > newest:
            raise BadInput(f"Give a number from 0 to {newest}.")
        self.pick(int(answer))
