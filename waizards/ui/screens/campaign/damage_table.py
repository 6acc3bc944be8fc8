"""Beside a battle: each unit's health and what it has done, which at the end is the damage table."""

from waizards.campaign.rules.units import OwnedUnit
from waizards.sim.match_report import MatchReport
from waizards.ui import theme
from waizards.ui.art import team_colour
from waizards.ui.battle.view import BattleView
from waizards.ui.battle.wording import cause_of_death, clock
from waizards.ui.screens.campaign.unit_drawing import draw_portrait, title_of
from waizards.ui.widgets import Box, Column, Scroll, Ui, meter, table

COLUMNS = (
    Column("Unit"),
    Column("Dealt", 84, "right", "Damage dealt to enemies"),
    Column("Taken", 52, "right", "Health lost to enemies, the bleed and falls"),
    Column("Kills", 40, "right"),
)


def draw_damage(ui: Ui, box: Box, scroll: Scroll, view: BattleView) -> None:
    """Rows keep their places until the end, so that they can be clicked; then the hardest hitter leads."""
    report, over = view.match.report(), view.match.over
    wizards = report.wizards
    order = sorted(range(len(wizards)), key=lambda at: (wizards[at].team, -wizards[at].dealt * over))
    height = min(52, max(26, (box.height - 28) // len(order)))
    for place, cells in table(ui, box, scroll, COLUMNS, len(order), height):
        _draw_unit(ui, cells, view, report, order[place])


def _draw_unit(ui: Ui, cells: list[Box], view: BattleView, report: MatchReport, number: int) -> None:
    player, wizard, deeds = (
        view.match.stage.players[number],
        view.playback.frame.wizards[number],
        report.wizards[number],
    )
    (name, dealt, taken, kills), piece = cells, OwnedUnit(player.name, player.stars)
    line, colour = Box(name.x, name.y, kills.right - name.x, name.height), team_colour(player.team)
    fate = f"{wizard.health} health of {wizard.max_health}."
    if deeds.died:
        fate = f"Fell at {clock(deeds.died)}: {cause_of_death(deeds.cause, deeds.spell)}."
    ui.tip(line, f"{fate} Click to see it think.", title=title_of(piece))
    if ui.clicked(line):
        view.selected = number
    draw_portrait(ui, name.cut_left(name.height, 2), piece, player.team)
    name, gone = name.centred(name.width, 24), deeds.died
    if not gone:
        meter(ui, name.cut_bottom(4), wizard.health / wizard.max_health, theme.HEALTH, theme.VOID)
    ui.text(name, player.name, theme.FAINT if gone else theme.TEXT)
    most = max(1, *(each.dealt for each in report.wizards))
    meter(
        ui, dealt.centred(dealt.width, 20), deeds.dealt / most, theme.mix(theme.VOID, colour, 0.6), theme.VOID
    )
    ui.text(dealt.inset(4, 0), f"{deeds.dealt:,}", align="right")
    for cell, figure in ((taken, deeds.lost), (kills, deeds.kills)):
        ui.text(cell, f"{figure:,}", theme.QUIET if figure else theme.FAINT, align="right")
