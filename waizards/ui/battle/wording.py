"""Puts a match's names, times and outcomes into words."""

import re
from string import capwords

from waizards.sim.frames import NOBODY, TICKS_PER_SECOND, Cause, Event, EventKind, MatchScene, Mode
from waizards.sim.match import Match
from waizards.spellbook.book import Spellbook
from waizards.spellbook.describe import figures, title
from waizards.storage.library import LEVELS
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
SIDE_COLOURS = "Blue", "Orange"
# Together these give 256 names, for a free-for-all in which all run one script.
NAME_STARTS = (
    "Al", "Bel", "Cor", "Dun", "El", "Fen", "Gal", "Hal",
    "Is", "Jor", "Kel", "Lor", "Mor", "Nim", "Os", "Per",
)  # fmt: skip
NAME_ENDS = (
    "dric", "wen", "vin", "stan", "ora", "wick", "ia", "bert",
    "olde", "mund", "da", "ian", "gana", "ue", "ric", "rin",
)  # fmt: skip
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
        Mode.SHRINES: "Stand on a shrine to take it. Each one that your team holds scores every second.",
        Mode.ORBS: "Carry an orb to an altar of your team's colour to score.",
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


def script_title(name: str) -> str:
    """Turn a file's name, such as "teams/night_watch", into "Night Watch (teams)"."""
    folder, _, stem = name.rpartition("/")
    words = " ".join(re.split("[_-]+", stem)).strip()
    words = capwords(words) if words.islower() else words or stem
    return f"{words} ({folder})" if folder else words


def level_title(name: str) -> str:
    """Turn a level's name, such as "level_box", into "Box"."""
    return script_title(re.sub(f"(^|/){LEVELS.prefix}(?=.)", r"\1", name, flags=re.IGNORECASE))


def team_name(scene: MatchScene, team: int) -> str:
    """Name a team after its script. If that does not tell it apart, use its colour or a name of its own."""
    names = {player.name for player in scene.players if player.team == team}
    others = [player for player in scene.players if player.team != team]
    script = script_title(min(names)) if len(names) == 1 else "team"
    if len(names) == 1 and not any(player.name in names for player in others):
        return script
    if all(player.team < len(SIDE_COLOURS) for player in scene.players):
        return f"{SIDE_COLOURS[team]} {script}"
    rounds, start = divmod(team, len(NAME_STARTS))
    return NAME_STARTS[start] + NAME_ENDS[(start + rounds) % len(NAME_ENDS)]


def wizard_name(scene: MatchScene, wizard: int) -> str:
    own = scene.players[wizard]
    mixed = any(player.team == own.team and player.name != own.name for player in scene.players)
    return script_title(own.name) if mixed else team_name(scene, own.team)


def short_name(match: Match, wizard: int) -> str:
    """Return a team member's own name, another wizard's usual one, or "nobody"."""
    if wizard == NOBODY:
        return "nobody"
    return match.fighter(wizard).script.name or wizard_name(match.scene, wizard)
