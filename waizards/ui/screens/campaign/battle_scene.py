"""Shows the round's battle, whose result is already fixed, or a practice run of it."""

from waizards.campaign.rules.battles import has_new_minds, level_of, lineup, match_to_watch
from waizards.campaign.rules.bosses import BOSSES
from waizards.campaign.rules.state import PLAYER, Seat
from waizards.campaign.rules.units import OwnedUnit
from waizards.sim.frames import TICKS_PER_SECOND
from waizards.sim.match import Match
from waizards.ui import theme
from waizards.ui.art import team_colour
from waizards.ui.battle.view import INSPECTOR_WIDTH, BattleView
from waizards.ui.battle.wording import level_title
from waizards.ui.screens.campaign.mind_actions import offer_reload
from waizards.ui.screens.campaign.relic_cards import draw_relics
from waizards.ui.screens.campaign.round_result import draw_other_battles, draw_verdict
from waizards.ui.screens.campaign.session import CampaignSession
from waizards.ui.screens.campaign.tips import BLEED_TIP, draw_lesson, is_due, tip_height
from waizards.ui.screens.campaign.unit_dialog import UnitDialog
from waizards.ui.screens.campaign.unit_drawing import draw_face, draw_life, draw_opponent_face
from waizards.ui.screens.campaign.unit_table import draw_unit_table
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Scroll, Ui, banner, button, panel

AUTOPLAY_PAUSE = 3.0
BLEED_TIP_SECONDS = 5  # Before the bleed begins.
TITLE_WIDTH = 136
LAST_TICK = 1_000_000
CANNOT_BE_SHOWN = (
    "The rules have changed since this battle was fought, so it cannot be shown. Its result stands."
)
PRACTICE_RESULTS = {0: "You would have won.", 1: "You would have lost."}


