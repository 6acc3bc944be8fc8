"""Wizards."""

import pygame

from waizards.ui.art.teams import team_badge


def portrait(look: str, team: int, size: int, basic: str = "FIREBALL") -> pygame.Surface:
    """A square picture of a wizard facing the player. `look` is a campaign unit's, or "" for a plain one."""
    return team_badge(team, size)
