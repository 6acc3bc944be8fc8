"""The real program, which also reports each Arena frame: `python -m tests.ui.probe FILE ARGUMENTS...`."""

import json
import sys
from pathlib import Path

from waizards.cli.main import main
from waizards.ui.screens.arena.tab import ArenaTab
from waizards.ui.widgets.canvas import Canvas

texts = []
draw_text, draw_tab = Canvas.text, ArenaTab.draw


def record_text(canvas, box, text, *args, **kwargs):
    texts.append(text)
    return draw_text(canvas, box, text, *args, **kwargs)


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
        "field": list(ui.rect(tab.view.field_box)),
    }
    draft = Path(sys.argv[1] + ".draft")
    draft.write_text(json.dumps(seen))
    draft.replace(sys.argv[1])


if __name__ == "__main__":
    Canvas.text, ArenaTab.draw = record_text, report_tab
    main(sys.argv[2:])
