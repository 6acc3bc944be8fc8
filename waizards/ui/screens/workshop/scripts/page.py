"""Lays out the Scripts page, and passes the edited script to the win rate job and the battle."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Self

from waizards.errors import BadInput
from waizards.levels.file_format import is_level_file
from waizards.script.syntax.printer import source_text
from waizards.script.syntax.tree import Script
from waizards.sim.script_slot import Slots
from waizards.storage import places
from waizards.storage.drafts import Draft, has_draft
from waizards.storage.library import FIRST_SCRIPT, SCRIPTS
from waizards.storage.workshop_state import WorkshopState, load_workshop_state, save_workshop_state
from waizards.ui import theme
from waizards.ui.app_context import AppContext
from waizards.ui.battle.view import BattleView
from waizards.ui.battle.wording import level_title
from waizards.ui.coach.script_coach import ScriptCoach
from waizards.ui.editor.script_document import ScriptDocument
from waizards.ui.editor.text_pane import Margin
from waizards.ui.screens.arena.request import ArenaRequest, awaits_first_edit
from waizards.ui.screens.workshop.battle_overlays import MistakeLine
from waizards.ui.screens.workshop.request import WorkshopRequest
from waizards.ui.screens.workshop.scripts import block_figures
from waizards.ui.screens.workshop.scripts.file_bar import draw_file_bar
from waizards.ui.screens.workshop.scripts.first_edit import draw_next_step, select_first_edit
from waizards.ui.screens.workshop.scripts.improve_dialog import ImproveDialog
from waizards.ui.screens.workshop.scripts.live_battle import LiveBattle
from waizards.ui.screens.workshop.scripts.matchup import Matchup
from waizards.ui.screens.workshop.scripts.scoreboard import Scoreboard
from waizards.ui.screens.workshop.scripts.win_rate_job import WinRateJob
from waizards.ui.screens.workshop.tab import Page
from waizards.ui.tab_requests import TabRequest
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui, banner, button, button_width
from waizards.ui.win_rate_display import draw_rules_notice


class ScriptsPage(Page):
    def __init__(self, app: AppContext, request: WorkshopRequest | None) -> None:
        super().__init__(app)
        self._stored = WorkshopState()
        with app.ui.showing_errors():
            self._stored = load_workshop_state()
        self.matchup = Matchup(self._stored)
        self.battle: LiveBattle | None = None
        self._mistake_line = MistakeLine()
        self._load(request or WorkshopRequest(_last_script(self._stored)))

    @classmethod
    def open(cls, app: AppContext, request: TabRequest | None) -> Self:
        return cls(app, request if isinstance(request, WorkshopRequest) else None)

    @property
    def caption(self) -> str:
        return str(self.document.draft.path)

    @property
    def slots(self) -> Slots:
        return (self.request.slot,) if self.request.slot else self.matchup.slots

    def receive(self, request: TabRequest) -> None:
        draft = self.document.draft
        present = [replace(self.request, path=path) for path in (draft.path, draft.source)]
        if isinstance(request, WorkshopRequest) and request not in present:
            self.save()
            self._load(request)
            self.matchup.fits_members = True

    def drop(self, paths: Sequence[Path]) -> None:
        for path in paths:
            if is_level_file(path):
                self.matchup.choose(level=str(path))
            else:
                self.receive(WorkshopRequest(path))

    def save(self) -> None:
        self._opponents_stale = True
        self.job.stop()
        self.document.flush_draft()

    def draw_tools(self, ui: Ui, box: Box) -> None:
        if back := self.request.back:
            label, tip = f"Back to the {back}", "Save, and use it there"
            if button(ui, box.cut_right(button_width(ui, label), 8), label, tip=tip, style="primary"):
                self.document.save(ui, self._hand_back)
        elif self.slots and not self.request.slot:
            tip = "Save, and fight this opponent in the Arena"
            if button(ui, box.cut_right(88, 8), "Arena", glyph="play", tip=tip):
                self.document.save(ui, self._send_to_arena)
        editor = self.document.editor
        tip = "Let evolution look for changes that win more against these opponents"
        valid = bool(self.slots and editor.diagnostics and not editor.diagnostics.error)
        place = box.cut_right(128, 8)
        if button(ui, place, "Improve this", glyph="star", tip=tip, key="Ctrl+I", enabled=valid):
            ui.behind_fade(partial(self._improve, ui))
        draw_file_bar(ui, box, self.document, self._open)

    def draw(self, ui: Ui, box: Box) -> None:
        editor, name = self.document.editor, self.document.draft.path.stem
        reloading = ui.key("L", "Reload the opponents from disk")
        if reloading or self._opponents_stale or self.matchup.script_name != name:
            self._opponents_stale = False
            self.matchup.set_up(name)
        marks = self.battle.marks() if self.battle and editor.script else Margin()
        if self.battle:
            self._mistake_line.follow(self.battle.view, editor, marks.lit)
        inspecting = self.battle is not None and self.battle.view.is_inspecting and not self.coach.is_open
        draw_figures = partial(block_figures.draw_figures, self.job)
        margin = replace(marks, width=block_figures.WIDTH, draw=draw_figures, head=self._draw_head)
        left = box.cut_left(min(720, box.width * (0.4 if inspecting else 0.48)), 8)
        if self._is_first_edit:
            draw_next_step(ui, left, is_edited=not awaits_first_edit(self.document.draft.path, editor.text))
        self.document.draw(ui, left, margin)
        if editor.script:
            self.matchup.follow(editor.script)
        if not (inspecting and self.slots):
            self._draw_matchup(ui, box.cut_top(32, 8))
        self.job.follow(self.slots, self.document.draft.saved)
        self.document.slots = self.slots
        self.coach.follow(self.slots)
        if not self.slots:
            banner(ui, box, self.matchup.problem or "Choose an opponent.")
            return
        self.battle = battle = self.battle or LiveBattle(self.app, self.slots, editor.script or Script())
        battle.follow(self.slots, editor.script or battle.script)
        draw_rules_notice(ui, box, self.slots[0].lineup.rules.spellbook)
        is_coaching = self.coach.is_open or battle.view.coach.has_strip
        shown = battle.view.match
        self.scoreboard.draw(ui, box, battle, brief=inspecting or is_coaching)
        self.coach.is_open &= battle.view.match is shown  # The scoreboard may have started a match to watch.
        if self.coach.is_open:
            self.coach.draw(ui, box)
        else:
            battle.draw(ui, box)

    def _improve(self, ui: Ui) -> None:
        others = self.request.other_slots if self.request.slot else self.matchup.slots_elsewhere()
        ui.open(ImproveDialog(self.app.workers, self.slots, others, self.document.editor.buffer))

    def _watch_example(self, slot_index: int, number: int) -> BattleView:
        assert self.battle
        self.battle.watch(slot_index, number)
        return self.battle.view

    def _draw_matchup(self, ui: Ui, box: Box) -> None:
        self.coach.draw_button(ui, box)
        if self.request.slot is None or self.request.back == ArenaRequest.tab:
            self._remember()
        if self.request.slot is None:
            self.matchup.draw(ui, box)
            return
        if button(ui, box.cut_right(32, 8), glyph="close", tip="Leave this battle, and choose the opponents"):
            self.app.go(WorkshopRequest(self.document.draft.source))
        title, level = self.request.title, self.request.slot.lineup.level
        size = ui.fitting_size(title, box.width, Face.TITLE, 16)
        ui.text(box.cut_top(19), title, theme.GOLD, Face.TITLE, size)
        ui.text(box, f"on {level_title(level.name)}", theme.QUIET, size=13)

    def _draw_head(self, ui: Ui, box: Box) -> None:
        block_figures.draw_headings(ui, box.cut_left(block_figures.WIDTH, 35))
        ui.text(box, self.document.draft.path.name, theme.FAINT)
        ui.tip(box, self.caption)

    def _load(self, request: WorkshopRequest) -> None:
        slot = request.slot
        draft = Draft(request.path, source_text(slot.fighter.script) if slot else "")
        fixed = slot.fighter.script.loadout if slot and slot.locked else None
        self.request, self.document = request, ScriptDocument(self.app.workers, draft, fixed)
        self.job = WinRateJob(self.app.workers, self.document.editor)
        self.scoreboard = Scoreboard(self.job, self.matchup.keep_only_opponent)
        self.coach = ScriptCoach(self.app.spare_work, self.document.editor, self._watch_example)
        self.battle = None
        self._opponents_stale = True
        self._is_first_edit = request.back == ArenaRequest.tab and awaits_first_edit(draft.path, draft.text)
        if self._is_first_edit:
            select_first_edit(self.app.ui, self.document.editor)

    def _open(self, path: Path) -> None:
        """Open another script, in the same slot if the request fixed one."""
        self.app.go(replace(self.request, path=path))

    def _hand_back(self) -> None:
        request, path = self.request, self.document.draft.path
        if request.deliver:
            request.deliver(path)
        self.app.go(request.back)
        self.receive(WorkshopRequest(path))

    def _send_to_arena(self) -> None:
        matchup = self.matchup
        opponent = matchup.paths[self.battle.slot_index if self.battle else 0]
        self.app.go(ArenaRequest((self.document.draft.path, opponent), matchup.level, matchup.team_size))

    def _remember(self) -> None:
        """Save the page's state at once, so that it opens on the same draft even after a kill."""
        matchup, script = self.matchup, places.from_home(self.document.draft.source)
        state = WorkshopState(
            script, matchup.opponents, matchup.level_name, matchup.chosen_size, matchup.fits_members
        )
        if state != self._stored:
            self._stored = state
            with suppress(BadInput):
                save_workshop_state(state)


def _last_script(state: WorkshopState) -> Path:
    path = places.locate(state.script)
    with suppress(BadInput):
        return path if has_draft(path) else SCRIPTS.find(path)
    return SCRIPTS.find(FIRST_SCRIPT)
