"""A match as it looked: enough to show it with no engine, by whatever rules it was played."""

from bisect import bisect_right
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from waizards.levels.level import Level
from waizards.script.syntax.tree import SCREEN_DIRECTIONS
from waizards.sim.frames import NOBODY, Count, Event, EventKind, Frame, MatchScene, WizardIdentity
from waizards.sim.match import Match
from waizards.sim.match_report import MatchReport
from waizards.spellbook.book import Spellbook

# The battlefield moves things smoothly between frames, so a film need not hold every tick.
TICKS_A_FRAME = 4


class RecordedFrames(Struct, frozen=True):
    bleed_ticks: tuple[tuple[Count, ...], ...]
    players: dict[Count, tuple[WizardIdentity, ...]]  # From tick 0, then after each reload.
    frames: list[Frame]
    events: list[Event]
    report: MatchReport

    def fits(self, level: Level) -> bool:
        """Whether its parts agree with each other and with the level, as drawing it relies on."""
        teams = [player.team for player in self.players.get(0, ())]
        ticks = [frame.tick for frame in self.frames]
        return (
            list(map(len, self.bleed_ticks)) == [level.width] * level.height
            and set(teams) == set(range(len(set(teams)) or 1))
            and all([player.team for player in cast] == teams for cast in self.players.values())
            and [wizard.team for wizard in self.report.wizards] == teams
            and self.report.winner in (*teams, NOBODY)
            and (ticks[:1], ticks[-1:]) == ([0], [self.report.ticks])
            and all(0 < later - earlier <= TICKS_A_FRAME for earlier, later in pairwise(ticks))
            and all(earlier.tick <= later.tick for earlier, later in pairwise(self.events))
            and all(_frame_fits(frame, len(teams)) for frame in self.frames)
            and all(_event_fits(event, len(teams)) for event in self.events)
        )


def _frame_fits(frame: Frame, wizards: int) -> bool:
    return (
        len(frame.wizards) == wizards
        and all(wizard.facing in SCREEN_DIRECTIONS for wizard in frame.wizards)
        and all(each.health <= each.max_health and each.mana <= each.max_mana for each in frame.wizards)
        and all(
            missile.caster < wizards and missile.direction in SCREEN_DIRECTIONS for missile in frame.missiles
        )
        and all(patch.caster < wizards for patch in frame.patches)
    )


def _event_fits(event: Event, wizards: int) -> bool:
    return event.wizard < wizards and NOBODY <= event.other < wizards and event.direction in SCREEN_DIRECTIONS


def record_frames(match: Match) -> RecordedFrames:
    """Plays a match from tick 0 to its end."""
    players, frames, events = {0: match.stage.players}, [match.frame()], []
    while not match.over:
        events += [event for event in match.advance(TICKS_A_FRAME) if event.kind is not EventKind.DECIDED]
        frames.append(_coarse(match.frame()))
        if match.stage.players != players[max(players)]:
            players[match.tick] = match.stage.players
    return RecordedFrames(match.stage.bleed_ticks, players, frames, events, match.report())


def _coarse(frame: Frame) -> Frame:
    """Cooldowns to a sixteenth, which looks the same and packs far smaller."""
    wizards = tuple(
        replace(
            wizard,
            basic_cooldown=round(wizard.basic_cooldown * 16) / 16,
            ultimate_cooldown=round(wizard.ultimate_cooldown * 16) / 16,
        )
        for wizard in frame.wizards
    )
    return replace(frame, wizards=wizards)


class RecordedMatch:
    """Shows a film through the same handles as a `Match`."""

    def __init__(self, film: RecordedFrames, level: Level, seed: int, spellbook: Spellbook | None) -> None:
        """Takes the spellbook that the match was played by, or None if this game cannot read it."""
        self.seed, self.tick, self.spellbook = seed, 0, spellbook
        self._film = film
        self._stages = {
            tick: MatchScene(level, film.bleed_ticks, cast) for tick, cast in film.players.items()
        }

    @property
    def over(self) -> bool:
        return self.tick >= self._film.frames[-1].tick

    @property
    def stage(self) -> MatchScene:
        return self._stages[max(tick for tick in self._stages if tick <= self.tick)]

    def frame(self) -> Frame:
        """The first that is not before this tick."""
        frames = self._film.frames
        return frames[bisect_right(frames, self.tick - 1, key=lambda frame: frame.tick)]

    def forecast(self) -> MatchReport:
        """Returns the recorded report, with health from the last frame, as older reports lack it."""
        report, views = self._film.report, self._film.frames[-1].wizards
        wizards = tuple(
            replace(wizard, health=view.max_health, left=view.health)
            for wizard, view in zip(report.wizards, views, strict=True)
        )
        return replace(report, wizards=wizards)

    def advance(self, ticks: int = 1) -> list[Event]:
        events, start = self._film.events, self.tick
        self.seek(start + ticks)
        first, last = (
            bisect_right(events, tick, key=lambda event: event.tick) for tick in (start, self.tick)
        )
        return events[first:last]

    def seek(self, tick: int) -> None:
        self.tick = max(min(tick, self._film.frames[-1].tick), 0)
