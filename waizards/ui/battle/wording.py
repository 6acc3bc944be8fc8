"""Puts a match's names, times and outcomes into words."""

from waizards.sim.frames import NOBODY, TICKS_PER_SECOND, Cause, Event, EventKind, MatchScene, Mode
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
KILL_CAUSES = CAUSES | {
    Cause.BLEED: "Left to bleed",
    Cause.FALL: "Sent over",
}  # After a killer's name.
DEEDS = {
    EventKind.PICKED_UP: "has the orb",
    EventKind.DROPPED: "drops the orb",
    EventKind.DELIVERED: "scores",
}


def deed(scene: MatchScene, event: Event) -> str:
    """Return what a wizard did to an objective, to follow its name."""
    return DEEDS.get(event.kind) or ("takes a shrine" if scene.mode is Mode.SHRINES else "reaches a flag")


def about_mode(mode: Mode) -> str:
    return {
        Mode.SHRINES: "Two teams take shrines by standing on them alone. Each one held scores every second.",
        Mode.ORBS: "Two teams score by carrying orbs to their own altars.",
    }.get(mode, "The last team with a living wizard wins.")


def cause_of_death(cause: Cause, spell: str, by_killer: bool = False) -> str:
    return (KILL_CAUSES if by_killer else CAUSES).get(cause) or title(spell)


def outcome(match: Match, team: int) -> tuple[str, Colour]:
    """Return the word between a team's name and its rival's, such as "beat", and its colour."""
    if not match.over:
        return "against", theme.QUIET
    endings = {team: ("beat", theme.HEALTH), NOBODY: ("drew with", theme.GOLD)}
    return endings.get(match.report().winner, ("lost to", theme.DANGER))


def about_entry(book: Spellbook, name: str) -> str:
    """Describe a spell or a passive, with its figures."""
    entry = book.spells.get(name) or book.passives[name]
    return f"{entry.about}\n{figures(entry)}"


def clock(tick: int) -> str:
    minutes, seconds = divmod(tick // TICKS_PER_SECOND, 60)
    return f"{minutes}:{seconds:02}"


def exact_clock(tick: int) -> str:
    return f"{clock(tick)}.{tick % TICKS_PER_SECOND * 10 // TICKS_PER_SECOND}"


def team_name(scene: MatchScene, team: int) -> str:
    """Return the team's script name, with a number if other teams run that script too."""
    names = {player.name for player in scene.players if player.team == team}
    if len(names) > 1:
        return f"Team {team + 1}"
    shared = any(player.name in names and player.team != team for player in scene.players)
    return f"{names.pop()} #{team + 1}" if shared else names.pop()


def wizard_name(scene: MatchScene, wizard: int) -> str:
    own = scene.players[wizard]
    mixed = any(player.team == own.team and player.name != own.name for player in scene.players)
    return own.name if mixed else team_name(scene, own.team)


def short_name(match: Match, wizard: int) -> str:
    """Return a team member's own name, another wizard's usual one, or "nobody"."""
    if wizard == NOBODY:
        return "nobody"
    return match.fighter(wizard).script.name or wizard_name(match.scene, wizard)
