"""Runs the Arena tab, which plays one match after another."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Self

from waizards.levels.file_format import load_level
from waizards.levels.level import Level, Mode
from waizards.sim.lineup import Fighter, Lineup, Rules, fighter_names, largest_team
from waizards.sim.match import Match
from waizards.sim.script_slot import ScriptSlot
from waizards.sim.seeds import chosen_seed
from waizards.sim.team_sizes import teams_text
from waizards.spellbook.book import Spellbook
from waizards.storage.library import FIRST_LEVEL, FIRST_SCRIPT, LEVELS, SCRIPTS
from waizards.ui import theme
from waizards.ui.app_context import AppContext
from waizards.ui.battle.result_card import CARD_DELAY
from waizards.ui.battle.view import BattleView
from waizards.ui.battle.wording import level_title, script_title
from waizards.ui.pickers.levels import LevelPicker
from waizards.ui.screens.arena.lineup_picker import LineupPicker
from waizards.ui.screens.arena.lineups import arena_lineup, reloaded_lineup
from waizards.ui.screens.arena.match_end import CARD_SECONDS, MatchEnd
from waizards.ui.screens.arena.newcomer_tips import draw_tip
from waizards.ui.screens.arena.reload_comparison import ReloadComparison
from waizards.ui.screens.arena.replays import ReplayLoader
from waizards.ui.screens.arena.request import ArenaRequest, ReplayRequest, opening_request, request_of
from waizards.ui.screens.arena.side_panel import SidePanel
from waizards.ui.screens.workshop.request import WorkshopRequest
from waizards.ui.tab import Tab
from waizards.ui.tab_requests import TabRequest
from waizards.ui.watched_script import WatchedScript
from waizards.ui.widgets import Box, Ui, banner, button

log = logging.getLogger(__name__)

WARNINGS_SHOWN = 6


class ArenaTab(Tab):
    def __init__(self, app: AppContext, request: ArenaRequest) -> None:
        super().__init__(app)
        if not (request.scripts or request.level):
            request = opening_request(request.seed)
        self.files = [WatchedScript(path) for path in request.scripts or [SCRIPTS.find(FIRST_SCRIPT)]]
        self.team_size = request.team_size
        lineup = _line_up(request.level or _first_level(), self.files, self.team_size, Rules())
        self.view = BattleView(app, Match(lineup, chosen_seed(request.seed)), docked=False)
        self.view.loop(lambda: self.receive(ArenaRequest()), CARD_DELAY + CARD_SECONDS)
        self.side = SidePanel(self.view)
        self.ending: MatchEnd | None = None
        self.warned: list[WatchedScript] = []  # The files whose warnings are on show.
        self.replays = ReplayLoader(app)

    @classmethod
    def open(cls, app: AppContext, request: TabRequest | None) -> Self:
        tab = cls(app, request_of(request, ()))
        if isinstance(request, ReplayRequest):
            tab.receive(request)
        return tab

    @property
    def level(self) -> Level:
        return self.view.match.lineup.level

    @property
    def caption(self) -> str:
        replay = self.replays.shown
        return replay.path.name if replay else level_title(self.level.name)

    def receive(self, request: TabRequest) -> None:
        """Start a match, or open a replay. If that fails, what is on show goes on."""
        if isinstance(request, ReplayRequest):
            self.replays.open(request.path)
            return
        request = request_of(request, [file.path for file in self.files])
        files, team_size = self.files, self.team_size
        if request.scripts:
            files, team_size = [self._file(path) for path in request.scripts], request.team_size
        lineup = _line_up(request.level or self.level, files, team_size, Rules())
        match = Match(lineup, chosen_seed(request.seed))
        if request.scripts or request.level:
            self.side.compare(None)
            self.warned = []
        self.files, self.team_size, self.ending = files, team_size, None
        self.replays.close()
        self.view.start(match)
        log.debug("Started a match on %s, seed %d", self.level.name, match.seed)

    def reload(self, ui: Ui) -> None:
        self.view.coach.come_back()
        running = self.view.match.lineup
        book = running.rules.spellbook
        before = _fighters(self.files, book)
        for file in self.files:
            file.reload(book)
        after = _fighters(self.files, book)
        self.view.playback.reload(reloaded_lineup(running, [fighter.script for fighter in after]))
        coming = _line_up(self.level, self.files, self.team_size, running.rules)
        self._compare(coming, before, after)
        self.warned = [file for file in self.files if file.warnings and not file.error]
        broken = [name for name, file in self._named_files().items() if file.error]
        if broken:
            ui.play("error")
            self.side.roster.choose(broken[0])
        elif list(map(len, coming.teams)) != list(map(len, running.teams)):
            ui.toast(f"Reloaded. The next match has {teams_text(coming)}; N starts it.", theme.HEALTH)
        else:
            ui.toast("Reloaded" if after != before else "Reloaded; it plays as before", theme.HEALTH)

    def draw(self, ui: Ui, box: Box) -> None:
        side = box.cut_right(min(400, max(336, box.width * 0.29)), 8)
        if self.replays.draw(ui, box, side):
            return
        draw_tip(ui, box, self.view, self.files[0], self._edit)
        self.view.draw(ui, box)
        self._take_keys(ui)
        with ui.showing_errors():
            self._draw_pickers(ui, side.cut_top(36, 8))
        self._draw_warnings(ui, side)
        self._follow_ending()
        files = self._named_files()
        if self.ending and self.ending.is_shown:
            self.side.draw_file(ui, side, files, self._edit)
            self.ending.draw(ui, side)
        else:
            self.side.draw(ui, side, files, self._edit)

    def _named_files(self) -> dict[str, WatchedScript]:
        teams = self.view.match.lineup.teams
        return {team[0].name: file for team, file in zip(teams, self.files, strict=False)}

    def _edit(self, file: WatchedScript) -> None:
        """Open a script in the Workshop. If it drives one of two different teams, this battle goes along.

        A team file goes alone, so that the Workshop can make room for any members that are added.
        """
        if len(self.files) != 2 or self.files[0].path == self.files[1].path or file.members:
            self.app.go(WorkshopRequest(file.path))
            return
        lineup = _line_up(self.level, self.files, self.team_size, self.view.match.lineup.rules)
        team = self.files.index(file)
        slot = ScriptSlot.for_whole_team(lineup, team)
        scripts = tuple(each.path for each in self.files)
        battle = ArenaRequest(scripts, self.level, self.team_size, self.view.match.seed)
        title = f"Against {script_title(slot.opponent_name)}"
        deliver = partial(self._fight_again, battle, slot)
        self.app.go(WorkshopRequest(file.path, slot, title, battle.tab, deliver))

    def _fight_again(self, battle: ArenaRequest, slot: ScriptSlot, edited: Path) -> None:
        """Start that battle over with the edited script in the slot, and compare it with the old one."""
        scripts = [*battle.scripts]
        scripts[slot.team] = edited
        self.receive(replace(battle, scripts=tuple(scripts)))
        lineup = self.view.match.lineup
        new = _fighters(self.files, lineup.rules.spellbook)[slot.team]
        self._compare(lineup, [replace(new, script=slot.fighter.script)], [new])

    def _compare(self, lineup: Lineup, before: Sequence[Fighter], after: Sequence[Fighter]) -> None:
        """Compare a changed script with its old version: the one on show, or else the first."""
        changes = [(old, new) for old, new in zip(before, after, strict=True) if old != new]
        if changes and largest_team(self.level, 2):
            old, new = min(changes, key=lambda change: change[0].name != self.side.roster.chosen)
            self.side.compare(ReloadComparison(self.app.workers, lineup, old, new.script))

    def _draw_warnings(self, ui: Ui, box: Box) -> None:
        """Draw the first warning of the last reload, in room cut off the top of the box."""
        by_place = {(file.path, each.line, each.text): None for file in self.warned for each in file.warnings}
        warnings = [f"{path.name}, line {line}: {text}" for path, line, text in by_place]
        if warnings:
            more = f" ({len(warnings) - 1} more)" if warnings[1:] else ""
            note = banner(ui, box, warnings[0] + more, theme.GOLD, "warning")
            ui.tip(note, "\n".join([*warnings[1:WARNINGS_SHOWN], "Click to dismiss."]))
            if ui.clicked(note):
                self.warned = []

    def _take_keys(self, ui: Ui) -> None:
        if ui.key("L", "Reload the scripts from disk", "reload"):
            self.view.change_match(ui, partial(self.reload, ui))
        if ui.key("Enter", f"Fight on {FIRST_LEVEL}", f"fight on {FIRST_LEVEL}"):
            ui.behind_fade(lambda: self.receive(ArenaRequest(level=_first_level())))
        if ui.key("R", "The same match again", "same match"):
            self.view.change_match(ui, self._restart)
        if ui.key("N", "A new match", "new match"):
            self.view.change_match(ui, partial(self.receive, ArenaRequest()))

    def _restart(self) -> None:
        selected = self.view.selected
        self.receive(ArenaRequest(seed=self.view.match.seed))
        self.view.selected = selected

    def _draw_pickers(self, ui: Ui, box: Box) -> None:
        self.replays.draw_picker(ui, box.cut_right(36, 8))
        lineup, level = box.cut_right(104, 8), box
        tip = "Choose a level"
        if button(ui, level, level_title(self.level.name), glyph="map", tip=tip, key="V", about=tip):
            ui.open(LevelPicker(self.level, lambda _, level: self._choose_level(ui, level)))
        tip = "Choose who fights, or hold a tournament"
        if button(ui, lineup, "Line-up", glyph="swords", tip=tip, key="U"):
            paths = [file.path for file in self.files]
            ui.open(LineupPicker(self.app.workers, paths, self.team_size, self.level, self.receive))

    def _choose_level(self, ui: Ui, level: Level) -> None:
        """Fight on that level, and say so if no script even mentions what is played for there."""
        self.receive(ArenaRequest(level=level))
        word = {Mode.SHRINES: "SHRINE", Mode.ORBS: "ORB"}.get(self.view.match.lineup.mode)
        if word and not any(word in file.text.upper() for file in self.files):
            ui.toast(f"No script here looks for {word}. Add Move Toward {word}, or line up a bundled team.")

    def _follow_ending(self) -> None:
        self.view.pinned = False  # The result card pins the match anew on each frame that it is hovered.
        if not self.view.match.over or self.view.coach.what_if:
            self.ending = None
        elif self.ending is None:
            self.ending = MatchEnd(self.app, self.view)

    def _file(self, path: Path) -> WatchedScript:
        """Open a script. A broken one is refused, unless it is running and so has a last good text."""
        file = WatchedScript(path)
        if file.error is None:
            return file
        for running in self.files:
            if running.path == path:
                running.error = file.error
                return running
        raise file.error


def _first_level() -> Level:
    return load_level(LEVELS.find(FIRST_LEVEL))


def _fighters(files: Sequence[WatchedScript], book: Spellbook) -> list[Fighter]:
    scripts = [file.script(book) for file in files]
    return list(map(Fighter, scripts, fighter_names([file.path for file in files])))


def _line_up(level: Level, files: Sequence[WatchedScript], team_size: int | None, rules: Rules) -> Lineup:
    return arena_lineup(level, _fighters(files, rules.spellbook), team_size, rules)
