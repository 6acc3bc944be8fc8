"""Pictures: pixel art from `resources/art`, dyed and scaled. All are cached and shared, so copy to alter."""

from waizards.ui.art.figures import portrait
from waizards.ui.art.icons import icon
from waizards.ui.art.teams import team_badge, team_colour

__all__ = ["icon", "portrait", "team_badge", "team_colour"]
