"""Labels the planning view: whose boards these are, their relics, the map, and a boss that is due."""

from functools import partial

from waizards.campaign.rules.battles import level_of
from waizards.campaign.rules.bosses import Boss
from waizards.campaign.rules.economy import BOARD_GROWS
from waizards.campaign.rules.state import Campaign, Seat
from waizards.campaign.rules.synergy import synergy
from waizards.ui import theme
from waizards.ui.art import emblem, team_colour
from waizards.ui.battle.wording import about_mode, level_title
from waizards.ui.screens.campaign.relic_cards import RELIC_SIZE, draw_relics
from waizards.ui.screens.campaign.unit_drawing import draw_boss_face
from waizards.ui.theme import Face, mix
from waizards.ui.widgets import Box, Ui

LABEL_HEIGHT = 26
ABOUT_BLEED = (
    "If a battle drags on, a red mist called the bleed closes in from the edge, and hurts all in it."
)


def draw_nameplates(ui: Ui, box: Box, campaign: Campaign, rival: Seat) -> None:
    """Name both boards, each with its relics, in one line."""
    player = campaign.player
    role = "Boss:" if rival.boss else "Next: a copy of" if campaign.pairing.copy else "Next:"
    is_next = rival == campaign.opponent
    name = f"{role} {rival.name}" if is_next else f"Scouting {rival.name}"
    schools = [school for school, tier in synergy(rival.board).tiers.items() if tier]
    own = f"Board: {len(player.board)} of {player.board_size}"
    relics = len(player.relics + rival.relics)
    if ui.measure(own + name, Face.STRONG) + 18 * len(schools) + RELIC_SIZE * relics + 72 > box.width:
        name = "A copy" if is_next and campaign.pairing.copy and not rival.boss else rival.name

    plate = _draw_pill(ui, box.cut_left(ui.measure(own, Face.STRONG) + 20, 4))
    ui.text(plate, own, theme.GOLD if len(player.board) < player.board_size else team_colour(0), Face.STRONG)
    ui.tip(plate, f"Your board gains a place in rounds {', '.join(map(str, BOARD_GROWS))}.")

    plate = _draw_pill(ui, box.cut_right(ui.measure(name, Face.STRONG) + 20 + 18 * len(schools), 4))
    ui.tip(plate, f"Schools at work: {', '.join(schools) or 'none'}.", title=rival.name)
    for school in schools:
        ui.picture(plate.cut_right(16, 2), partial(emblem, school))
    ui.text(plate, name, team_colour(1) if is_next else theme.ARCANE, Face.STRONG)

    step = min(RELIC_SIZE, (box.width - 16) / max(1, relics))
    draw_relics(ui, box.cut_left(step * len(player.relics)), player.relics, 0)
    draw_relics(ui, box.cut_right(step * len(rival.relics)), rival.relics, 1)


def draw_map_name(ui: Ui, box: Box, campaign: Campaign) -> None:
    """Name the map and how it is won, in a piece cut off the left of the box."""
    level = level_of(campaign)
    mode, goal = level.mode(2), level.objectives_text or "last team standing"
    words, ink = f"{level_title(level.name)}: {goal}", theme.GOLD if mode.is_scored else theme.QUIET
    if ui.measure(words) + 46 > box.width:
        words = level.objectives_text or level_title(level.name)
    plate = _draw_pill(ui, box.cut_left(ui.measure(words) + 42).cut_bottom(LABEL_HEIGHT))
    ui.tip(plate, about_mode(mode) + f" {ABOUT_BLEED}" * (not mode.is_scored), title=level_title(level.name))
    ui.glyph(plate.cut_left(16, 6), "map", ink, 16)
    ui.text(plate, words, ink)


def draw_boss_notice(ui: Ui, room: Box, boss: Boss, is_now: bool, prize: int) -> None:
    """Give a boss's look, rule and hint, in a piece cut off the top of the room."""
    title_width = max(72, ui.measure(boss.name, Face.TITLE, 15))
    width, hint = room.width - title_width - 70, f"Hint: {boss.answer}"
    height = sum(ui.paragraph_height(text, width, size=13) for text in (boss.text, hint))
    box = room.cut_top(height + 8, 6)
    ui.rounded(box, mix(theme.PANEL, theme.DANGER, 0.1), mix(theme.LINE, theme.DANGER, 0.7), radius=8)
    stakes = "Every seat fights it. A loss costs life as usual." + f" A win pays {prize} gold." * bool(prize)
    ui.tip(box, f"{boss.habit}\n{stakes}", title=boss.name)
    inside = box.inset(6, 4)
    draw_boss_face(ui, inside.cut_left(40, 6), boss.name)
    when, name = inside.cut_left(title_width, 12).centred(title_width, 36).rows(2, 0)
    ui.text(when, "This round" if is_now else "Next round", theme.QUIET, size=13)
    ui.text(name, boss.name, theme.DANGER, Face.TITLE, 15)
    ui.paragraph(inside, boss.text, size=13)
    ui.paragraph(inside, hint, theme.GOLD, size=13)


def _draw_pill(ui: Ui, box: Box) -> Box:
    ui.rounded(box, theme.DARK, radius=box.height / 2, opacity=0.85)
    return box.inset(10, 0)
