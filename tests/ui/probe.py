"""The real program, which also reports each Arena frame: `python -m tests.ui.probe FILE ARGUMENTS...`."""

import json
import sys
from pathlib import Path

from waizards.cli.main import main
from waizards.ui.battlefield.view import Battlefield
from waizards.ui.screens.arena.tab import ArenaTab
from waizards.ui.widgets.canvas import Canvas

texts, fields = [], [None]
draw_text, draw_field, draw_tab = Canvas.text, Battlefield.draw, ArenaTab.draw


def record_text(canvas, box, text, *args, **kwargs):
    texts.append(text)
    return draw_text(canvas, box, text, *args, **kwargs)


def record_field(field, surface, rect, *args):
    fields.append(list(rect))
    draw_field(field, surface, rect, *args)


def report_tab(tab, ui, box):
    texts.clear()
    draw_tab(tab, ui, box)
    match = tab.view.match
    seen = {
        "text": " ".join(texts),
        "seed": match.seed,
        "tick": match.tick,
        "level": match.lineup.level.name,
        "basic": match.fighter(0).script.loadout.basic,
        "field": fields[-1],
    }
    draft = Path(sys.argv[1] + ".draft")
    draft.write_text(json.dumps(seen))
    draft.replace(sys.argv[1])


if __name__ == "__main__":
    Canvas.text, Battlefield.draw, ArenaTab.draw = record_text, record_field, report_tab
    main(sys.argv[2:])
