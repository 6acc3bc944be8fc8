"""How the window words what happens in a match."""

from waizards.sim.frames import NOBODY, TICKS_PER_SECOND, Cause, MatchScene
from waizards.sim.match import Match
from waizards.spellbook.book import Spellbook
from waizards.spellbook.describe import figures, title
from waizards.ui import theme
from waizards.ui.theme import Colour

CAUSES = {
    Cause.BUMP: "Bump",
    Cause.SLAM: "Slam",
    Cause.BURN: "Burn",
    Cause.POISON: "Poison",
    Cause.BLEED: "The bleed",
    Cause.FALL: "Fall",
}
DEEDS = CAUSES | {Cause.BLEED: "Left to bleed", Cause.FALL: "Sent over"}  # As read after a killer's name.


def cause_of_death(cause: Cause, spell: str, by_killer: bool = False) -> str:
    return (DEEDS if by_killer else CAUSES).get(cause) or title(spell)


def outcome(match: Match, team: int) -> tuple[str, Colour]:
    """What stands between the names of that team and its rival."""
    if not match.over:
        return "against", theme.QUIET
    endings = {team: ("beat", theme.HEALTH), NOBODY: ("drew with", theme.GOLD)}
    return endings.get(match.report().winner, ("lost to", theme.DANGER))


def about_entry(book: Spellbook, name: str) -> str:
    """A spell or a passive, and its figures."""
    entry = book.spells.get(name) or book.passives[name]
    return f"{entry.about}\n{figures(entry)}"


def clock(tick: int) -> str:
    minutes, seconds = divmod(tick // TICKS_PER_SECOND, 60)
    return f"{minutes}:{seconds:02}"


def exact_clock(tick: int) -> str:
    return f"{clock(tick)}.{tick % TICKS_PER_SECOND * 10 // TICKS_PER_SECOND}"


def team_name(stage: MatchScene, team: int) -> str:
    """Its script's name, with a number where other teams run that script too."""
    names = {player.name for player in stage.players if player.team == team}
    if len(names) > 1:
        return f"Team {team + 1}"
    shared = any(player.name in names and player.team != team for player in stage.players)
    return f"{names.pop()} #{team + 1}" if shared else names.pop()


def wizard_name(stage: MatchScene, wizard: int) -> str:
    own = stage.players[wizard]
    mixed = any(player.team == own.team and player.name != own.name for player in stage.players)
    return own.name if mixed else team_name(stage, own.team)
