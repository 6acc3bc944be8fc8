"""Records how a match looked, so that it can be shown without the engine, whatever its rules were."""

from bisect import bisect_left, bisect_right
from itertools import pairwise
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from waizards.levels.level import Level
from waizards.script.syntax.tree import SCREEN_DIRECTIONS
from waizards.sim.frames import NOBODY, Count, Event, EventKind, Frame, MatchScene, WizardIdentity
from waizards.sim.match import Match
from waizards.sim.match_report import MatchReport
from waizards.spellbook.book import Spellbook

# The battlefield moves things smoothly between frames, so a recording need not hold every tick.
TICKS_A_FRAME = 4


class RecordedFrames(Struct, frozen=True):
    bleed_ticks: tuple[tuple[Count, ...], ...]
    players: dict[Count, tuple[WizardIdentity, ...]]  # From tick 0, then after each reload.
    frames: list[Frame]
    events: list[Event]
    report: MatchReport

    def fits(self, level: Level) -> bool:
        """Tell whether the parts agree with each other and with the level, which drawing relies on."""
        teams = [player.team for player in self.players.get(0, ())]
        ticks = [frame.tick for frame in self.frames]
        return (
            list(map(len, self.bleed_ticks)) == [level.width] * level.height
            and set(teams) == set(range(len(set(teams)) or 1))
            and all([player.team for player in wizards] == teams for wizards in self.players.values())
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
        and all(effect.caster < wizards for effect in frame.ground_effects)
        and all(objective.wizard < wizards for objective in frame.objectives)
    )


def _event_fits(event: Event, wizards: int) -> bool:
    return event.wizard < wizards and NOBODY <= event.other < wizards and event.direction in SCREEN_DIRECTIONS


def record_frames(match: Match) -> RecordedFrames:
    """Play a match from tick 0 to its end, and return its frames."""
    players, frames, events = {0: match.scene.players}, [match.frame()], []
    while not match.over:
        events += [event for event in match.advance(TICKS_A_FRAME) if event.kind is not EventKind.DECIDED]
        frames.append(_with_rounded_cooldowns(match.frame()))
        if match.scene.players != players[max(players)]:
            players[match.tick] = match.scene.players
    return RecordedFrames(match.scene.bleed_ticks, players, frames, events, match.report())


def _with_rounded_cooldowns(frame: Frame) -> Frame:
    """Round cooldowns to a sixteenth, which looks the same and compresses far better."""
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
    """This plays recorded frames through the same methods as a `Match`."""

    def __init__(
        self, recorded: RecordedFrames, level: Level, seed: int, spellbook: Spellbook | None
    ) -> None:
        self.seed, self.tick, self.spellbook = seed, 0, spellbook
        self._recorded = recorded
        self._scenes = {
            tick: MatchScene(level, recorded.bleed_ticks, wizards)
            for tick, wizards in recorded.players.items()
        }

    @property
    def over(self) -> bool:
        return self.tick >= self._recorded.frames[-1].tick

    @property
    def scene(self) -> MatchScene:
        return self._scenes[max(tick for tick in self._scenes if tick <= self.tick)]

    def fresh_copy(self) -> "RecordedMatch":
        """Return the same recording at tick 0."""
        return RecordedMatch(self._recorded, self.scene.level, self.seed, self.spellbook)

    def frame(self) -> Frame:
        """Return the first frame that is not before the current tick."""
        frames = self._recorded.frames
        return frames[bisect_left(frames, self.tick, key=attrgetter("tick"))]

    def forecast(self) -> MatchReport:
        """Return the recorded report, with health from the last frame, as older reports lack it."""
        report, views = self._recorded.report, self._recorded.frames[-1].wizards
        wizards = tuple(
            replace(wizard, health=view.max_health, left=view.health)
            for wizard, view in zip(report.wizards, views, strict=True)
        )
        return replace(report, wizards=wizards)

    def advance(self, ticks: int = 1) -> list[Event]:
        events, start = self._recorded.events, self.tick
        self.seek(start + ticks)
        first, last = (bisect_right(events, tick, key=attrgetter("tick")) for tick in (start, self.tick))
        return events[first:last]

    def seek(self, tick: int) -> None:
        self.tick = max(min(tick, self._recorded.frames[-1].tick), 0)
