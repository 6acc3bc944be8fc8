"""Pixel art from `resources/art`, light and sound. Pictures are cached and shared, so copy to alter one."""

from waizards.ui.art.figures import portrait
from waizards.ui.art.icons import emblem, icon
from waizards.ui.art.teams import team_badge, team_colour

__all__ = ["emblem", "icon", "portrait", "team_badge", "team_colour"]
