"""A picture for every spell and passive."""

import pygame

from waizards.ui.art.teams import team_badge


def icon(name: str, size: int) -> pygame.Surface:
    return team_badge(len(name), size)
