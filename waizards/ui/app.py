"""Runs the window: reads events, draws frames, switches tabs and quits."""

import gc
import logging
import pkgutil
import sys
import time
from collections import deque
from contextlib import suppress
from copy import copy
from functools import partial
from pathlib import Path

import pygame

from waizards.errors import BadInput
from waizards.jobs.heap import release_free_memory, share_one_heap
from waizards.jobs.thread_task import ThreadTask
from waizards.sim.engine_loading import is_compiled
from waizards.sim.replays.file_format import looks_like_replay
from waizards.storage.settings import save_settings
from waizards.ui import theme
from waizards.ui.app_context import AppContext
from waizards.ui.art.gradual_painting import gradual_painter
from waizards.ui.art.picture_cache import pictures
from waizards.ui.chores import Chores
from waizards.ui.fade import Fade
from waizards.ui.header_and_footer import draw_footer, draw_frame_times, draw_header
from waizards.ui.loading import Loading
from waizards.ui.screens.arena.request import ReplayRequest
from waizards.ui.sound import make_all_samples
from waizards.ui.tab import TABS, Tab
from waizards.ui.tab_requests import DroppedFiles, TabRequest
from waizards.ui.widgets import Box, Confirm, Ui, banner
from waizards.ui.widgets.input_state import InputState
from waizards.ui.window import Window

IDLE_FRAME_SECONDS = 0.5  # Between frames when nothing moves.
SWITCH_SECONDS = 0.001  # Python's usual 5 ms would let another thread keep a frame waiting.

log = logging.getLogger(__name__)


