"""Connects the editor to a script's file: its draft, its loadout buttons and saving."""

from collections.abc import Callable

from waizards.jobs.worker_pool import Workers
from waizards.script.syntax.tree import Loadout
from waizards.script.tooling.alternatives import for_header, for_word
from waizards.script.tooling.outline import section_at, sections
from waizards.sim.script_slot import Slots
from waizards.spellbook.book import load_spellbook
from waizards.storage.drafts import Draft
from waizards.storage.files import read_text
from waizards.ui import theme
from waizards.ui.editor.alternatives_list import AlternativesList
from waizards.ui.editor.editor import NO_MARGIN, Editor
from waizards.ui.editor.loadout_buttons import LOADOUT_HEIGHT, MEMBERS_HEIGHT, draw_loadout, draw_members
from waizards.ui.editor.text_pane import Margin
from waizards.ui.file_buttons import save_or_confirm
from waizards.ui.script_diff import Proposal
from waizards.ui.widgets import Box, Ui, banner

FILE_CHECK_SECONDS = 0.4


class ScriptDocument:
    """A document is a script open in the editor. Call `draw` on every frame, and `flush_draft` on leaving.

    Set `slots` to show what each alternative word would gain there. A `fixed` loadout cannot be changed.
    """

    def __init__(self, workers: Workers, draft: Draft, fixed: Loadout | None = None) -> None:
        self._workers, self.draft, self.fixed = workers, draft, fixed
        self.slots: Slots = ()
        self.editor = Editor(workers, draft.text, ignores_loadout=fixed is not None)
        self._checked_at = -FILE_CHECK_SECONDS
        self._in_conflict = False

    def draw(self, ui: Ui, box: Box, margin: Margin = NO_MARGIN) -> None:
        box, buffer = box.inset(), self.editor.buffer
        section, is_team = section_at(buffer.text, buffer.caret), len(sections(buffer.text)) > 1
        if is_team and (other := draw_members(ui, box.cut_top(MEMBERS_HEIGHT, 4), buffer.text, section)):
            self.editor.go_to(buffer.line_at(other.start) + 1)
        if picked := draw_loadout(
            ui, box.cut_top(LOADOUT_HEIGHT, 8), buffer.text, section.member, self.fixed
        ):
            header, anchor = picked
            options = for_header(buffer.text, header, load_spellbook(), section.member)
            ui.open(AlternativesList(self._workers, self.editor, anchor, options, self.slots))
        self.draw_without_choices(ui, box, margin)
        if ui.right_clicked(self.editor.pane.text_area):
            self._open_alternatives(ui, self.editor.pane.place_at(ui.mouse))
        elif ui.key("Ctrl+T", "What if the word at the caret were another?", "what if…"):
            self._open_alternatives(ui, buffer.caret)

    def draw_without_choices(self, ui: Ui, box: Box, margin: Margin) -> None:
        """Draw the editor under any news of its file, but no loadout buttons or alternatives."""
        box = box.inset()
        with ui.showing_errors():
            self._watch_file(ui, box)
        self.editor.draw(ui, box, margin)
        self.draft.edit(self.editor.text)

    def flush_draft(self) -> None:
        """Write the draft, and wait until it is on disk."""
        self.draft.edit(self.editor.text)
        self.draft.flush()

    def save(self, ui: Ui, then: Callable[[], object] = lambda: None) -> None:
        def write(overwrite: bool) -> None:
            self.draft.edit(self.editor.text)
            copied = self.draft.source != self.draft.path
            self.draft.save(overwrite)
            self._in_conflict = False
            name = self.draft.path.name
            ui.toast(f"Saved your own copy of {name}" if copied else f"Saved {name}", theme.HEALTH)
            then()

        save_or_confirm(ui, self.draft, write)

    def _open_alternatives(self, ui: Ui, place: int) -> None:
        options = for_word(self.editor.text, place, load_spellbook())
        if options is None or (options.of_loadout and self.fixed):
            ui.toast("Nothing else could stand there. Try a number, a direction, a test or an action.")
            return
        start, end = map(self.editor.pane.box_at, options.span)
        anchor = Box(start.x, start.y, max(0, end.x - start.x), start.height)
        ui.open(AlternativesList(self._workers, self.editor, anchor, options, self.slots))

    def _watch_file(self, ui: Ui, box: Box) -> None:
        """Load changes that another program made, or warn of them if there are changes here too."""
        draft = self.draft
        if ui.time - self._checked_at > FILE_CHECK_SECONDS:
            self._checked_at, self._in_conflict = ui.time, draft.changed_elsewhere()
            if self._in_conflict and self.editor.text == draft.saved:
                self._reload()
        if draft.problem:
            banner(ui, box, draft.problem)
        if self._in_conflict:
            notice = f"Something else has changed {draft.path.name}. Click to compare."
            if ui.clicked(banner(ui, box, notice, theme.GOLD)):
                theirs, note = read_text(draft.path), "Undo brings your own text back."
                ui.open(Proposal("The file has changed", self.editor.text, theirs, note, self._reload))

    def _reload(self) -> None:
        self.draft.reload()
        self.editor.buffer.rewrite(self.draft.text)
        self._in_conflict = False
