"""Shows the round's battle, whose result is already fixed, or a practice run of it."""

from waizards.campaign.rules.battles import lineup, match_to_watch
from waizards.campaign.rules.synergy import synergy
from waizards.campaign.rules.units import OwnedUnit
from waizards.sim.match import Match
from waizards.sim.match_report import MatchReport
from waizards.ui import theme
from waizards.ui.art import team_colour
from waizards.ui.battle.result_card import CARD_DELAY
from waizards.ui.battle.view import INSPECTOR_WIDTH, BattleView
from waizards.ui.battle.wording import cause_of_death, clock
from waizards.ui.screens.campaign.mind_actions import offer_reload
from waizards.ui.screens.campaign.round_result import draw_outcome
from waizards.ui.screens.campaign.session import CampaignSession
from waizards.ui.screens.campaign.unit_dialog import UnitDialog
from waizards.ui.screens.campaign.unit_drawing import draw_face, draw_life, draw_portrait, title_of
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Column, Scroll, Ui, banner, button, meter, panel, table

AUTOPLAY_PAUSE = 3.0
LAST_TICK = 1_000_000
CANNOT_BE_SHOWN = (
    "The rules have changed since this battle was fought, so it cannot be shown. Its result stands."
)
PRACTICE_RESULTS = {0: "You would have won.", 1: "You would have lost."}


class BattleScene:
    def __init__(self, session: CampaignSession) -> None:
        self.session, self.battle = session, session.campaign.player_battles[-1]
        match = match_to_watch(session.campaign)
        self.view = BattleView(session.app, match, docked=False) if match else None
        if self.view:
            self.view.playback.speed = session.speed
        self.practising = False
        self.decided = False  # Whether the player has seen the result.
        self._skipped = False
        self._waited = 0.0
        self._scroll = Scroll()

    def draw(self, ui: Ui, box: Box) -> None:
        view, side = self.view, box.cut_right(INSPECTOR_WIDTH, 8)
        self._draw_rivals(ui, panel(ui, box.cut_top(48, 8), padding=4))
        self._draw_buttons(ui, panel(ui, side.cut_bottom(84, 8), padding=8))
        if view is None:
            self._draw_result(ui, box)
            reason = CANNOT_BE_SHOWN if self.battle.seconds else "An empty board loses without a fight."
            ui.paragraph(panel(ui, side), reason, theme.QUIET, align="centre")
            return
        view.draw(ui, box, over=self._draw_over)
        self.session.speed = view.playback.speed
        if view.selected is None:
            _draw_damage_table(ui, panel(ui, side, padding=6), self._scroll, view)
        else:
            self._draw_card_button(ui, side.cut_bottom(32, 8), view, view.selected)
            view.inspector.draw(ui, side)

    def _end_practice(self) -> None:
        self._show(practice=False)
        if self.decided:
            self._skip()

    def _show(self, practice: bool) -> None:
        if self.view and (fought := lineup(self.session.campaign, practice=practice)):
            self.view.start(Match(fought, self.battle.seed))
            self.view.playback.paused = self._skipped = False
            self.practising = practice

    def _draw_over(self, ui: Ui, field: Box) -> None:
        assert self.view
        match, notes = self.view.match, field.inset(8, 44)
        if self.practising:
            ui.rounded(field, None, theme.ARCANE, radius=0, thickness=3)
            result = PRACTICE_RESULTS.get(match.report().winner, "A draw.") if match.over else ""
            text = f"Practice run: it does not count. {result or 'New minds fight from the next battle on.'}"
            banner(ui, field.inset((field.width - 560) / 2, 8).cut_bottom(36), text, theme.ARCANE, "eye")
        elif match.over and (self._skipped or self.view.playback.seconds_since_end > CARD_DELAY):
            self._draw_result(ui, field)
        if offer_reload(ui, notes, self.session):
            self._show(practice=True)

    def _draw_result(self, ui: Ui, field: Box) -> None:
        if not self.decided:
            self.decided = True
            ui.play("win" if self.battle.winner == 0 else "lose")
        if self.view and self.view.selected is not None:
            return
        card = draw_outcome(ui, field, self.session.campaign)
        if self.session.piloted and ui.live:
            ui.animate()
            self._waited += ui.dt
            self.session.moving_on = self.session.moving_on or self._waited > AUTOPLAY_PAUSE
        ui.cover(card)

    def _draw_buttons(self, ui: Ui, box: Box) -> None:
        campaign, view = self.session.campaign, self.view
        self.session.draw_autoplay_toggle(ui, box.cut_top(28, 4).inset(4, 0))
        if self.practising:
            escaped = view and view.selected is None and ui.escaped("back")  # The inspector closes first.
            if button(ui, box, "Back to the real battle", key="Enter", style="primary") or escaped:
                self._end_practice()
            return
        changed, again = campaign.minds != campaign.battle_minds, box.cut_left(128, 8)
        label, tip = ("Practise", "This battle with your new minds") if changed else ("Watch again", "")
        if button(ui, again, label, glyph="again", tip=tip, key="R", enabled=view is not None):
            self._show(practice=changed)
        onward = "See how you did" if campaign.player.place else "Next round"
        if view and not self.decided:
            ui.hints["Enter"] = "skip"
            if button(ui, box, "Skip the battle", glyph="skip", key="Enter"):
                self._skip()
        elif button(ui, box, onward, key="Enter", style="primary"):
            self.session.moving_on = True

    def _skip(self) -> None:
        assert self.view
        self.view.coach.come_back()
        self.view.selected, self._skipped = None, True
        self.view.playback.seek(LAST_TICK)

    def _draw_card_button(self, ui: Ui, box: Box, view: BattleView, wizard: int) -> None:
        player, campaign = view.match.scene.players[wizard], self.session.campaign
        seat = campaign.opponent if player.team else campaign.player
        if button(ui, box, "Its card" if player.team else "Change its mind", glyph="edit"):
            unit = OwnedUnit(player.name, player.stars)
            ui.open(UnitDialog(self.session, unit, synergy(seat.board), seat if player.team else None))

    def _draw_rivals(self, ui: Ui, box: Box) -> None:
        campaign, battle = self.session.campaign, self.battle
        ui.text(box, f"Round {campaign.round}", theme.GOLD, Face.TITLE, 18, "centre")
        for side, half in enumerate(box.inset(4, 0).columns(2, 136)):
            number, copy = battle.pairing.seats[side], side and battle.pairing.copy
            seat, cut = campaign.seats[number], half.cut_right if side else half.cut_left
            draw_face(ui, cut(40, 8), seat, number)
            if copy:
                ui.text(half, f"A copy of {seat.name}", team_colour(side), Face.STRONG, align="right")
                continue
            # The loss is taken already, but must not give the ending away.
            life = max(0, seat.life + battle.losses[side] * (not self.decided))
            top = half.cut_top(24)
            ui.text(top, seat.name, team_colour(side), Face.STRONG, align="right" if side else "left")
            ui.text(top, f"{life} life", theme.QUIET, align="left" if side else "right")
            draw_life(ui, half.cut_top(8), ui.ease(("life", side), life, rate=4))


