"""How the window words what happens in a match."""

from waizards.arena.frames import TICKS_PER_SECOND, Cause, Stage
from waizards.spellbook.describe import title

CAUSES = {
    Cause.BUMP: "Bump",
    Cause.SLAM: "Slam",
    Cause.BURN: "Burn",
    Cause.POISON: "Poison",
    Cause.BLEED: "The bleed",
    Cause.FALL: "Fall",
}


def cause_of_death(cause: Cause, spell: str) -> str:
    return CAUSES.get(cause) or title(spell)


def clock(tick: int) -> str:
    minutes, seconds = divmod(tick // TICKS_PER_SECOND, 60)
    return f"{minutes}:{seconds:02}"


def exact_clock(tick: int) -> str:
    return f"{clock(tick)}.{tick % TICKS_PER_SECOND * 10 // TICKS_PER_SECOND}"


def team_name(stage: Stage, team: int) -> str:
    """Its script's name, with a number where other teams run that script too."""
    names = {player.name for player in stage.players if player.team == team}
    if len(names) > 1:
        return f"Team {team + 1}"
    shared = any(player.name in names and player.team != team for player in stage.players)
    return f"{names.pop()} #{team + 1}" if shared else names.pop()


def wizard_name(stage: Stage, wizard: int) -> str:
    own = stage.players[wizard]
    mixed = any(player.team == own.team and player.name != own.name for player in stage.players)
    return own.name if mixed else team_name(stage, own.team)
