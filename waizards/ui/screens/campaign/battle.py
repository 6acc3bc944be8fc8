"""Watching the round's battle, whose result is already fixed, or a practice run of it."""

from waizards.campaign.rules.battles import lineup, match_to_watch
from waizards.campaign.rules.synergy import synergy
from waizards.campaign.rules.units import OwnedUnit
from waizards.sim.match import Match
from waizards.ui import theme
from waizards.ui.art import team_colour
from waizards.ui.battle.result_card import CARD_DELAY
from waizards.ui.battle.view import INSPECTOR_WIDTH, BattleView
from waizards.ui.screens.campaign.damage_table import draw_damage
from waizards.ui.screens.campaign.minds import offer_reload
from waizards.ui.screens.campaign.round_result import draw_outcome
from waizards.ui.screens.campaign.sitting import Sitting
from waizards.ui.screens.campaign.unit_dialog import UnitDialog
from waizards.ui.screens.campaign.unit_drawing import draw_face, draw_life
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Scroll, Ui, banner, button, panel

PILOT_PAUSE = 3.0
LAST_TICK = 1_000_000
CANNOT_BE_SHOWN = (
    "The rules have changed since this battle was fought, so it cannot be shown. Its result stands."
)
PRACTICE_RESULTS = {0: "You would have won.", 1: "You would have lost."}


class BattleScene:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting, self.battle = sitting, sitting.campaign.player_battles[-1]
        match = match_to_watch(sitting.campaign)
        self.view = BattleView(sitting.app, match, docked=False) if match else None
        if self.view:
            self.view.playback.speed = sitting.speed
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
        self.sitting.speed = view.playback.speed
        if view.selected is None:
            draw_damage(ui, panel(ui, side, padding=6), self._scroll, view)
        else:
            self._draw_card_button(ui, side.cut_bottom(32, 8), view, view.selected)
            view.inspector.draw(ui, side)

    def _end_practice(self) -> None:
        self._show(practice=False)
        if self.decided:
            self._skip()

    def _show(self, practice: bool) -> None:
        if self.view and (fought := lineup(self.sitting.campaign, practice=practice)):
            self.view.start(Match(fought, self.battle.seed))
            self.view.playback.paused = self._skipped = False
            self.practising = practice

    def _draw_over(self, ui: Ui, field: Box) -> None:
        assert self.view
        match, notes = self.view.match, field.inset(8, 44)
        if self.practising:
            ui.plate(field, None, theme.ARCANE, radius=0, thickness=3)
            result = PRACTICE_RESULTS.get(match.report().winner, "A draw.") if match.over else ""
            text = f"Practice run: it does not count. {result or 'New minds fight from the next battle on.'}"
            banner(ui, field.inset((field.width - 560) / 2, 8).cut_bottom(36), text, theme.ARCANE, "eye")
        elif match.over and (self._skipped or self.view.playback.aftermath > CARD_DELAY):
            self._draw_result(ui, field)
        if offer_reload(ui, notes, self.sitting):
            self._show(practice=True)

    def _draw_result(self, ui: Ui, field: Box) -> None:
        if not self.decided:
            self.decided = True
            ui.play("win" if self.battle.winner == 0 else "lose")
        if self.view and self.view.selected is not None:
            return
        card = draw_outcome(ui, field, self.sitting.campaign)
        if self.sitting.piloted and ui.live:
            ui.animate()
            self._waited += ui.dt
            self.sitting.moving_on = self.sitting.moving_on or self._waited > PILOT_PAUSE
        ui.cover(card)

    def _draw_buttons(self, ui: Ui, box: Box) -> None:
        campaign, view = self.sitting.campaign, self.view
        self.sitting.draw_pilot(ui, box.cut_top(28, 4).inset(4, 0))
        if self.practising:
            escaped = view and view.selected is None and ui.escaped("back")  # The inspector closes first.
            if button(ui, box, "Back to the real battle", key="Enter", style="primary") or escaped:
                self._end_practice()
            return
        changed, again = campaign.minds != campaign.battle_minds, box.cut_left(128, 8)
        label, tip = ("Practise", "This battle with your new minds") if changed else ("Watch again", "")
        if button(ui, again, label, glyph="again", tip=tip, key="R", enabled=view is not None):
            self._show(practice=changed)
        if view and not self.decided:
            ui.hints["Enter"] = "skip"
            if button(ui, box, "Skip the battle", glyph="skip", key="Enter"):
                self._skip()
        elif button(
            ui,
            box,
            "See how you did" if campaign.player.place else "Next round",
            key="Enter",
            style="primary",
        ):
            self.sitting.moving_on = True

    def _skip(self) -> None:
        assert self.view
        self.view.selected, self._skipped = None, True
        self.view.playback.seek(LAST_TICK)

    def _draw_card_button(self, ui: Ui, box: Box, view: BattleView, wizard: int) -> None:
        player, campaign = view.match.stage.players[wizard], self.sitting.campaign
        seat = campaign.opponent if player.team else campaign.player
        if button(ui, box, "Its card" if player.team else "Change its mind", glyph="edit"):
            piece = OwnedUnit(player.name, player.stars)
            ui.open(UnitDialog(self.sitting, piece, synergy(seat.board), seat if player.team else None))

    def _draw_rivals(self, ui: Ui, box: Box) -> None:
        campaign, battle = self.sitting.campaign, self.battle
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