class BattleScene:
    """The scene replays the player's battle, and reveals its result at the end."""

    def __init__(self, session: CampaignSession) -> None:
        self.session, self.battle = session, session.campaign.player_battles[-1]
        match = match_to_watch(session.campaign)
        self.view = BattleView(session.app, match, docked=False) if match else None
        if self.view:
            self.view.playback.speed, self.view.own_team = session.speed, 0
        self.practising = False
        self.decided = False  # Whether the player has seen the result.
        self._skipped = False
        self._waited = 0.0
        self._scroll = Scroll()

    def draw(self, ui: Ui, box: Box) -> None:
        view, side = self.view, box.cut_right(INSPECTOR_WIDTH, 8)
        self._draw_header(ui, panel(ui, box.cut_top(48, 8), padding=4))
        self._draw_buttons(ui, panel(ui, side.cut_bottom(84, 8), padding=8))
        if view is None:
            self._draw_result(ui, side)
            draw_other_battles(ui, panel(ui, side, padding=6), self.session.campaign)
            reason = CANNOT_BE_SHOWN if self.battle.seconds else "An empty board loses without a fight."
            ui.paragraph(panel(ui, box).centred(400, 60), reason, theme.QUIET, size=16, align="centre")
            return
        view.draw(ui, box, over=self._draw_practice_frame)
        self.session.speed = view.playback.speed
        if offer_reload(ui, side, self.session):
            self._show(practice=True)
        self._draw_notice(ui, side, view)
        if view.selected is None:
            if self.battle.pairing.boss and not view.match.over:
                boss = BOSSES[self.battle.pairing.boss]
                ui.tip(banner(ui, side, boss.text, theme.DANGER, "swords"), boss.habit, title=boss.name)
            shows_others = self.decided and view.match.over and not self.practising
            draw_unit_table(
                ui, panel(ui, side, padding=6), self._scroll, view, self.session.campaign, shows_others
            )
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

    def _draw_practice_frame(self, ui: Ui, field: Box) -> None:
        if self.practising:
            ui.rounded(field, None, theme.ARCANE, radius=0, thickness=3)

    def _draw_notice(self, ui: Ui, side: Box, view: BattleView) -> None:
        """Draw the practice banner, the result or the bleed's lesson, in room cut off the top of the side."""
        match, session = view.match, self.session
        is_bleed_near = match.tick > view.playback.bleed_from - BLEED_TIP_SECONDS * TICKS_PER_SECOND
        if view.coach.what_if:
            return
        if self.practising:
            result = PRACTICE_RESULTS.get(match.report().winner, "A draw.") if match.over else ""
            text = f"Practice run: it does not count. {result or 'New minds fight from the next battle on.'}"
            banner(ui, side, text, theme.ARCANE, "eye")
        elif match.over and view.selected is None and (self._skipped or view.shows_result):
            self._draw_result(ui, side)
        elif is_bleed_near and session.shows_lessons and view.selected is None and is_due(session, BLEED_TIP):
            draw_lesson(ui, side.cut_top(tip_height(ui, BLEED_TIP, side.width), 8), session, BLEED_TIP)

    def _draw_result(self, ui: Ui, side: Box) -> None:
        if not self.decided:
            self.decided = True
            ui.play("win" if self.battle.winner == 0 else "lose")
        draw_verdict(ui, side, self.session.campaign)
        if self.session.advisor_plays and ui.live:
            ui.animate()
            self._waited += ui.dt
            self.session.moving_on = self.session.moving_on or self._waited > AUTOPLAY_PAUSE

    def _draw_buttons(self, ui: Ui, box: Box) -> None:
        campaign, view = self.session.campaign, self.view
        self.session.draw_autoplay_toggle(ui, box.cut_top(28, 4).inset(4, 0))
        if self.practising:
            escaped = view and view.selected is None and ui.escaped("back")  # The inspector closes first.
            if button(ui, box, "Back to the real battle", key="Enter", style="primary") or escaped:
                self._end_practice()
            return
        changed, again = has_new_minds(campaign), box.cut_left(128, 8)
        label, tip = ("Practise", "This battle with your new minds") if changed else ("Watch again", "")
        if button(ui, again, label, glyph="again", tip=tip, key="R", enabled=view is not None):
            self._show(practice=changed)
        onward = "See how you did" if campaign.player.place else "Next round"
        onward = "Rivals are shopping…" if self.session.moving_on and not campaign.player.place else onward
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
        if button(ui, box, "Its card" if player.team else "Change its mind", glyph="edit"):
            unit, traits = OwnedUnit(player.name, player.stars), view.match.fighter(wizard).perks[0]
            ui.open(UnitDialog(self.session, unit, traits, campaign.opponent if player.team else None))

    def _draw_header(self, ui: Ui, box: Box) -> None:
        campaign = self.session.campaign
        middle = box.centred(TITLE_WIDTH, box.height)
        ui.text(middle.cut_top(24), f"Round {campaign.round}", theme.GOLD, Face.TITLE, 18, "centre")
        ui.text(middle, level_title(level_of(campaign).name), theme.QUIET, size=12, align="centre")
        left, right = box.inset(4, 0).columns(2, TITLE_WIDTH)
        draw_face(ui, left.cut_left(40, 8), campaign.player, PLAYER)
        draw_opponent_face(ui, right.cut_right(40, 8), campaign, self.battle.pairing)
        self._draw_seat(ui, left, campaign.player, 0)
        self._draw_seat(ui, right, campaign.opponent, 1)

    def _life_before(self, side: int) -> int:
        """Return a side's life as the battle began, which does not give the ending away."""
        campaign, number = self.session.campaign, self.battle.pairing.seats[side]
        if campaign.battle_seats:
            return campaign.battle_seats[number].life
        return campaign.seats[number].life + self.battle.losses[side]  # Saved by release 0.1.0.

    def _draw_seat(self, ui: Ui, box: Box, seat: Seat, side: int) -> None:
        has_no_life = side and self.battle.pairing.copy
        name = f"A copy of {seat.name}" if has_no_life and not seat.boss else seat.name
        top = box if has_no_life else box.cut_top(26, 2)
        cut = top.cut_right if side else top.cut_left
        ui.text(cut(ui.measure(name, Face.STRONG), 8), name, team_colour(side), Face.STRONG)
        if not has_no_life:
            life = max(0, seat.life) if self.decided else self._life_before(side)
            ui.text((top.cut_left if side else top.cut_right)(48, 4), f"{life} life", theme.QUIET)
            draw_life(ui, box.cut_top(8), ui.ease(("life", side), life, rate=4))
        row = cut(24 * len(seat.relics))
        draw_relics(ui, row.centred(row.width, 22), seat.relics, side)
