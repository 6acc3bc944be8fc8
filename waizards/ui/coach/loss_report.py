"""Draws why a script loses: what kills it, which of its casts miss, and a map of where it dies."""

from collections import Counter, defaultdict

from waizards.analysis.coach.losses import DeathPlace, LossSummary, MatchMoment
from waizards.errors import counted
from waizards.levels.level import Spot
from waizards.sim.script_slot import Slots
from waizards.spellbook.describe import title
from waizards.ui import theme
from waizards.ui.battle.wording import cause_of_death, level_title
from waizards.ui.battlefield.scenery import draw_level
from waizards.ui.theme import Colour, Face
from waizards.ui.widgets import Box, Scroll, Ui, button, clickable_meter

HEADING, BAR = 26, 26

Examples = tuple[MatchMoment, ...]


class LossReport:
    def __init__(self) -> None:
        self._scroll = Scroll()
        self._level_index = 0  # Which of the levels is mapped.

    def draw(self, ui: Ui, box: Box, summary: LossSummary, slots: Slots) -> Examples:
        """Draw the report, and return the examples of whatever was clicked."""
        words = f"It lost {len(summary.lost)} of {summary.matches} matches. Click anything to watch it."
        ui.text(box.cut_bottom(20, 4), words, theme.QUIET, size=13, align="centre")
        figures, places = box.columns(2, 12)
        return self._draw_figures(ui, figures, summary) + self._draw_places(ui, places, summary, slots)

    def _draw_figures(self, ui: Ui, box: Box, summary: LossSummary) -> Examples:
        deaths, examples_of = Counter[str](), defaultdict[str, Examples](tuple)
        for cause, spell, count, examples in summary.causes:  # Two spells may kill in one way, as by poison.
            deaths[cause_of_death(cause, spell)] += count
            examples_of[cause_of_death(cause, spell)] += examples
        casts, clicked = summary.casts, Examples()
        with self._scroll.area(ui, box, 2 * HEADING + BAR * (len(deaths) + len(casts))) as content:
            _draw_heading(ui, content, "Its casts" if casts else "It never casts at anyone")
            for spell, hit, missed, examples in casts:
                share = hit / (hit + missed)
                tip = f"{hit:,} hit and {missed:,} missed." + " Click to watch a miss." * bool(missed)
                if _draw_bar(ui, content, title(spell), f"{share:.0%} hit", share, theme.HEALTH, tip):
                    clicked = examples
            _draw_heading(ui, content, "It dies of" if deaths else "It never dies")
            for name, count in deaths.most_common():
                share, tip = count / deaths.total(), f"{counted(count, 'death')}. Click to watch one."
                if _draw_bar(ui, content, name, f"{share:.0%}", share, theme.DANGER, tip):
                    clicked = examples_of[name]
        return clicked

    def _draw_places(self, ui: Ui, box: Box, summary: LossSummary, slots: Slots) -> Examples:
        by_level: dict[str, list[DeathPlace]] = defaultdict(list)
        for place in summary.places:
            by_level[slots[place.slot].lineup.level.name].append(place)
        if not by_level:
            return ()
        head = box.cut_top(HEADING)
        for glyph, step in (("right", 1), ("left", -1)) if len(by_level) > 1 else ():
            if button(ui, head.cut_right(24), glyph=glyph, tip="Another level", style="quiet"):
                self._level_index += step
        places = by_level[sorted(by_level)[self._level_index % len(by_level)]]
        level = slots[places[0].slot].lineup.level
        _draw_heading(ui, head, f"Where, on {level_title(level.name)}")
        by_tile: dict[Spot, list[DeathPlace]] = defaultdict(list)
        for place in places:
            by_tile[place.tile].append(place)
        deaths = {tile: sum(place.deaths for place in own) for tile, own in by_tile.items()}
        most, clicked = max(deaths.values()), Examples()
        with ui.clipped(box):
            camera = draw_level(ui.surface, ui.rect(box), level)
            for tile, count in deaths.items():
                square, share = ui.box(camera.tile_rect(*tile)), (count / most) ** 0.5
                side = round(max(3, square.width * (0.2 + 0.8 * share)))
                is_hovered = ui.hovered(square)
                colour = theme.TEXT if is_hovered else theme.DANGER
                ui.rounded(square.centred(side, side), colour, theme.DARK, radius=side / 2)
                if is_hovered:
                    ui.tip(square, "Click to watch one.", title=f"{counted(count, 'death')} here")
                if ui.clicked(square):
                    clicked = tuple(moment for place in by_tile[tile] for moment in place.examples)
        return clicked


def _draw_heading(ui: Ui, room: Box, words: str) -> None:
    ui.text(room.cut_top(HEADING), words, theme.GOLD, Face.STRONG)


def _draw_bar(ui: Ui, room: Box, name: str, figure: str, share: float, colour: Colour, tip: str) -> bool:
    """Draw a labelled bar in space cut off the top of the room, and return whether it was clicked."""
    bar = room.cut_top(BAR).inset(0, 2)
    if not ui.shows(bar):
        return False
    is_clicked, inside = clickable_meter(ui, bar, share, colour), bar.inset(6, 0)
    inside.cut_right(ui.text(inside, figure, face=Face.STRONG, align="right"), 4)
    ui.text(inside, name)
    ui.tip(bar, tip, title=name)
    return is_clicked
