"""Draws the script's win rate, its change since the last save, and figures for each opponent and member."""

import math
from collections.abc import Callable

from waizards.analysis.statistics import Estimate
from waizards.analysis.win_rate import WinRateReport
from waizards.errors import counted
from waizards.ui import theme
from waizards.ui.battle.wording import script_title
from waizards.ui.screens.workshop.scripts.live_battle import LiveBattle
from waizards.ui.screens.workshop.scripts.win_rate_job import WinRateJob
from waizards.ui.theme import Face, mix
from waizards.ui.widgets import Box, Scroll, Ui, button, clickable_meter, meter, panel
from waizards.ui.win_rate_display import gain_style, gain_text, rate_colour

HEAD_HEIGHT = 64
CHIP_WIDTH, CHIP_HEIGHT = 104, 28
MOST_CHIP_ROWS = 3
MEMBER_WIDTH = 220
LEAST_BATTLE_HEIGHT = 300  # With its controls. The rows of opponents and members scroll to leave it that.
MOST_MEMBER_ROWS = 2


class Scoreboard:
    """The scoreboard calls `keep_only_opponent` with the index of an opponent that is right-clicked."""

    def __init__(self, job: WinRateJob, keep_only_opponent: Callable[[int], object]) -> None:
        self.job, self.keep_only_opponent = job, keep_only_opponent
        self._scroll, self._member_scroll = Scroll(), Scroll()

    def draw(self, ui: Ui, room: Box, battle: LiveBattle, brief: bool) -> None:
        """Draw in space cut off the bottom of `room`. A `brief` scoreboard has only the win rate."""
        count, report = len(self.job.slots), self.job.report
        spare = max(1, (room.height - LEAST_BATTLE_HEIGHT - HEAD_HEIGHT - 32) // CHIP_HEIGHT)
        members = 0 if brief else len(battle.script.members)
        across = _chips_per_row(room.width - 20, MEMBER_WIDTH)
        member_rows = min(MOST_MEMBER_ROWS, math.ceil(members / across), max(1, spare // 2))
        needed = math.ceil(count / _chips_per_row(room.width - 20))
        rows = 0 if brief or count == 1 else min(MOST_CHIP_ROWS, needed, max(1, spare - member_rows))
        members_height = member_rows and member_rows * CHIP_HEIGHT + 8
        box = panel(
            ui, room.cut_bottom(HEAD_HEIGHT + 24 + rows * CHIP_HEIGHT + members_height, 8), padding=10
        )
        head = box.cut_top(HEAD_HEIGHT, 4)
        side = head.cut_right(136, 16)
        hardest = report.hardest if report else None
        tip = "Watch a match that it lost, against its hardest opponent"
        place = side.cut_top(32, 4)
        if button(ui, place, "Watch a loss", glyph="eye", tip=tip, key="W", enabled=hardest is not None):
            self._watch(battle, hardest or 0)
        self._draw_versions(ui, side)
        if report:
            self._draw_rate(ui, head, report)
        else:
            ui.text(head.cut_left(92, 8), "?", theme.LINE, Face.STRONG, 36, "centre")
            ui.text(head.cut_top(22), self.job.status, theme.QUIET)
            meter(ui, head.cut_top(18).inset(0, 5), 0, theme.LINE)
        if members:
            area = box.cut_bottom(members_height)
            ui.fill(area.cut_top(8).inset(0, 3).cut_top(1), theme.LINE)
            for index, chip in self._member_scroll.grid(ui, area, members, across, CHIP_HEIGHT, gap=4):
                self._draw_member(ui, chip.inset(0, 2), index, battle)
        if rows:
            for index, chip in self._scroll.grid(
                ui, box, count, _chips_per_row(box.width), CHIP_HEIGHT, gap=4
            ):
                self._draw_opponent(ui, chip.inset(0, 2), index, battle)

    def _watch(self, battle: LiveBattle, index: int) -> None:
        """Show the next loss against that opponent or, with none, any match."""
        losses = self.job.report.losses[index] if self.job.report else ()
        shown = battle.number if battle.slot_index == index else -1
        battle.watch(index, next((number for number in losses if number > shown), min(losses, default=0)))

    def _draw_rate(self, ui: Ui, box: Box, report: WinRateReport) -> None:
        rate, change = report.rate, report.change
        figure = f"{rate.value:.0%}"
        size = ui.fitting_size(figure, 92, Face.STRONG, 36)
        ui.text(box.cut_left(92, 8), figure, rate_colour(rate.value), Face.STRONG, size, "centre")
        top, bar, bottom = box.cut_top(22), box.cut_top(18), box
        top.cut_left(ui.text(top, f"won, of {counted(report.matches, 'match', 'matches')}"), 4)
        ui.text(top, f"{100 * rate.low:.0f} to {rate.high:.0%}", theme.QUIET, align="right")
        ui.tip(top, "The true win rate lies in this range, 19 times out of 20. A draw counts as half a win.")
        _draw_interval(ui, bar.centred(bar.width, 8), rate)
        if change is None:
            ui.text(bottom, "Edit, and see what it changes.", theme.FAINT)
            return
        word, colour, _ = gain_style(change)
        bottom.cut_left(ui.text(bottom, f"{word}: {gain_text(change.value)}", colour, Face.STRONG), 5)
        ui.text(bottom, "since saving", theme.QUIET)
        spread = f"{gain_text(change.low)} to {gain_text(change.high)}"
        tip = f"Points of win rate ({spread}). Both versions played the same seeds, so luck counts less."
        ui.tip(box, tip)

    def _draw_versions(self, ui: Ui, box: Box) -> None:
        versions = list(self.job.versions.values())
        ui.fill(box.inset().cut_bottom(1), theme.LINE)
        if len(versions) < 2:
            ui.text(box, "Earlier versions", theme.FAINT, align="centre")
            ui.tip(box, "Each version that you try gets a bar here. Click one to go back to it.")
            return
        places = box.columns(max(12, len(versions)), 1)
        for number, (version, place) in enumerate(zip(versions, places, strict=False), 1):
            colour = mix(mix(theme.PANEL, rate_colour(version.rate), 0.7), theme.TEXT, ui.hover_fade(place))
            ui.fill(place.inset().cut_bottom(max(2, place.height * version.rate)), colour)
            ui.tip(place, "Click to go back to it.", title=f"Version {number} won {version.rate:.0%}")
            if ui.clicked(place):
                self.job.editor.buffer.rewrite(version.text)

    def _draw_opponent(self, ui: Ui, box: Box, index: int, battle: LiveBattle) -> None:
        report, inside = self.job.report, box.inset(6, 0)
        name, rate = script_title(self.job.slots[index].opponent_name), report.rates[index] if report else 0
        if clickable_meter(ui, box, rate, rate_colour(rate)):
            self._watch(battle, index)
        elif ui.right_clicked(box):
            self.keep_only_opponent(index)
        if report:
            figure = f"{100 * rate:.0f}"
            inside.cut_right(ui.text(inside, figure, rate_colour(rate), Face.STRONG, align="right"), 4)
        if index == battle.slot_index:
            ui.rounded(box, None, theme.QUIET, radius=4)
        ui.text(inside, name)
        ui.tip(box, "Click to watch a loss. Right-click to fight no other.", title=f"Win rate against {name}")

    def _draw_member(self, ui: Ui, box: Box, index: int, battle: LiveBattle) -> None:
        report, name, inside = self.job.report, battle.script.members[index].name, box.inset(6, 0)
        plays = index < len(self.job.slots[0].places)
        survival, words, about = 0.0, "", "Click to light its decisions in the editor."
        if not plays:
            words, about = "does not play", "The team has too few places for it."
        elif report and index < len(report.members):
            survival, damage = report.members[index]
            words = f"lives {survival:.0%}, deals {damage:.0f}"
            about = (
                f"It survives {survival:.0%} of the matches, and deals {damage:.0f} damage in one. {about}"
            )
        if clickable_meter(ui, box, survival, theme.MANA) and plays:
            battle.trace_member(index)
        if index == battle.member:
            ui.rounded(box, None, theme.QUIET, radius=4)
        inside.cut_right(ui.text(inside, words, align="right"), 4)
        ui.text(inside, name, theme.TEXT if plays else theme.FAINT, Face.STRONG)
        ui.tip(box, about, title=name)


def _chips_per_row(width: float, chip_width: int = CHIP_WIDTH) -> int:
    return max(1, int(width // chip_width))


def _draw_interval(ui: Ui, track: Box, rate: Estimate) -> None:
    colour = rate_colour(rate.value)
    meter(ui, track, rate.high, mix(theme.LINE, colour, 0.45))
    ui.rounded(track.inset().cut_left(track.width * rate.low), colour, radius=4)
    ui.fill(track.centred(1, 14), theme.QUIET)
