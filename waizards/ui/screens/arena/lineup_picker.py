"""Lets the player choose which scripts fight, and start a match or a tournament."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

from waizards.analysis.tournament import Tournament
from waizards.errors import counted
from waizards.jobs.worker_pool import Workers
from waizards.levels.level import MOST_SPAWNS, Level
from waizards.script.syntax.headers import loadout_names
from waizards.sim.lineup import largest_team, load_fighters
from waizards.sim.seeds import chosen_seed
from waizards.spellbook.book import NO_PASSIVE
from waizards.spellbook.describe import title
from waizards.storage.library import SCRIPTS
from waizards.ui import theme
from waizards.ui.art import icon, team_badge
from waizards.ui.pickers.scripts import draw_script_name
from waizards.ui.screens.arena.request import ArenaRequest
from waizards.ui.screens.arena.tournament_dialog import TournamentDialog
from waizards.ui.watched_script import WatchedScript
from waizards.ui.widgets import Box, Dialog, Scroll, Ui, button, heading, row

TOURNAMENT_MATCHES = 50  # For each pair and side.


class LineupPicker(Dialog):
    title = "Choose the line-up"
    size = 960, 620

    def __init__(
        self,
        workers: Workers,
        chosen: Sequence[Path],
        team_size: int | None,
        level: Level,
        then: Callable[[ArenaRequest], None],
    ) -> None:
        self.workers, self.level, self.then = workers, level, then
        self.chosen, self.team_size = list(chosen), team_size
        names = {path: name for name, path in SCRIPTS.listing().items()}
        self.scripts = list(({path: path.stem for path in chosen if path not in names} | names).items())
        self._file = cache(WatchedScript)
        self._scripts_scroll, self._teams_scroll = Scroll(), Scroll()

    def draw(self, ui: Ui, box: Box) -> None:
        foot = box.inset().cut_bottom(36)
        room = largest_team(self.level, len(self.chosen)) if self.chosen else 0
        if self.footer(ui, box, "Fight", enabled=room > 0):
            with ui.showing_errors():
                self.then(ArenaRequest(tuple(self.chosen), team_size=self.team_size))
                self.close(ui)
        entrants = list(dict.fromkeys(self.chosen))
        tip = "Rates the chosen scripts by a round robin on this level. Choose two or more."
        if button(ui, foot.cut_left(144), "Tournament", glyph="trophy", tip=tip, enabled=len(entrants) > 1):
            with ui.showing_errors():
                self._hold_tournament(ui, entrants)
        self._draw_teams(ui, box.cut_right(296, 24), room)
        top = box.cut_top(28, 4)
        if button(ui, top.cut_right(72, 8), "Add all"):
            others = [path for path, _ in self.scripts if path not in self.chosen]
            self.chosen += [path for path in others if not self._file(path).error]
        heading(ui, top, "Scripts", "click to add a team")
        for number, line in self._scripts_scroll.rows(ui, box, len(self.scripts), 48):
            self._draw_script(ui, line, *self.scripts[number])

    def _draw_script(self, ui: Ui, box: Box, path: Path, name: str) -> None:
        file = self._file(path)
        if row(ui, box) and not file.error:
            ui.play("click")
            self.chosen.append(path)
            self._teams_scroll.reveal(len(self.chosen) * 32, 0)
        box = box.inset(8, 4)
        if file.error:
            ui.glyph(box.cut_right(28, 8), "warning", theme.DANGER)
        else:
            places = box.cut_right(124, 8).columns(4, 4)
            for place, entry in zip(places, loadout_names(file.script().loadout), strict=True):
                if entry != NO_PASSIVE:
                    ui.picture(place, partial(icon, entry))
                    ui.tip(place, title(entry))
        ui.tip(box, f"{file.summary}\n{path}".strip())
        draw_script_name(ui, box, name, file, path in self.chosen)

    def _draw_teams(self, ui: Ui, box: Box, room: int) -> None:
        top = box.cut_top(28, 4)
        if button(ui, top.cut_right(64, 8), "Clear", enabled=bool(self.chosen)):
            self.chosen = []
        heading(ui, top, "Teams")
        size = min(room, self.team_size or (1 if len(self.chosen) == 1 else room))
        ui.paragraph(box.cut_bottom(40, 4), self._summary(size, room), theme.QUIET if room else theme.GOLD)
        line = box.cut_bottom(32, 8)
        if button(ui, line.cut_right(32), glyph="plus", tip="Larger teams", enabled=size < room):
            self.team_size = size + 1
        ui.text(line.cut_right(44), str(size) if room else "-", size=16, align="centre")
        if button(ui, line.cut_right(32), glyph="minus", tip="Smaller teams", enabled=size > 1):
            self.team_size = size - 1
        ui.text(line, "Wizards in a team")
        ui.rounded(box, theme.DARK)
        teams = self.chosen.copy()
        for team, line in self._teams_scroll.rows(ui, box.inset(4), len(teams), 32):
            if row(ui, line):
                del self.chosen[team]
            line = line.inset(8, 0)
            ui.picture(line.cut_left(18, 8), partial(team_badge, team))
            ui.glyph(line.cut_right(16, 4), "close", theme.QUIET, 14)
            ui.text(line, teams[team].stem)

    def _summary(self, size: int, room: int) -> str:
        if not self.chosen:
            return "Add a script to fill the level, or several to fight as teams."
        if not room:
            return f"Too many to fight at once on {self.level.name}, but not for a tournament."
        teams = room // size if len(self.chosen) == 1 else len(self.chosen)
        return f"{counted(teams, 'team')} of {size} on {self.level.name}."

    def _hold_tournament(self, ui: Ui, entrants: list[Path]) -> None:
        size = min(self.team_size or MOST_SPAWNS, largest_team(self.level, 2))
        fighters = tuple(load_fighters(entrants))
        tournament = Tournament(fighters, (self.level,), chosen_seed(), TOURNAMENT_MATCHES, size)

        def watch(first: int, second: int) -> None:
            self.then(ArenaRequest((entrants[first], entrants[second]), team_size=self.team_size))
            self.close(ui)

        ui.open(TournamentDialog(self.workers, tournament, watch))
