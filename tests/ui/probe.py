"""Runs the real program, and reports each frame to a file: `python -m tests.ui.probe FILE ARGUMENTS...`."""

import json
import sys
from pathlib import Path

from waizards.cli.main import main
from waizards.ui.app import App
from waizards.ui.battlefield.view import Battlefield
from waizards.ui.widgets.cached_layer import CachedLayer
from waizards.ui.widgets.canvas import Canvas

texts, fields = [], [None]
draw_text, draw_field, draw_frame = Canvas.text, Battlefield.draw, App._draw_frame


def record_text(canvas, box, text, *args, **kwargs):
    texts.append(text)
    return draw_text(canvas, box, text, *args, **kwargs)


def record_field(field, surface, rect, *args):
    fields.append(list(rect))
    draw_field(field, surface, rect, *args)


def report_frame(app, ui, seconds):
    texts.clear()
    draw_frame(app, ui, seconds)
    if "Arena" not in app.tabs:
        return
    match = app.tabs["Arena"].view.match
    seen = {
        "text": " ".join(texts),
        "seed": match.seed,
        "tick": match.tick,
        "level": match.lineup.level.name,
        "basic": match.fighter(0).script.loadout.basic,
        "field": fields[-1],
        "bars": [app.settings.health_bars, app.settings.mana_bars],
    }
    draft = Path(sys.argv[1] + ".draft")
    draft.write_text(json.dumps(seen))
    draft.replace(sys.argv[1])


if __name__ == "__main__":
    Canvas.text, Battlefield.draw, App._draw_frame = record_text, record_field, report_frame
    CachedLayer._is_same = lambda *_: False  # So that all text is drawn, and so reported.
    main(sys.argv[2:])
