"""Keeps the coach's findings about the match on show, opens a mistake, and plays on from it another way."""

import math
from typing import NamedTuple

from waizards.analysis.coach.curve import CurvePoint, win_curve
from waizards.analysis.coach.mistakes import MatchMistake, MistakeReport, match_mistakes, with_better_action
from waizards.jobs.spare_work import SpareTask, SpareWork
from waizards.sim.frames import NOBODY
from waizards.sim.match import Match
from waizards.ui.battle.playback import Playback

SETTLING_SECONDS = 0.4  # A match must be on show for so long, which spares those that are skipped at once.
FASTEST_SPEED = 4
MOST_WIZARDS = 16


class MatchFindings:
    """The findings are of one match, for as long as it gets no further reload or override."""

    def __init__(self, match: Match) -> None:
        self.match, self._lineups, self._overrides = match, match.lineups, match.overrides
        self.shown_at = math.inf
        self.curve: SpareTask[tuple[CurvePoint, ...]] = SpareTask(win_curve, match)
        self._mistakes: dict[int, SpareTask[MistakeReport]] = {}

    def are_of(self, match: Match) -> bool:
        return match is self.match and match.lineups is self._lineups and match.overrides is self._overrides

    def mistakes(self, team: int) -> SpareTask[MistakeReport]:
        if team not in self._mistakes:
            self._mistakes[team] = SpareTask(match_mistakes, self.match, team)
        return self._mistakes[team]


class WhatIf(NamedTuple):
    """A what-if is a match played on with the better action. It keeps the way back to the real one."""

    match: Match
    mistake: MatchMistake
    real: MatchFindings
    furthest: int  # Of the real match.


class MatchCoach:
    """The coach follows a playback. It gives out nothing about ticks that the player has yet to see."""

    def __init__(self, playback: Playback, spare_work: SpareWork) -> None:
        self.playback, self._spare_work = playback, spare_work
        self.enabled = True  # Turn it off where the aim is something other than to win.
        self.findings: MatchFindings | None = None
        self.mistake: MatchMistake | None = None  # The one that is open.
        self.what_if: WhatIf | None = None
        self.waits_for_pause = False

    @property
    def team(self) -> int:
        """Return the coached team: that of the selected wizard, or of the player's, or else the first."""
        wizard = self.playback.match.inspected
        return 0 if wizard == NOBODY else self.playback.source.scene.players[wizard].team

    @property
    def curve(self) -> tuple[CurvePoint, ...]:
        """Return the whole curve, as far as it is known. Show none of it beyond `seen_curve`."""
        return (self.findings.curve.value if self.findings else None) or ()

    @property
    def seen_curve(self) -> list[CurvePoint]:
        return [point for point in self.curve if point.tick <= self.playback.furthest]

    @property
    def mistakes(self) -> list[MatchMistake]:
        """Return the coached team's mistakes so far, the worst first, and the open one in any case."""
        report = self.findings.mistakes(self.team).value if self.findings and not self.what_if else None
        found = [each for each in report.mistakes if each.tick <= self.playback.furthest] if report else []
        if (opened := self.mistake) and opened not in found:
            return [
                opened,
                *(each for each in found if (each.tick, each.wizard) != (opened.tick, opened.wizard)),
            ]
        return found

    @property
    def has_strip(self) -> bool:
        """Return whether a mistake or a what-if is on show, which takes room from the field."""
        return bool(self.mistake or self.what_if)

    @property
    def error(self) -> str:
        return (self.findings.curve.error or self.findings.mistakes(self.team).error) if self.findings else ""

    def follow(self, now: float, is_held: bool) -> None:
        """Catch up with the playback, and ask for what is missing. Call it on every frame.

        A match that is large, costly or sped up is looked into only while it `is_held` on show.
        """
        playback, findings = self.playback, self._follow_match()
        if findings is None:
            return
        if mistake := self.mistake:
            has_moved = playback.source.tick != mistake.tick and not playback.is_busy
            if has_moved or not playback.paused or playback.selected != mistake.wizard:
                self.mistake = None
        findings.shown_at = min(findings.shown_at, now)
        match = findings.match
        is_heavy = match.is_costly or match.lineup.wizards > MOST_WIZARDS or playback.speed > FASTEST_SPEED
        self.waits_for_pause = is_heavy and not is_held and findings.curve.job is None
        if now - findings.shown_at >= SETTLING_SECONDS and not self.waits_for_pause:
            self._spare_work.want(findings.curve)
            if findings.curve.finished and not self.what_if:
                self._spare_work.want(findings.mistakes(self.team))

    def open(self, mistake: MatchMistake) -> None:
        """Pause at a mistake of the match on show, with its wizard selected."""
        self._follow_match()
        self.mistake, self.playback.paused = mistake, True
        self.playback.select(mistake.wizard)
        self.playback.seek(mistake.tick)

    def open_next(self) -> None:
        """Open the worst mistake or, if one is open, the next worst."""
        if mistakes := self.mistakes:
            place = mistakes.index(self.mistake) + 1 if self.mistake in mistakes else 0
            self.open(mistakes[place % len(mistakes)])

    def show_better(self) -> None:
        """Play on from the open mistake with the better action. The real match is left as it is."""
        assert self.mistake
        assert self.findings
        playback, mistake = self.playback, self.mistake
        mended = with_better_action(playback.match, mistake)
        self.what_if = WhatIf(mended, mistake, self.findings, playback.furthest)
        playback.switch_to(mended)
        playback.seek(mistake.tick - 1)
        playback.paused = False
        self._follow_match()

    def come_back(self) -> None:
        """Return from a what-if, if one is on show, to its mistake in the real match."""
        if what_if := self.what_if:
            self.what_if, self.findings = None, what_if.real
            self.playback.switch_to(what_if.real.match)
            self.playback.furthest = what_if.furthest
            self.open(what_if.mistake)

    def _follow_match(self) -> MatchFindings | None:
        source = self.playback.source
        if self.what_if and source is not self.what_if.match:
            self.what_if = None
        if not (self.enabled and isinstance(source, Match) and len(source.lineup.teams) > 1):
            self.findings = self.mistake = None
        elif not (self.findings and self.findings.are_of(source)):
            self.findings, self.mistake = MatchFindings(source), None
        return self.findings
