"""Draws how many units of each school are on the player's board, and which bonuses are at work."""

from waizards.campaign.rules.figures import BattleFigures
from waizards.campaign.rules.state import Seat
from waizards.campaign.rules.synergy import TIERS, Synergy, synergy
from waizards.campaign.rules.units import SCHOOLS, UNITS
from waizards.spellbook.describe import trait_figures
from waizards.ui import theme
from waizards.ui.screens.campaign.unit_drawing import draw_emblem
from waizards.ui.widgets import Box, Ui

SYNERGY_LINES = len(SCHOOLS) + 1


def draw_synergies(ui: Ui, box: Box, seat: Seat, figures: BattleFigures) -> None:
    among = synergy(seat.board)
    *lines, last = box.rows(SYNERGY_LINES, 0)
    ranked = sorted(SCHOOLS, key=lambda school: -among.members[school])
    for school, line in zip(ranked, lines, strict=True):
        line = line.moved(0, ui.ease(("school", school), line.y - box.y) + box.y - line.y)
        members, tier = among.members[school], among.tiers[school]
        inside = _draw_ground(ui, line, school, tier)
        if ui.hovered(line):
            ui.tip(line, _about_school(school, seat, figures), title=f"{school}: {members} on the board")
        for pip, place in enumerate(inside.cut_right(52).columns(TIERS[-1], 0)):
            ink = (
                theme.LINE if pip >= members else theme.GOLD if tier and pip < TIERS[tier - 1] else theme.TEXT
            )
            ui.rounded(place.centred(9, 9).moved(2 if pip >= TIERS[0] else -1, 0), ink, radius=4)
        ink = theme.GOLD if tier else theme.TEXT if members else theme.FAINT
        draw_emblem(ui, inside, school, school, ink)
    _draw_balance(ui, last, among, figures)


def _draw_ground(ui: Ui, line: Box, name: str, tier: int) -> Box:
    if lit := ui.ease(("tier", name), tier, rate=8):
        ui.rounded(line.inset(0, 1), theme.mix(theme.PANEL, theme.GOLD, 0.13 * lit), radius=4)
    return line.inset(4, 0)


def _draw_balance(ui: Ui, line: Box, among: Synergy, figures: BattleFigures) -> None:
    inside = _draw_ground(ui, line, "Balance", among.balanced)
    ink = theme.GOLD if among.balanced else theme.QUIET
    tip = f"When they are within one of each other, for every unit: {trait_figures(figures.balance)}"
    ui.tip(line, tip, title=f"Balance: {among.melee} melee, {among.ranged} ranged")
    for sign, count in (("Ranged", among.ranged), ("Melee", among.melee)):
        draw_emblem(ui, inside.cut_right(33), sign, str(count), ink)
    draw_emblem(ui, inside, "Balance", "Balance", ink)


def _about_school(name: str, seat: Seat, figures: BattleFigures) -> str:
    school, fielded = figures.school(name), {unit.name for unit in seat.board}
    members = [unit.name for unit in UNITS.values() if name in unit.schools]
    tiers = zip(TIERS, (school.two, school.four), strict=True)
    lines = [school.about, *(f"With {count} different: {trait_figures(bonus)}" for count, bonus in tiers)]
    for label, names in (("On the board", fielded), ("Others", set(members) - fielded)):
        if listed := [member for member in members if member in names]:
            lines.append(f"{label}: {', '.join(listed)}.")
    return "\n".join(lines)
