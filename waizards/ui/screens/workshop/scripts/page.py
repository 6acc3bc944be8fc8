"""Lays the page out, and passes the script from the editor to the judge and the battle."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Self

from waizards.errors import BadInput
from waizards.levels.file_format import looks_like_level
from waizards.script.syntax.printer import source_text
from waizards.script.syntax.tree import Script
from waizards.sim.script_slot import ScriptSlot
from waizards.storage import places
from waizards.storage.drafts import Draft, has_draft
from waizards.storage.files import read_text
from waizards.storage.library import FIRST_SCRIPT, SCRIPTS
from waizards.storage.workshop_state import WorkshopState, load_workshop_state, save_workshop_state
from waizards.ui import theme
from waizards.ui.app import App
from waizards.ui.editor.script_document import ScriptDocument
from waizards.ui.editor.text_pane import Margin
from waizards.ui.screens.arena.request import ArenaRequest
from waizards.ui.screens.workshop.request import WorkshopRequest
from waizards.ui.screens.workshop.scripts.block_figures import TALLY_WIDTH, draw_tally, draw_tally_headings
from waizards.ui.screens.workshop.scripts.file_bar import draw_filing
from waizards.ui.screens.workshop.scripts.improver import Improver
from waizards.ui.screens.workshop.scripts.live_battle import LiveBattle
from waizards.ui.screens.workshop.scripts.matchup import Matchup
from waizards.ui.screens.workshop.scripts.scoreboard import Scoreboard
from waizards.ui.screens.workshop.scripts.win_rate_job import WinRateJob
from waizards.ui.screens.workshop.tab import Page
from waizards.ui.widgets import Box, Ui, banner, button, button_width, heading
from waizards.ui.win_rate_display import draw_rules_notice


class ScriptsPage(Page):
    def __init__(self, app: App, commission: WorkshopRequest | None) -> None:
        super().__init__(app)
        self._stored = WorkshopState()
        with app.ui.complaining():
            self._stored = load_workshop_state()
        self.matchup = Matchup(self._stored)
        self.ringside: LiveBattle | None = None
        self._take(commission or WorkshopRequest(_last_script(self._stored)))

    @classmethod
    def open(cls, app: App, payload: object) -> Self:
        return cls(app, payload if isinstance(payload, WorkshopRequest) else None)

    @property
    def caption(self) -> str:
        return str(self.desk.draft.path)

    @property
    def rings(self) -> tuple[ScriptSlot, ...]:
        return (self.commission.ring,) if self.commission.ring else self.matchup.rings

    def receive(self, payload: object) -> None:
        draft = self.desk.draft
        present = [replace(self.commission, path=path) for path in (draft.path, draft.source)]
        if isinstance(payload, WorkshopRequest) and payload not in present:
            self.save()
            self._take(payload)

    def drop(self, paths: Sequence[Path]) -> None:
        for path in paths:
            if looks_like_level(read_text(path)):
                self.matchup.choose(level=str(path))
            else:
                self.receive(WorkshopRequest(path))

    def save(self) -> None:
        self._away = True
        self.judge.rest()
        self.desk.keep()

    def draw_tools(self, ui: Ui, box: Box) -> None:
        if back := self.commission.back:
            label, tip = f"Back to the {back}", "Save, and use it there"
            if button(ui, box.cut_right(button_width(ui, label), 8), label, tip=tip, style="primary"):
                self.desk.save(ui, self._deliver)
        elif self.rings and not self.commission.ring:
            tip = "Save, and fight this opponent in the Arena"
            if button(ui, box.cut_right(88, 8), "Arena", glyph="play", tip=tip):
                self.desk.save(ui, self._book)
        editor, tip = self.desk.editor, "Let evolution look for changes that win more against these opponents"
        valid = bool(self.rings and editor.review and not editor.review.error)
        if button(
            ui, box.cut_right(128, 8), "Improve this", glyph="star", tip=tip, key="Ctrl+I", enabled=valid
        ):
            others = (
                self.commission.other_rings if self.commission.ring else self.matchup.rings_on_other_levels()
            )
            ui.open(Improver(self.app.workers, self.rings, others, editor.buffer))
        draw_filing(ui, box, self.desk, self._open)

    def draw(self, ui: Ui, box: Box) -> None:
        editor, name = self.desk.editor, self.desk.draft.path.stem
        if ui.key("L", "Reload the opponents from disk") or self._away or self.matchup.pupil != name:
            self._away = False
            self.matchup.set_up(name)
        inspecting = self.ringside is not None and self.ringside.view.selected is not None
        marks = self.ringside.marks() if self.ringside and editor.script else Margin()
        margin = replace(marks, width=TALLY_WIDTH, draw=partial(draw_tally, self.judge), head=self._draw_head)
        self.desk.draw(ui, box.cut_left(min(720, box.width * (0.4 if inspecting else 0.48)), 8), margin)
        if not (inspecting and self.rings):
            self._draw_matchup(ui, box.cut_top(32, 8))
        self.judge.follow(self.rings, self.desk.draft.saved, weighing=not ui.live)
        if not self.rings:
            banner(ui, box, self.matchup.problem or "Choose an opponent.")
            return
        self.ringside = ringside = self.ringside or LiveBattle(
            self.app, self.rings, editor.script or Script()
        )
        ringside.follow(self.rings, editor.script or ringside.script)
        draw_rules_notice(ui, box, self.rings[0].lineup.rules.spellbook)
        self.scoreboard.draw(ui, box, ringside, brief=inspecting)
        ringside.draw(ui, box)

    def _draw_matchup(self, ui: Ui, box: Box) -> None:
        if self.commission.ring is None:
            self.matchup.draw(ui, box)
            self._remember()
            return
        if button(ui, box.cut_right(32, 8), glyph="close", tip="Leave this battle, and choose the opponents"):
            self.app.go("Workshop", WorkshopRequest(self.desk.draft.source))
        heading(ui, box, self.commission.title, self.commission.ring.lineup.level.name)

    def _draw_head(self, ui: Ui, box: Box) -> None:
        draw_tally_headings(ui, box.cut_left(TALLY_WIDTH, 35))
        ui.text(box, self.caption, theme.FAINT)
        ui.tip(box, self.caption)

    def _take(self, commission: WorkshopRequest) -> None:
        ring = commission.ring
        draft = Draft(commission.path, source_text(ring.pupil.script) if ring else "")
        fixed = ring.pupil.script.loadout if ring and ring.locked else None
        self.commission, self.desk = commission, ScriptDocument(self.app.workers, draft, fixed)
        self.judge = WinRateJob(self.app.workers, self.desk.editor)
        self.desk.scales, self.scoreboard = self.judge.weigh, Scoreboard(self.judge, self.matchup.single_out)
        self.ringside = None
        self._away = True  # So the opponents' files may have changed.

    def _open(self, path: Path) -> None:
        """Under a commission, the other script takes the same seat."""
        self.receive(replace(self.commission, path=path))

    def _deliver(self) -> None:
        commission, path = self.commission, self.desk.draft.path
        if commission.deliver:
            commission.deliver(path)
        self.app.go(commission.back)
        self.receive(WorkshopRequest(path))

    def _book(self) -> None:
        matchup = self.matchup
        opponent = matchup.paths[self.ringside.ring if self.ringside else 0]
        self.app.go("Arena", ArenaRequest((self.desk.draft.path, opponent), matchup.level, matchup.team_size))

    def _remember(self) -> None:
        """At once, so that after a kill the page opens on the same draft."""
        matchup = self.matchup
        workbench = WorkshopState(
            places.from_home(self.desk.draft.source), matchup.opponents, matchup.level_name, matchup.team_size
        )
        if workbench != self._stored:
            self._stored = workbench
            with suppress(BadInput):
                save_workshop_state(workbench)


def _last_script(workbench: WorkshopState) -> Path:
    path = places.locate(workbench.script)
    with suppress(BadInput):
        return path if has_draft(path) else SCRIPTS.find(path)
    return SCRIPTS.find(FIRST_SCRIPT)
