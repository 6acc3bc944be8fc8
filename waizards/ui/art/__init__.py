"""Makes the game's pictures and sounds. Pictures are cached and shared, so copy one before altering it."""

from waizards.ui.art.icons import emblem, icon
from waizards.ui.art.team_colours import team_badge, team_colour
from waizards.ui.art.wizard_sprites import portrait

__all__ = ["emblem", "icon", "portrait", "team_badge", "team_colour"]