class App(AppContext):
    """The app owns the window and the tabs, and runs the main loop."""

    def __init__(self, start: str | TabRequest = "Arena", debug: bool = False) -> None:
        share_one_heap()
        self._usual_switch_seconds = sys.getswitchinterval()
        sys.setswitchinterval(SWITCH_SECONDS)
        super().__init__(debug)
        self.running = True
        self._stored_settings = copy(self.settings)
        self.window = Window(self.settings)
        self.loading: Loading | None = Loading(self)
        self.tabs: dict[str, Tab] = {}
        self.showing = start if isinstance(start, str) else start.tab
        self._dropped: list[Path] = []
        self._problem = ""  # Why the current tab could not be built.
        self._frame_times = deque([0.0], maxlen=120)
        self.fade, self._chores = Fade(), Chores()
        self.go(start)

    def run(self) -> None:
        clock, drawn = pygame.Clock(), time.perf_counter()
        while self.running:
            changed, now = self._poll(), time.perf_counter()
            if not self.window.minimised and (changed or self.ui.moving or now - drawn > IDLE_FRAME_SECONDS):
                self._draw(now - drawn)
                drawn = now
            if self.window.minimised or self.fade.is_preparing or not self.ui.controls.backlog:
                clock.tick(self.window.frame_rate if self.ui.moving else 60)

    def step(self, seconds: float = 1 / 60) -> None:
        """Handle events and draw one frame, without waiting. A change of screen is seen through."""
        self.next_frame(seconds)
        while self.fade.is_preparing or self._is_change_due:
            self.fade.wait(1 / 60)
            self.next_frame(0)

    def next_frame(self, seconds: float) -> None:
        """Handle events and draw one frame, which may be one of a fade."""
        self._poll()
        self._draw(seconds)

    def quit(self) -> None:
        """Save and stop, but ask first if something could not be saved."""
        if problems := self.save():
            self.ui.open(Confirm("Not everything is saved", "\n".join(problems), "Quit anyway", self.stop))
        else:
            self.stop()

    def stop(self) -> None:
        self.running = False

    def save(self) -> list[str]:
        """Save all tabs and the settings, and return a message for each failure."""
        self.fade.wait()
        problems = ["A file is still being written."] if self.saving else []
        for name, tab in self.tabs.items():
            try:
                tab.save()
            except (BadInput, OSError) as error:
                problems.append(f"{name}: {error}")
            except Exception as error:  # One broken tab must not cost the others their work.
                log.exception("The %s tab could not save", name)
                problems.append(f"{name}: {error}")
        if self.settings != self._stored_settings:
            with suppress(BadInput, OSError):  # A home that cannot be written is no reason to stay open.
                save_settings(self.settings)
        return problems

    def close(self) -> None:
        self.window.close()  # First, since a busy machine can take many seconds to end a worker.
        self.workers.close()
        self.spare_work.workers.close()
        self._chores.close()
        sys.setswitchinterval(self._usual_switch_seconds)

    def _poll(self) -> bool:
        """Handle events and the workers' results, and return whether there were any."""
        if self.fade.is_preparing:
            pygame.event.pump()  # Events wait in the queue for the new screen.
            return True
        with self.ui.showing_errors():
            return self._handle_events()
        return True

    def _handle_events(self) -> bool:
        events = pygame.event.get()
        for event in events:
            self.window.handle_event(event)
            if event.type == pygame.QUIT:
                self.quit()
            elif event.type == pygame.DROPFILE:
                self._dropped.append(Path(event.file))
            else:
                self.ui.controls.queue(event)
        if self.loading and self.loading.finished():
            self._finish_loading()
            return True
        reported = self.workers.poll() | self.spare_work.workers.poll()
        return reported or bool(events or self.ui.controls.backlog)

    def _finish_loading(self) -> None:
        self.loading = None
        ThreadTask(make_all_samples)
        if is_compiled():  # With no cache, the process that workers are forked from would have to compile.
            for workers in self.workers, self.spare_work.workers:
                workers.share_memory("waizards.ui.worker_preload")

    @property
    def _is_change_due(self) -> bool:
        has_drop = self._dropped and self.showing in self.tabs
        return bool(self.ui.slow_changes or has_drop or (self._next_tab and not self.loading))

    def _draw(self, seconds: float) -> None:
        """Draw and show a frame. Any bad input or system error that no screen has caught becomes a toast."""
        began, ui, window = time.perf_counter(), self.ui, self.window
        self.fade.end_if_ready()
        if not self.fade.is_preparing and self._is_change_due:
            self.fade.begin(partial(self._prepare, window.surface.size, window.density))
        if self.fade.is_preparing:
            self.fade.fade_out(window.surface, seconds)
            window.flip()
        else:
            with ui.showing_errors():
                self._draw_frame(ui, seconds)
            self.spare_work.end_frame()
            self._chores.do_one(ui, time.perf_counter() - began)
        self._frame_times.append(time.perf_counter() - began)

    def _prepare(self, size: tuple[int, int], density: float) -> None:
        """On the fade's thread, change the screen and draw it unseen, to make its text and pictures."""
        ui = self.ui
        while ui.slow_changes:
            with ui.showing_errors():
                ui.slow_changes.pop(0)()
        with ui.showing_errors():
            if self._next_tab and not self.loading:
                wanted, self._next_tab = self._next_tab, None
                self._switch(*wanted)
            if self._dropped and self.showing in self.tabs:
                dropped, self._dropped = self._dropped, []
                self._drop(dropped)
        controls, ui.controls = ui.controls, InputState()
        ui.draw_on(pygame.Surface(size), density)
        gradual_painter.begin_frame(ui.surface, is_unseen=True)
        with ui.showing_errors(), ui.frame(0, 1):
            self._draw_screen(ui)
        ui.controls = controls
        release_free_memory()
        ui.animate()

    def _draw_frame(self, ui: Ui, seconds: float) -> None:
        ui.draw_on(self.window.surface, self.window.density)
        gradual_painter.begin_frame(ui.surface)
        ui.fill(ui.screen, theme.DARK)
        self.sounds.volume = 0 if self.settings.muted else self.settings.volume
        with ui.frame(seconds, self.window.density / ui.scale):
            if ui.key("F11", "Full screen", anywhere=True):
                self.settings.full_screen = not self.settings.full_screen
            screenshot = ui.key("F12", "Save a screenshot", anywhere=True)
            self._draw_screen(ui)
            if gradual_painter.is_busy:
                ui.animate()
        if screenshot:
            with ui.showing_errors():
                ui.toast_saved(self.window.screenshot())
        if self.fade.fade_in(ui.surface, seconds):
            ui.animate()
        if self.debug:
            draw_frame_times(ui, self._frame_times)
        tab = self.tabs.get(self.showing)
        self.window.present(theme.printable(tab.caption) if tab else "")
        caret = pygame.Rect([length / self.window.density for length in ui.rect(ui.caret)])
        self.window.set_text_input(None if ui.focus is None else caret)

    def _draw_screen(self, ui: Ui) -> None:
        body = ui.screen.inset()
        with ui.showing_errors():
            draw_header(self, body.cut_top(48, 8), self.tabs, self.showing)
        footer = body.cut_bottom(36)
        with ui.showing_errors(), ui.key_group(self.showing):
            self._draw_body(ui, body.inset(8, 0))
        if ui.key("Esc", "Close what is open, or quit", "close" if ui.dialogs else "quit"):
            self.quit()
        draw_footer(ui, footer)

    def _draw_body(self, ui: Ui, box: Box) -> None:
        if self.loading:
            self.loading.draw(ui, box)
        elif self.showing in self.tabs:
            self.tabs[self.showing].draw(ui, box)
        else:
            banner(ui, box.centred(640, 160), self._problem)

    def _drop(self, paths: list[Path]) -> None:
        """Pass dropped files to the tab that can open them."""
        if any(map(Path.is_dir, paths)):  # Runs are the only folders that the game opens.
            self.go(DroppedFiles("Evolve", paths))
        elif replay := next(filter(looks_like_replay, paths), None):
            self.go(ReplayRequest(replay))
        else:
            self.tabs[self.showing].drop(paths)

    def _switch(self, name: str, request: TabRequest | None) -> None:
        log.debug("Showing the %s tab", name)
        if name != self.showing and self.showing in self.tabs:
            with self.ui.showing_errors():
                self.tabs[self.showing].save()
            self._free_last_tabs_memory()
        self.showing = name
        if name not in self.tabs:
            try:
                tab_class = pkgutil.resolve_name(TABS[name])
                gc.freeze()  # What the tab has imported lasts, and would only slow each collection.
                if name != "Arena":  # The other tabs need workers that already have the engine loaded.
                    self.workers.warm(tab_class.warm_up)
                self.tabs[name] = tab_class.open(self, request)
            except (BadInput, OSError) as error:
                self._problem = f"{error}\nMend that, then click {name} above."
        elif request is not None:
            self.tabs[name].receive(request)

    def _free_last_tabs_memory(self) -> None:
        self.spare_work.workers.release_idle()
        if self.workers.start_at_once:
            self.workers.release_idle()
        pictures.release_all()
        theme.render.cache_clear()
