"""Lists both teams beside a battle: each unit's health or cause of death, its damage and its kills."""

from functools import partial

from waizards.campaign.rules.state import Campaign
from waizards.campaign.rules.units import OwnedUnit
from waizards.errors import counted
from waizards.sim.match_report import MatchReport
from waizards.ui import theme
from waizards.ui.art import team_colour
from waizards.ui.art.icons import campaign_icon
from waizards.ui.battle.view import BattleView
from waizards.ui.battle.wording import cause_of_death, clock
from waizards.ui.screens.campaign.round_result import draw_other_battles, other_battles_height
from waizards.ui.screens.campaign.unit_drawing import draw_portrait, title_of
from waizards.ui.theme import Face, mix
from waizards.ui.widgets import Box, Scroll, Ui, meter

HEADING_HEIGHT = 22
LOWEST_ROW, HIGHEST_ROW = 34, 46


def draw_unit_table(
    ui: Ui, box: Box, scroll: Scroll, view: BattleView, campaign: Campaign, decided: bool
) -> None:
    """Draw a column for each team and, once the battle is decided, the other battles below.

    Rows stay put so that they can be clicked, and are sorted by damage at the end.
    """
    report = view.match.report()
    teams = [[at for at, each in enumerate(report.wizards) if each.team == side] for side in (0, 1)]
    rows, others = max(map(len, teams)), other_battles_height(campaign) * decided
    height = min(HIGHEST_ROW, max(LOWEST_ROW, (box.height - HEADING_HEIGHT - others) // rows))
    with scroll.area(ui, box, HEADING_HEIGHT + rows * height + others) as content:
        for side, column in enumerate(content.cut_top(HEADING_HEIGHT + rows * height).columns(2, 4)):
            top = column.cut_top(HEADING_HEIGHT).inset(4, 0)
            ui.text(top, "Theirs" if side else "Yours", team_colour(side), Face.STRONG, 13)
            ui.text(top, "damage", theme.QUIET, size=12, align="right")
            for number in sorted(teams[side], key=lambda at: -report.wizards[at].dealt * view.match.over):
                _draw_unit(ui, column.cut_top(height - 2, 2), view, report, number, campaign)
        if decided:
            draw_other_battles(ui, content, campaign)


def _draw_unit(
    ui: Ui, box: Box, view: BattleView, report: MatchReport, number: int, campaign: Campaign
) -> None:
    player, wizard = view.match.scene.players[number], view.playback.frame.wizards[number]
    totals, unit = report.wizards[number], OwnedUnit(player.name, player.stars)
    colour, fell_at = team_colour(player.team), totals.died if not wizard.health else None
    cause = cause_of_death(totals.cause, totals.spell) if fell_at else ""
    if ui.hovered(box):
        health = f"{wizard.health} health of {wizard.max_health}."
        state = f"Fell at {clock(fell_at)}: {cause}." if fell_at else health
        figures = f"Dealt {totals.dealt:,}, took {totals.lost:,}, {counted(totals.kills, 'kill')}."
        ui.tip(box, f"{state}\n{figures}\nClick to see it think.", title=title_of(unit))
    if ui.clicked(box):
        view.selected = number
    most = max(1, *(each.dealt for each in report.wizards))
    ground = mix(theme.PANEL, theme.RAISED, 1 if ui.hovered(box) else 0.5)
    meter(ui, box, totals.dealt / most, mix(ground, colour, 0.2), ground)
    seat = campaign.opponent if player.team else campaign.player
    draw_portrait(ui, box.cut_left(30, 2), unit, seat, player.team)
    top, bottom = box.centred(box.width, 32).cut_left(box.width - 4).rows(2, 0)
    top.cut_right(ui.text(top, f"{totals.dealt:,}", face=Face.STRONG, size=12, align="right"), 2)
    ui.text(top, player.name, theme.QUIET if fell_at else theme.TEXT, size=12)
    if totals.kills or not fell_at:  # A health bar leaves the room free, so that a kill does not shorten it.
        kills = bottom.cut_right(12 + ui.measure(str(totals.kills), size=12), 2)
        if totals.kills:
            ui.glyph(kills.cut_left(10), "swords", theme.GOLD, 10)
            ui.text(kills, str(totals.kills), theme.GOLD, size=12, align="right")
    if fell_at:
        ui.picture(bottom.cut_left(9, 2).inset(-3, 0), partial(campaign_icon, "fallen"))
        ui.text(bottom, cause, mix(theme.QUIET, theme.DANGER, 0.6), size=11)
    else:
        meter(ui, bottom.centred(bottom.width, 5), wizard.health / wizard.max_health, colour, theme.DARK)
