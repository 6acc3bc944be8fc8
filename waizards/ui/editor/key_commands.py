"""Maps the editor's keys to what they do to a buffer."""

import re
from collections.abc import Callable

from waizards.script.syntax.printer import INDENT
from waizards.script.tooling.indentation import margin_at, margin_of_end, margin_of_next_line
from waizards.ui.editor.buffer import Buffer
from waizards.ui.widgets.clipboard import copy_text, pasted_text

_WORD = re.compile(r"\w+|[^\w\s]+")
_COMMENT = re.compile(r"^(\s*)# ?")


def _word_spans(buffer: Buffer, place: int) -> list[tuple[int, int]]:
    """Return the span of each word and each run of punctuation on that place's line."""
    return [word.span() for word in _WORD.finditer(buffer.text, *buffer.line_span(place))]


def word_span(buffer: Buffer, place: int) -> tuple[int, int]:
    touching = [span for span in _word_spans(buffer, place) if span[0] <= place <= span[1]]
    return touching[-1] if touching else (place, place)


def word_before(buffer: Buffer) -> int:
    stops = [buffer.line_span(buffer.caret)[0], *(start for start, _ in _word_spans(buffer, buffer.caret))]
    return max((stop for stop in stops if stop < buffer.caret), default=buffer.caret - 1)


def word_after(buffer: Buffer) -> int:
    stops = [buffer.line_span(buffer.caret)[1], *(end for _, end in _word_spans(buffer, buffer.caret))]
    return min((stop for stop in stops if stop > buffer.caret), default=buffer.caret + 1)


def whole_lines(buffer: Buffer) -> tuple[int, int]:
    """Return the span of the lines that the selection touches, without the last line break."""
    start, end = buffer.span
    return buffer.line_span(start)[0], buffer.line_span(max(start, end - 1))[1]


def _change_lines(buffer: Buffer, change: Callable[[str], str]) -> None:
    (start, end), caret, selected = whole_lines(buffer), buffer.caret, buffer.selected
    new = "\n".join(map(change, buffer.text[start:end].split("\n")))
    buffer.replace(start, end, new)
    if selected:
        buffer.select(start, start + len(new))
    else:
        buffer.move(max(start, caret + len(new) - (end - start)))


def toggle_comment(buffer: Buffer) -> None:
    lines = buffer.text[slice(*whole_lines(buffer))].split("\n")
    if all(_COMMENT.match(line) for line in lines if line.strip()):
        _change_lines(buffer, lambda line: _COMMENT.sub(r"\1", line))
    else:
        _change_lines(buffer, lambda line: f"# {line}" if line.strip() else line)


def indent(buffer: Buffer) -> None:
    if buffer.selected:
        _change_lines(buffer, lambda line: line and INDENT + line)
    else:
        buffer.type(INDENT)


def break_line(buffer: Buffer) -> None:
    """Start a new line, indented to fit. An `end` before the caret first moves under what it closes."""
    text, (place, end) = buffer.text, buffer.span
    start, present = buffer.line_span(place)[0], margin_at(text, place)
    margin = margin_of_end(text, place)
    if margin is None or margin == present:
        buffer.type("\n" + margin_of_next_line(text, place))
    else:
        buffer.replace(start, end, f"{margin}{text[start + len(present) : place]}\n{margin}", "typing")


def shift_lines(buffer: Buffer, down: bool) -> None:
    """Swap the selected lines with their neighbour."""
    (start, end), text, anchor, caret = whole_lines(buffer), buffer.text, buffer.anchor, buffer.caret
    if down and end < len(text):
        last = buffer.line_span(end + 1)[1]
        buffer.replace(start, last, f"{text[end + 1 : last]}\n{text[start:end]}")
        buffer.select(anchor + last - end, caret + last - end)
    elif not down and start > 0:
        first = buffer.line_span(start - 1)[0]
        buffer.replace(first, end, f"{text[start:end]}\n{text[first : start - 1]}")
        buffer.select(anchor + first - start, caret + first - start)


def copy(buffer: Buffer) -> None:
    """Copy the selection or, without one, the current line."""
    copy_text(buffer.selected or buffer.lines[buffer.line_at(buffer.caret)] + "\n")


def cut(buffer: Buffer) -> None:
    copy(buffer)
    start, end = buffer.line_span(buffer.caret)
    buffer.replace(*(buffer.span if buffer.selected else (start, end + 1)), "")


def paste(buffer: Buffer) -> None:
    if text := pasted_text():
        buffer.replace(*buffer.span, text)


# Where each takes the caret. With Shift it selects on the way. Alt is what a Mac has for words.
MOVES: dict[str, Callable[[Buffer], int]] = {
    "Left": lambda buffer: buffer.caret - 1,
    "Right": lambda buffer: buffer.caret + 1,
    "Ctrl+Left": word_before,
    "Ctrl+Right": word_after,
    "Alt+Left": word_before,
    "Alt+Right": word_after,
    "Home": lambda buffer: buffer.line_span(buffer.caret)[0],
    "End": lambda buffer: buffer.line_span(buffer.caret)[1],
    "Ctrl+Home": lambda buffer: 0,
    "Ctrl+End": lambda buffer: len(buffer.text),
}

COMMANDS: dict[str, Callable[[Buffer], None]] = {
    "Enter": break_line,
    "Shift+Enter": break_line,
    "Tab": indent,
    "Shift+Tab": lambda buffer: _change_lines(buffer, lambda line: line.removeprefix(INDENT)),
    "Backspace": lambda buffer: buffer.erase_to(buffer.caret - 1),
    "Shift+Backspace": lambda buffer: buffer.erase_to(buffer.caret - 1),
    "Delete": lambda buffer: buffer.erase_to(buffer.caret + 1),
    "Ctrl+Backspace": lambda buffer: buffer.erase_to(word_before(buffer)),
    "Alt+Backspace": lambda buffer: buffer.erase_to(word_before(buffer)),
    "Ctrl+Delete": lambda buffer: buffer.erase_to(word_after(buffer)),
    "Alt+Up": lambda buffer: shift_lines(buffer, down=False),
    "Alt+Down": lambda buffer: shift_lines(buffer, down=True),
    "Ctrl+A": lambda buffer: buffer.select(0, len(buffer.text)),
    "Ctrl+C": copy,
    "Ctrl+X": cut,
    "Ctrl+V": paste,
    "Ctrl+Z": Buffer.undo,
    "Ctrl+Y": Buffer.redo,
    "Ctrl+Shift+Z": Buffer.redo,
    "Ctrl+/": toggle_comment,
    "Ctrl+K": toggle_comment,  # Many keyboards have no key for / alone.
}

# For the handbook: those that not every editor has.
NOTABLE_KEYS = {
    "Ctrl+Space": "List the words that may come next",
    "Tab": "Take the word on offer, or indent",
    "Ctrl+K": "Comment lines out, or in",
    "Alt+Up": "Move lines up",
    "Alt+Down": "Move lines down",
}


def run_command(buffer: Buffer, stroke: str) -> bool:
    """Carry out that key's command, and return whether it has one."""
    plain = stroke.replace("Shift+", "")
    if stroke in ("Left", "Right") and buffer.selected:
        buffer.move(buffer.span[stroke == "Right"])
    elif plain in MOVES:
        buffer.move(MOVES[plain](buffer), extend=plain != stroke)
    elif stroke in COMMANDS:
        COMMANDS[stroke](buffer)
    else:
        return False
    return True
