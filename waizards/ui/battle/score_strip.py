"""Draws the strip above the battlefield that says who is left, who is winning and why."""

import math
from dataclasses import dataclass, field
from functools import partial

import pygame

from waizards.sim.frames import NOBODY, TICKS_PER_SECOND, TIME_LIMIT, Frame, MatchScene, Mode
from waizards.ui import theme
from waizards.ui.art import team_badge, team_colour
from waizards.ui.art.pixel_grids import TILE_PIXELS
from waizards.ui.art.small_sprites import prop
from waizards.ui.battle.playback import Playback
from waizards.ui.battle.wording import SIDE_COLOURS, about_mode, clock
from waizards.ui.battlefield.animated_wizards import OUT
from waizards.ui.battlefield.plates import ALARM, NEARLY_DEAD
from waizards.ui.battlefield.scenery import ORB_COLOUR, UNCLAIMED
from waizards.ui.theme import Colour, Face
from waizards.ui.widgets import Box, Ui
from waizards.ui.widgets.canvas import Align

WIDEST, WIDEST_FOR_MANY = 800, 560
HEIGHT, LOW_HEIGHT, MARGIN = 44, 24, 4
ROOMY_FROM = 540, 280  # The size of field that has room for the full strip.
PIP, CHIP_WIDTH, CAPTION_WIDTH = 15, 76, 82
LAST_SECONDS = 10
CLOSE = 0.9  # A share of the leader's health.
ABOUT_HEALTH = "The team with the most health left is shown as leading. A lich does not count."


@dataclass
class TeamStanding:
    """A standing says how one team is doing at a moment."""

    team: int
    score: int
    alive: int = 0
    health: int = 0
    full_health: int = 0
    shares: list[float] = field(default_factory=list)  # Of each wizard's health; 0 for the dead.


def team_standings(scene: MatchScene, frame: Frame) -> list[TeamStanding]:
    """Return each team's standing, the best first: by score if the mode has one, and otherwise by health."""
    teams: dict[int, TeamStanding] = {}
    scores = dict(enumerate(frame.scores))
    for player, view in zip(scene.players, frame.wizards, strict=True):
        if player.team not in teams:
            teams[player.team] = TeamStanding(player.team, scores.get(player.team, 0))
        standing, health = teams[player.team], 0 if view.status & OUT else view.health
        standing.alive += not view.status & OUT
        standing.health += health
        standing.full_health += view.max_health
        standing.shares.append(health / view.max_health)
    return sorted(teams.values(), key=partial(_merit, scene.mode), reverse=True)


def _merit(mode: Mode, standing: TeamStanding) -> int:
    return standing.score if mode.is_scored else standing.health


def score_room(ui: Ui, box: Box, playback: Playback) -> int:
    """Return how many pixels a battlefield in that box should leave free at its top."""
    return ui.px(_height(box) + MARGIN) if _has_strip(playback) else 0


def draw_score(ui: Ui, box: Box, playback: Playback, own_team: int | None = None) -> None:
    """Draw the strip at the top of the battlefield's box. With `own_team`, it speaks to that side."""
    if not _has_strip(playback):
        return
    source, strip = playback.source, box.inset(MARGIN).cut_top(_height(box))
    first, second, *_ = standings = team_standings(source.scene, playback.frame)
    has_two_sides, mode = len(standings) == 2, source.scene.mode
    strip = strip.centred(min(strip.width, WIDEST if has_two_sides else WIDEST_FOR_MANY), strip.height)
    leader = first.team if _merit(mode, first) > _merit(mode, second) else NOBODY
    if source.over:
        leader = source.forecast().winner
    ui.rounded(strip, theme.DARK, theme.LINE, radius=10)
    goal = f"The first to {source.scene.winning_score} wins, or the leader when time is up."
    ui.tip(strip, f"{about_mode(mode)} {goal if mode.is_scored else ABOUT_HEALTH}")
    if not has_two_sides:
        _draw_many_teams(ui, strip.inset(10, 3), standings, leader)
        return
    side = max(0, strip.width - (148 if strip.height == HEIGHT else 44)) / 2
    for standing in standings:
        place = strip.cut_right(side) if standing.team else strip.cut_left(side)
        if standing.team == leader:
            colour = team_colour(leader)
            ui.rounded(place, theme.mix(theme.DARK, colour, 0.2), colour, radius=10, thickness=2)
        whole = source.scene.winning_score if mode.is_scored else max(each.full_health for each in standings)
        _draw_side(ui, place.inset(8, 4), standing, mode, whole)
    _draw_verdict(ui, strip.inset(0, 3), playback, leader, own_team, second.health > CLOSE * first.health)


def _has_strip(playback: Playback) -> bool:
    """Return whether teams are compared. They are not when there is only one, or a trial's flags decide."""
    scene = playback.source.scene
    has_rivals = any(player.team != scene.players[0].team for player in scene.players)
    return has_rivals and (scene.mode.is_scored or not playback.frame.objectives)


def _height(box: Box) -> float:
    return HEIGHT if box.width >= ROOMY_FROM[0] and box.height >= ROOMY_FROM[1] else LOW_HEIGHT


