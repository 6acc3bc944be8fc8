"""After a reload: how the new version of a script fares against the one that it replaced."""

from waizards.arena.lineup import Fighter, Lineup, largest_team, line_up
from waizards.arena.odds import Estimate
from waizards.arena.ring import Ring
from waizards.arena.sparring import Verdict, spar
from waizards.jobs.service import Job, Workers
from waizards.script.printer import source_text
from waizards.script.tree import Script
from waizards.ui import theme
from waizards.ui.rates import change_of
from waizards.ui.widgets import Box, Ui, banner

MATCHES = 2000


class Rematch:
    """On the same level and in teams of the same size, from each side in turn."""

    def __init__(self, workers: Workers, lineup: Lineup, before: Fighter, after: Script) -> None:
        self.name = before.name
        size = min(len(lineup.teams[0]), largest_team(lineup.level, 2))
        mirror = line_up(lineup.level, [before, before], size, lineup.rules)
        rings = [Ring(mirror, tuple(range(size)))]
        self.job: Job[Verdict] = workers.start(spar, rings, source_text(after), source_text(after), MATCHES)

    def draw(self, ui: Ui, box: Box) -> bool:
        """Cuts its note off the top of the box. True when it is clicked away."""
        verdict = self.job.value
        if verdict is None:
            waiting = f"Playing the new {self.name} against the previous version…"
            return ui.clicked(banner(ui, box, self.job.error or waiting, theme.QUIET, "swords"))
        rate = verdict.rate
        word, colour, glyph = change_of(Estimate(*(figure - 0.5 for figure in rate)))
        text = f"{word}: the new {self.name} wins {rate.value:.0%} against the previous version."
        note = banner(ui, box, text, colour, glyph)
        interval = f"95% interval: {rate.low:.0%} to {rate.high:.0%}"
        ui.tip(
            note,
            f"{verdict.matches:,} matches on this level; a draw counts half.\n{interval}\nClick to dismiss.",
        )
        return ui.clicked(note)
