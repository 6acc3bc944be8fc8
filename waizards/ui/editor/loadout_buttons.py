"""Draws the four buttons that choose a script's spells and passives."""

from functools import lru_cache, partial

from waizards.script.syntax.headers import HEADERS, loadout_names
from waizards.script.syntax.tree import Loadout
from waizards.script.tooling.outline import Section, sections
from waizards.script.tooling.text_edits import written_names
from waizards.spellbook.book import NO_PASSIVE, load_spellbook
from waizards.spellbook.describe import title
from waizards.ui import theme
from waizards.ui.art import icon
from waizards.ui.widgets import Box, Ui, button

LOADOUT_HEIGHT = 44
MEMBERS_HEIGHT = 24
LARGE_ICON_WIDTH = 136  # Room for a large picture beside the longest name.

_written = lru_cache(maxsize=1)(written_names)


def draw_members(ui: Ui, box: Box, text: str, present: Section) -> Section | None:
    """Name the section of a team file that the buttons change. Return another if the player steps to it."""
    team = sections(text)
    index = team.index(present)
    after, before = box.cut_right(28, 4), box.cut_right(28, 8)
    step = button(ui, after, glyph="right", tip="Go to the next wizard") - button(
        ui, before, glyph="left", tip="Go to the one before"
    )
    if present.member is None:
        ui.text(box, f"Defaults for all {len(team) - 1} wizards", theme.QUIET)
    else:
        ui.text(box, f"Wizard {index} of {len(team) - 1}: {present.name}", theme.GOLD)
    stops = team if team[1].start else team[1:]  # The file may begin with its first member.
    return stops[(stops.index(present) + step) % len(stops)] if step else None


def draw_loadout(
    ui: Ui, box: Box, text: str, member: int | None, fixed: Loadout | None
) -> tuple[str, Box] | None:
    """Draw the buttons, and return the clicked header and its box. `fixed` overrides the text's loadout."""
    names = (
        dict(zip(HEADERS, loadout_names(fixed), strict=True))
        if fixed
        else _written(text, load_spellbook(), member)
    )
    clicked = None
    for (header, name), place in zip(names.items(), box.columns(len(names), 4), strict=True):
        tip = "This comes with the wizard's body" if fixed else f"Choose the {HEADERS[header]}"
        if button(ui, place, tip=f"{title(name or '?')}. {tip}.", enabled=not fixed):
            clicked = header, place
        inside = place.inset(4, 3)
        large = inside.cut_left(32, 4) if inside.width > LARGE_ICON_WIDTH else None
        top, bottom = inside.inset(0 if large else 3, 0).rows(2, 0)
        picture = large or top.cut_left(16, 4)
        if name is None or name == NO_PASSIVE:
            ui.glyph(picture, "plus" if name else "warning", theme.FAINT if name else theme.DANGER, 16)
        else:
            ui.picture(picture, partial(icon, name))
        if top.width > ui.measure(header) + 14:
            ui.glyph(top.cut_right(14), "lock" if fixed else "down", theme.FAINT, 14)
        ui.text(top, header, theme.QUIET)
        label = title(name or "?")
        ui.text(bottom, label, size=ui.fitting_size(label, bottom.width))
    return clicked