DAMAGE_COLUMNS = (
    Column("Unit"),
    Column("Dealt", 84, "right", "Damage dealt to enemies"),
    Column("Taken", 52, "right", "Health lost to enemies, the bleed and falls"),
    Column("Kills", 40, "right"),
)


def _draw_damage_table(ui: Ui, box: Box, scroll: Scroll, view: BattleView) -> None:
    """Draw the table. Rows stay put so that they can be clicked, and are sorted by damage at the end."""
    report, over = view.match.report(), view.match.over
    wizards = report.wizards
    order = sorted(range(len(wizards)), key=lambda at: (wizards[at].team, -wizards[at].dealt * over))
    height = min(52, max(26, (box.height - 28) // len(order)))
    for place, cells in table(ui, box, scroll, DAMAGE_COLUMNS, len(order), height):
        _draw_unit(ui, cells, view, report, order[place])


def _draw_unit(ui: Ui, cells: list[Box], view: BattleView, report: MatchReport, number: int) -> None:
    player = view.match.scene.players[number]
    wizard, totals = view.playback.frame.wizards[number], report.wizards[number]
    (name, dealt, taken, kills), unit = cells, OwnedUnit(player.name, player.stars)
    line, colour = Box(name.x, name.y, kills.right - name.x, name.height), team_colour(player.team)
    status = f"{wizard.health} health of {wizard.max_health}."
    if totals.died:
        status = f"Fell at {clock(totals.died)}: {cause_of_death(totals.cause, totals.spell)}."
    ui.tip(line, f"{status} Click to see it think.", title=title_of(unit))
    if ui.clicked(line):
        view.selected = number
    draw_portrait(ui, name.cut_left(name.height, 2), unit, player.team)
    name, gone = name.centred(name.width, 24), totals.died
    if not gone:
        meter(ui, name.cut_bottom(4), wizard.health / wizard.max_health, theme.HEALTH, theme.DARK)
    ui.text(name, player.name, theme.FAINT if gone else theme.TEXT)
    most = max(1, *(each.dealt for each in report.wizards))
    fill = theme.mix(theme.DARK, colour, 0.6)
    meter(ui, dealt.centred(dealt.width, 20), totals.dealt / most, fill, theme.DARK)
    ui.text(dealt.inset(4, 0), f"{totals.dealt:,}", align="right")
    for cell, figure in ((taken, totals.lost), (kills, totals.kills)):
        ui.text(cell, f"{figure:,}", theme.QUIET if figure else theme.FAINT, align="right")
