"""Draws the panel that chooses one of a run's scripts, shows its changes, and sends it to other tabs."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

from waizards.errors import BadInput, counted
from waizards.script.syntax.printer import script_text
from waizards.script.syntax.walking import block_count
from waizards.script.tooling.outline import heading_comment
from waizards.spellbook.describe import title
from waizards.storage.library import FIRST_SCRIPT, SCRIPTS
from waizards.ui import theme
from waizards.ui.app_context import AppContext
from waizards.ui.art import icon, portrait
from waizards.ui.screens.arena.request import ArenaRequest
from waizards.ui.screens.evolve.ancestor_battles import AncestorBattles
from waizards.ui.screens.evolve.lineage import EvolvedScript, Lineage, describe_changes
from waizards.ui.screens.evolve.request import EvolveRequest
from waizards.ui.screens.workshop.request import WorkshopRequest
from waizards.ui.script_diff import DiffListing, difference
from waizards.ui.script_highlighting import REMOVED
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Prompt, Ui, button, row

CAMPAIGN_HINT = " To field it in the campaign, click one of your units, then Choose mind."
MOST_REMOVED_LINES = 6  # Any more lines struck out would push the script itself out of sight.


class ScriptChooser:
    def __init__(self, lineage: Lineage) -> None:
        self.lineage = lineage
        self.picked: EvolvedScript | None = None  # With none, it follows the run's best.
        self._style = ""

    @property
    def shown(self) -> EvolvedScript:
        best = self.lineage.progress.best
        return self.picked or self.lineage.champion(best.crowned if best else 0)

    def predecessor(self, shown: EvolvedScript) -> EvolvedScript | None:
        """Return the script that its changes are marked against."""
        if not shown.generation:
            return None
        try:
            return self.lineage.champion(self.lineage.predecessor(shown.generation))
        except BadInput:  # The player has cleared out the run's files.
            return None

    def caption(self, shown: EvolvedScript) -> str:
        blocks = counted(block_count(shown.script), "block")
        if shown == self.lineage.origin:
            return "Where it all begins"
        if not shown.generation:
            return f"The best so far with this spell: {blocks}"
        best = self.lineage.progress.best
        if self.lineage.plan.unit and best and shown.script == best.script:
            return f"The strongest: {blocks}"
        reigning = shown.generation >= max(self.lineage.progress.champions)
        reign = (p for p in self.lineage.progress.history if p.crowned <= shown.generation <= p.generation)
        wins = next((f", wins {point.strength:.0%}" for point in reign), "")
        return f"{'The' if reigning else 'A past'} champion: {blocks}{wins}"

    def pick(self, generation: int) -> None:
        self.picked, self._style = self.lineage.champion(generation), ""

    def draw_steps(self, ui: Ui, box: Box) -> None:
        now, champion_generations = self.shown.generation, self.lineage.champion_generations
        earlier = [each for each in champion_generations if each < now or self._style]
        later = [each for each in champion_generations if each > now and not self._style]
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
        if button(ui, box, "Pick a generation", key="G", enabled=bool(champion_generations)):
            ui.open(Prompt("Which generation?", str(now or 1), "Show", self._pick_typed))

    def draw_styles(self, ui: Ui, box: Box) -> None:
        """Draw a button for each basic spell, in a fixed order so that none moves from under the mouse."""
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
            ui.rounded(box, theme.DARK)

    def _pick_typed(self, answer: str) -> None:
        newest = self.lineage.progress.generation
        if not answer.isdecimal() or int(answer) > newest:
            raise BadInput(f"Give a number from 0 to {newest}.")
        self.pick(int(answer))


_cached_text = lru_cache(maxsize=8)(script_text)


class ScriptPanel:
    def __init__(self, app: AppContext, battles: AncestorBattles) -> None:
        self.app, self.battles = app, battles
        self._difference = DiffListing()
        plan = battles.lineage.plan
        self._unit, self._look = plan.unit, plan.scenarios[0].lineup.teams[0][0].look

    def draw_head(self, ui: Ui, box: Box, shown: EvolvedScript, caption: str) -> None:
        frame = box.cut_left(box.height, 10)
        ui.rounded(frame, theme.DARK, theme.LINE, radius=8)
        ui.picture(
            frame.inset(2), partial(portrait, self._look, 0, basic=shown.script.wizards[0].loadout.basic)
        )
        ui.tip(box, "\n".join([*heading_comment(shown.text), str(shown.path or "")]).strip())
        ui.text(box.cut_top(28), shown.name, theme.GOLD, Face.TITLE, 18)
        ui.text(box, caption, theme.QUIET)

    def draw_script(self, ui: Ui, box: Box, shown: EvolvedScript, before: EvolvedScript | None) -> None:
        if before:
            note = f"Since {before.name.replace('Generation', 'generation')}: "
            ui.paragraph(box, f"{note}{describe_changes(before.script, shown.script)}.", theme.QUIET, gap=6)
        old, new = _cached_text((before or shown).script), _cached_text(shown.script)
        removed = sum(sign == REMOVED and bool(line) for sign, line in difference(old, new))
        self._difference.draw(ui, box, old, new, removed <= MOST_REMOVED_LINES)

    def draw_actions(self, ui: Ui, box: Box, shown: EvolvedScript) -> None:
        keep = partial(self.keep, advice=CAMPAIGN_HINT)
        actions: list[tuple[str, str, str, str, Callable[[EvolvedScript], object]]] = [
            ("Arena", "swords", "A", f"Keep a copy, and set it on {FIRST_SCRIPT} in the Arena", self._fight),
            ("Workshop", "edit", "W", "Keep a copy, and edit that in the Workshop", self._edit),
            ("Keep", "save", "K", f"Copy it to {SCRIPTS.own_folder}, for the campaign too", keep),
        ]
        for place, (label, glyph, key, tip, act) in zip(box.columns(3), actions, strict=True):
            if button(ui, place, label, glyph=glyph, tip=tip, key=key, about=tip, enabled=bool(shown.path)):
                with ui.showing_errors():
                    act(shown)

    def keep(self, shown: EvolvedScript, advice: str = "") -> Path:
        kind = "team" if shown.script.members else shown.script.loadout.basic
        path = SCRIPTS.adopt(f"evolved {self._unit or kind}", shown.text)
        self.app.ui.toast(f"Kept as {path.name} among your scripts.{advice}", theme.HEALTH, str(path))
        return path

    def deliver(self, shown: EvolvedScript, request: EvolveRequest) -> None:
        request.deliver(self.keep(shown))
        self.app.go(request.back)

    def _fight(self, shown: EvolvedScript) -> None:
        """Open a copy, because the Arena invites edits and the run's own files are its record."""
        scripts = self.keep(shown), SCRIPTS.find(FIRST_SCRIPT)
        self.app.go(ArenaRequest(scripts, self.battles.view.match.lineup.level))

    def _edit(self, shown: EvolvedScript) -> None:
        self.app.go(WorkshopRequest(self.keep(shown)))