def _draw_side(ui: Ui, box: Box, standing: TeamStanding, mode: Mode, whole: int) -> None:
    """Draw a team's half, from its outer end: its count or score, its wizards, and a bar out of `whole`."""
    team, colour, is_tall = standing.team, team_colour(standing.team), box.height > LOW_HEIGHT
    cut = Box.cut_right if team else Box.cut_left
    align: Align = "right" if team else "left"
    ui.picture(cut(box, 20 if is_tall else 14, 4), partial(team_badge, team))
    figure, size = str(standing.score if mode.is_scored else standing.alive), 32 if is_tall else 16
    ui.text(cut(box, ui.measure(figure, Face.STRONG, size), 8), figure, colour, Face.STRONG, size, align)
    if is_tall:
        # The big figure is followed by what it counts.
        line = box.cut_bottom(18) if mode.is_scored else box.cut_top(18)
        words = f"{standing.alive} alive" if mode.is_scored else "alive"
        cut(line, ui.text(line, words, face=Face.STRONG, align=align), 8)
        if len(standing.shares) * PIP <= line.width:
            for share in sorted(standing.shares, reverse=True):
                _draw_pip(ui, cut(line, PIP), team, share)
    merit = _merit(mode, standing)
    if box.width > 2 * CAPTION_WIDTH:
        words = f"of {whole} points" if mode.is_scored else f"{merit:,} health"
        ui.text(cut(box, CAPTION_WIDTH), words, size=12, align=align)
    _draw_bar(ui, box.centred(box.width, 10), merit / whole, colour, from_right=bool(team))


def _draw_bar(ui: Ui, box: Box, share: float, colour: Colour, from_right: bool = False) -> None:
    ui.fill(box, theme.LINE)
    ui.fill((box.cut_right if from_right else box.cut_left)(box.width * share), colour)


def _draw_pip(ui: Ui, box: Box, team: int, share: float) -> None:
    if share > NEARLY_DEAD:
        ui.picture(box.inset(1), partial(team_badge, team))
    elif share:
        ui.picture(box, partial(_small_picture, "broken_heart", ALARM))
    else:
        ui.glyph(box, "close", theme.FAINT, PIP - 2)


def _draw_verdict(
    ui: Ui, box: Box, playback: Playback, leader: int, own_team: int | None, is_close: bool
) -> None:
    """Draw who leads and why: on health, or by the objectives, beside the time left."""
    source, mode = playback.source, playback.source.scene.mode
    if box.height > LOW_HEIGHT:
        verdict, colour = "A draw" if source.over else "Neck and neck", theme.QUIET
        if leader != NOBODY:
            verdict, colour = _lead_text(leader, own_team, source.over), team_colour(leader)
        ui.text(box.cut_top(20), verdict, colour, Face.STRONG, 17, "centre")
        if not mode.is_scored:
            reason = "narrowly, on health" if is_close and leader != NOBODY else "on health"
            ui.text(box, "" if source.over else reason, theme.QUIET, size=13, align="centre")
            return
        objectives = playback.frame.objectives
        size = min(16, (box.width - 52) / max(1, len(objectives)))
        box = box.centred(44 + size * len(objectives), box.height)
        for objective in sorted(objectives, key=lambda each: (each.team == 1) - (each.team == 0)):
            _draw_objective(ui, box.cut_left(size), mode, objective.team)
    if mode.is_scored:
        left = max(0, math.ceil((TIME_LIMIT - source.tick) / TICKS_PER_SECOND))
        ink = theme.DANGER if left <= LAST_SECONDS else theme.TEXT
        ui.text(box, clock(left * TICKS_PER_SECOND), ink, Face.CODE, 14, align="centre")


def _lead_text(leader: int, own_team: int | None, is_over: bool) -> str:
    if own_team is None:
        return f"{SIDE_COLOURS[leader]} {'wins' if is_over else 'leads'}"
    if leader == own_team:
        return "You win" if is_over else "You lead"
    return "You lose" if is_over else "You are behind"


def _draw_objective(ui: Ui, box: Box, mode: Mode, holder: int) -> None:
    """Draw an orb, with its carrier's shape on it, or a shrine, which turns into its holder's shape."""
    if mode is Mode.ORBS:
        ui.picture(box.inset(1), partial(_small_picture, "orb", ORB_COLOUR))
    elif holder == NOBODY:
        ui.picture(box.inset(2), partial(_small_picture, "shrine_gem", UNCLAIMED))
    if holder != NOBODY:
        ui.picture(box.inset(2 if mode is Mode.ORBS else 1), partial(team_badge, holder))


def _draw_many_teams(ui: Ui, box: Box, standings: list[TeamStanding], leader: int) -> None:
    """Draw how many are alive, and then as many of the living teams as fit, the healthiest first."""
    size = 32 if box.height > LOW_HEIGHT else 16
    box.cut_left(ui.text(box, str(sum(each.alive for each in standings)), face=Face.STRONG, size=size), 6)
    box.cut_left(ui.text(box, f"of {sum(len(each.shares) for each in standings)} alive"), 12)
    whole = max(each.full_health for each in standings)
    for standing in [each for each in standings if each.alive][: int(box.width / CHIP_WIDTH)]:
        chip, colour = box.cut_left(CHIP_WIDTH), team_colour(standing.team)
        if standing.team == leader:
            ui.rounded(chip, theme.mix(theme.DARK, colour, 0.2), colour, radius=8, thickness=2)
        chip = chip.inset(6, 0).centred(CHIP_WIDTH - 12, min(chip.height - 6, 26))
        ui.picture(chip.cut_left(16, 4), partial(team_badge, standing.team))
        if chip.height > LOW_HEIGHT:
            words = f"{standing.alive} alive" if len(standing.shares) > 1 else str(standing.health)
            ui.text(chip.cut_top(18), "leads" if standing.team == leader else words, size=12)
        _draw_bar(ui, chip.centred(chip.width, 6), standing.health / whole, colour)


def _small_picture(name: str, colour: Colour, size: int) -> pygame.Surface:
    """Return a prop that is about eleven of the art's pixels across, at that size."""
    return prop(name, colour, size * TILE_PIXELS // 11)
