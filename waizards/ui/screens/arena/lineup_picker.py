"""Lets the player choose which scripts fight, and start a match or a tournament."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

from waizards.analysis.tournament import Tournament
from waizards.errors import BadInput
from waizards.jobs.worker_pool import Workers
from waizards.levels.level import Level
from waizards.script.syntax.headers import loadout_names
from waizards.script.syntax.printer import source_text
from waizards.script.syntax.tree import Script
from waizards.script.tooling.team_files import joined_team
from waizards.sim.lineup import Fighter, Lineup, Rules, largest_team, load_fighters
from waizards.sim.seeds import chosen_seed
from waizards.sim.team_sizes import teams_text
from waizards.spellbook.book import NO_PASSIVE
from waizards.spellbook.describe import title
from waizards.storage.files import write_text
from waizards.storage.library import SCRIPTS
from waizards.ui import theme
from waizards.ui.art import icon, team_badge
from waizards.ui.battle.wording import level_title, script_title
from waizards.ui.pickers.scripts import SCRIPT_HEIGHT, draw_script_name
from waizards.ui.screens.arena.lineups import arena_lineup, sides_for
from waizards.ui.screens.arena.request import ArenaRequest
from waizards.ui.screens.arena.tournament_dialog import TournamentDialog
from waizards.ui.watched_script import WatchedScript
from waizards.ui.widgets import Box, Dialog, Prompt, Scroll, Ui, button, heading, row

TOURNAMENT_MATCHES = 50  # For each pair and side.


class LineupPicker(Dialog):
    """Each team is a list of scripts. One of several scripts is saved as a team file before it plays."""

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
        self.teams: list[tuple[Path, ...]] = [(path,) for path in chosen]
        self.team_size = team_size
        self.growing: int | None = None  # The team that a clicked script joins. Otherwise it starts one.
        self._file, self._team_script = cache(WatchedScript), cache(self._read_team)
        self._scripts_scroll, self._teams_scroll = Scroll(), Scroll()
        self._rules = Rules()
        self._list_scripts()

    def draw(self, ui: Ui, box: Box) -> None:
        foot = self.footer_line(box)
        room = largest_team(self.level, sides_for(self.level, len(self.teams))) if self.teams else 0
        if self.footer(ui, box, "Fight", enabled=room > 0):
            ui.behind_fade(partial(self._fight, ui))
        entrants = list(dict.fromkeys(self.teams))
        tip = "Rates the chosen scripts by a round robin on this level. Choose two or more."
        if button(ui, foot.cut_left(144), "Tournament", glyph="trophy", tip=tip, enabled=len(entrants) > 1):
            ui.behind_fade(lambda: self._hold_tournament(ui, list(map(self._path_of, entrants))))
        self._draw_teams(ui, box.cut_right(320, 24), room)
        top = box.cut_top(28, 4)
        if button(ui, top.cut_right(72, 8), "Add all"):
            others = [path for path, _ in self.scripts if (path,) not in self.teams]
            self.teams += [(path,) for path in others if not self._file(path).error]
        hint = "click to add a team" if self.growing is None else f"click to add to team {self.growing + 1}"
        heading(ui, top, "Scripts", hint)
        for number, line in self._scripts_scroll.rows(ui, box, len(self.scripts), SCRIPT_HEIGHT):
            self._draw_script(ui, line, *self.scripts[number])

    def _fight(self, ui: Ui) -> None:
        self.then(ArenaRequest(tuple(map(self._path_of, self.teams)), team_size=self.team_size))
        self.close(ui)

    def _list_scripts(self) -> None:
        names = {path: name for name, path in SCRIPTS.listing().items()}
        elsewhere = {path: path.stem for team in self.teams for path in team if path not in names}
        self.scripts = list((elsewhere | names).items())

    def _read_team(self, team: tuple[Path, ...]) -> Script:
        if len(team) == 1:
            return self._file(team[0]).script()
        if error := next(filter(None, (self._file(path).error for path in team)), None):
            raise error
        return joined_team((path.stem, self._file(path).script()) for path in team)

    def _path_of(self, team: tuple[Path, ...]) -> Path:
        """Return the team's file. A mixed team gets one in the home, unless it has been saved so before."""
        if len(team) == 1:
            return team[0]
        return SCRIPTS.adopt(_team_name(team), source_text(self._team_script(team)))

    def _add(self, path: Path) -> None:
        number = len(self.teams) if self.growing is None else self.growing
        team = (path,) if self.growing is None else (*self.teams[number], path)
        if self._team_script(team).members:  # This also refuses a team that passes a limit.
            self.team_size = None
        self.teams[number : number + 1] = [team]
        self._teams_scroll.reveal(sum(map(len, self.teams[: number + 1])) * 32, 0)

    def _remove(self, number: int, place: int) -> None:
        if rest := self.teams[number][:place] + self.teams[number][place + 1 :]:
            self.teams[number] = rest
        else:
            del self.teams[number]
            self.growing = None

    def _save(self, number: int, name: str) -> None:
        path = SCRIPTS.unused(name)
        write_text(path, source_text(self._team_script(self.teams[number])))
        self.teams[number], self.growing = (path,), None
        self._list_scripts()

    def _draw_script(self, ui: Ui, box: Box, path: Path, name: str) -> None:
        file = self._file(path)
        if row(ui, box) and not file.error:
            ui.play("click")
            with ui.showing_errors():
                self._add(path)
        box = box.inset(8, 4)
        if file.error:
            ui.glyph(box.cut_right(28, 8), "warning", theme.DANGER)
        else:
            _draw_spells(ui, box.cut_right(124, 8), file.script())
        ui.tip(box, f"{file.summary}\n{path}".strip())
        draw_script_name(ui, box, name, file, any(path in team for team in self.teams))

    def _draw_teams(self, ui: Ui, box: Box, room: int) -> None:
        top = box.cut_top(28, 4)
        lineup, summary = self._preview(room)
        if button(ui, top.cut_right(64, 8), "Clear", enabled=bool(self.teams)):
            self.teams, self.growing = [], None
        heading(ui, top, "Teams")
        size = max(map(len, lineup.teams)) if lineup else min(room, self.team_size or 1)
        ui.paragraph(box.cut_bottom(58, 4), summary, theme.QUIET if lineup else theme.GOLD)
        line = box.cut_bottom(32, 8)
        if button(ui, line.cut_right(32), glyph="plus", tip="Larger teams", enabled=size < room):
            self.team_size = size + 1
        ui.text(line.cut_right(44), str(size) if room else "-", size=16, align="centre")
        if button(ui, line.cut_right(32), glyph="minus", tip="Smaller teams", enabled=size > 1):
            self.team_size = size - 1
        ui.text(line, "Wizards in a team")
        ui.rounded(box, theme.DARK)
        entries = [
            (number, team, place) for number, team in enumerate(self.teams) for place in range(len(team))
        ]
        for index, line in self._teams_scroll.rows(ui, box.inset(4), len(entries), 32):
            self._draw_entry(ui, line, *entries[index])

    def _draw_entry(self, ui: Ui, box: Box, number: int, team: tuple[Path, ...], place: int) -> None:
        """Draw one script of a team. A team's first row has its badge and Mix, and its second has Save."""
        tool, growing = box.cut_right(64, 4).inset(0, 2), number == self.growing
        if place == 0:
            tip = "Stop adding to this team" if growing else "Put other scripts on this team"
            if button(
                ui, tool, "Done" if growing else "Mix", tip=tip, style="primary" if growing else "plain"
            ):
                self.growing = None if growing else number
        elif place == 1 and button(
            ui, tool, "Save", tip="Save this team as a team file, under a name of yours"
        ):
            ui.open(Prompt("Save the team as", _team_name(team), "Save", partial(self._save, number)))
        if row(ui, box, growing):
            self._remove(number, place)
        box = box.inset(8, 0)
        if place == 0:
            ui.picture(box.cut_left(18, 8), partial(team_badge, number))
        else:
            ui.glyph(box.cut_left(18, 8), "plus", theme.QUIET, 12)
        ui.glyph(box.cut_right(16, 4), "close", theme.QUIET, 14)
        file = self._file(team[place])
        name = script_title(file.path.stem)
        ui.tip(box, file.summary, title=name)
        ui.text(box, f"{name} ({len(file.members)})" if file.members else name)

    def _preview(self, room: int) -> tuple[Lineup | None, str]:
        """Return the line-up that would fight, if one can, and a few words on it."""
        if not self.teams:
            return None, "Add a script to fill the level, or several to fight as teams."
        if not room:
            return (
                None,
                f"Too many to fight at once on {level_title(self.level.name)}, but not for a tournament.",
            )
        try:
            fighters = [Fighter(self._team_script(team)) for team in self.teams]
            lineup = arena_lineup(self.level, fighters, self.team_size, self._rules)
        except BadInput as error:
            return None, str(error)
        summary = f"{teams_text(lineup)} on {level_title(self.level.name)}."
        if self.level.objectives_text and not lineup.mode.is_scored:
            summary += f" Only two teams play for its {self.level.objectives_text}."
        if any(
            len(each.script.members) > len(team) for each, team in zip(fighters, lineup.teams, strict=False)
        ):
            summary += " A team's last members sit out."
        if any(len(team) > 1 for team in self.teams):
            summary += " A mixed team is saved in your home as a team file."
        return lineup, summary

    def _hold_tournament(self, ui: Ui, entrants: list[Path]) -> None:
        size = self.team_size and min(self.team_size, largest_team(self.level, 2))
        fighters = tuple(load_fighters(entrants))
        tournament = Tournament(fighters, (self.level,), chosen_seed(), TOURNAMENT_MATCHES, size)

        def watch(first: int, second: int) -> None:
            own, other = (len(fighters[each].script.members) for each in (first, second))
            evened = len(tournament.pairing(first, second, self.level).teams[0]) if own != other else None
            self.then(ArenaRequest((entrants[first], entrants[second]), team_size=self.team_size or evened))
            self.close(ui)

        ui.open(TournamentDialog(self.workers, tournament, watch))


def _team_name(team: Sequence[Path]) -> str:
    return "-".join(["team", *dict.fromkeys(path.stem for path in team)])[:40]


def _draw_spells(ui: Ui, box: Box, script: Script) -> None:
    """Draw a script's loadout, or the basic spells of a team's first four members."""
    entries = [(f"{member.name}: ", member.loadout.basic) for member in script.members]
    entries = entries or [("", entry) for entry in loadout_names(script.loadout)]
    for place, (whose, entry) in zip(box.columns(4, 4), entries, strict=False):
        if entry != NO_PASSIVE:
            ui.picture(place, partial(icon, entry))
            ui.tip(place, whose + title(entry))
