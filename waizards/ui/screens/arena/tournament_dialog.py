"""Shows a tournament's progress, and then its standings."""

from collections.abc import Callable

from waizards.analysis.tournament import Standing, Tournament, tournament_progress
from waizards.jobs.worker_pool import Job, Workers
from waizards.spellbook.differences import rules_notice
from waizards.ui import theme
from waizards.ui.battle.wording import level_title, script_title
from waizards.ui.theme import mix
from waizards.ui.widgets import Box, Column, Dialog, Scroll, Ui, banner, button, meter, table

ROW_HEIGHT = 28
CROSS_WIDTH = 36
COLUMNS = (
    Column("#", 32, "right"),
    Column("Script", 152),
    Column(
        "Rating", 104, "right", "Bradley-Terry, on the Elo scale, with its 95% interval. 1500 is average."
    ),
    Column("Wins", 56, "right", "Against the whole field. A draw counts half."),
    Column("", 16),
)


class TournamentDialog(Dialog):
    title = "Tournament"

    def __init__(self, workers: Workers, tournament: Tournament, watch: Callable[[int, int], None]) -> None:
        self.tournament, self.watch = tournament, watch
        self.job: Job[float | list[Standing]] = workers.start(tournament_progress, tournament, lasting=True)
        count = len(tournament.fighters)
        self.rules_notice = rules_notice(tournament.rules.spellbook)
        self.size = max(720, 440 + CROSS_WIDTH * count), 172 + ROW_HEIGHT * (count + bool(self.rules_notice))
        self._scroll = Scroll()
        self._first_rival = 0

    def close(self, ui: Ui) -> None:
        self.job.cancel()
        super().close(ui)

    def draw(self, ui: Ui, box: Box) -> None:
        tournament, value = self.tournament, self.job.value
        played = f"{tournament.total_matches:,} matches on {level_title(tournament.levels[0].name)}"
        if self.rules_notice:
            line = box.cut_top(ROW_HEIGHT)
            ui.text(line, self.rules_notice, theme.GOLD)
            ui.tip(line, self.rules_notice)
        if self.job.error:
            banner(ui, box, self.job.error)
        elif isinstance(value, list):
            self._draw_table(ui, box, value, f"{played}. Click a pairing to watch it.")
        else:
            middle = box.centred(400, 48)
            ui.text(middle.cut_top(32, 8), f"Playing {played}…", size=15, align="centre")
            meter(ui, middle, ui.ease("tournament", value or 0), theme.GOLD)

    def _draw_table(self, ui: Ui, box: Box, standings: list[Standing], note: str) -> None:
        foot = box.cut_bottom(28, 4)
        cross = box.inset(4, 0)
        cross.cut_left(sum(column.width for column in COLUMNS))
        fit = min(len(standings), int((cross.width - 12) // CROSS_WIDTH))
        if fit < len(standings):
            more = button(ui, foot.cut_right(32, 4), glyph="right", tip="Later columns", key="Right")
            less = button(ui, foot.cut_right(32, 8), glyph="left", tip="Earlier columns", key="Left")
            self._first_rival += (more - less) * fit
        self._first_rival = min(max(0, self._first_rival), len(standings) - fit)
        rivals = range(self._first_rival, self._first_rival + fit)
        ui.text(foot, note, theme.QUIET)
        ui.tip(foot, f"Seed {self.tournament.seed}")
        width = min(72, (cross.width - 12) / fit)
        against = [
            Column(f"v{rival + 1}", width, "centre", f"Win % against {script_title(standings[rival].name)}")
            for rival in rivals
        ]
        for place, cells in table(ui, box, self._scroll, [*COLUMNS, *against], len(standings), ROW_HEIGHT):
            own, (rank, name, rating, wins, _) = standings[place], cells[: len(COLUMNS)]
            ui.text(rank, str(place + 1), theme.QUIET, align="right")
            ui.text(name, script_title(own.name), theme.TEXT if place else theme.GOLD)
            margin = own.rating.high - own.rating.value
            ui.text(rating.cut_right(44), f"±{margin:.0f}", theme.QUIET, align="right")
            ui.text(rating, f"{own.rating.value:.0f}", align="right")
            ui.text(wins, f"{own.win_rate.value:.0%}", align="right")
            record = f"{own.wins} won, {own.draws} drawn, {own.losses} lost"
            ui.tip(wins, f"{record}\n95% interval: {own.win_rate.low:.0%} to {own.win_rate.high:.0%}")
            for rival, cell in zip(rivals, cells[len(COLUMNS) :], strict=True):
                self._draw_pairing(ui, cell.inset(-3, 1), own, standings[rival], own.against[rival])

    def _draw_pairing(self, ui: Ui, box: Box, own: Standing, rival: Standing, share: float | None) -> None:
        if share is None:
            return
        tint = mix(theme.RAISED, theme.MANA if share > 0.5 else theme.DANGER, abs(share - 0.5) * 1.2)
        ui.rounded(box, tint, theme.TEXT if ui.hovered(box) else None, radius=3)
        ui.text(box, f"{share * 100:.0f}", align="centre")
        ui.tip(box, f"{script_title(own.name)} wins {share:.0%} against {script_title(rival.name)}")
        if ui.clicked(box):
            with ui.showing_errors():
                self.watch(own.entrant, rival.entrant)
                self.close(ui)
