"""Says in words how large the teams of a line-up are."""

from waizards.errors import counted
from waizards.sim.lineup import Lineup


def teams_text(lineup: Lineup) -> str:
    """Return words such as "2 teams of 4", or "2 teams of 4 and 3" where they differ."""
    *others, last = (str(len(team)) for team in lineup.teams)
    sizes = last if set(others) <= {last} else f"{', '.join(others)} and {last}"
    return f"{counted(len(lineup.teams), 'team')} of {sizes}"
