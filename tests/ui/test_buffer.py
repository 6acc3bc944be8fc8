import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from waizards.errors import BadInput
from waizards.storage.files import LONGEST_TEXT
from waizards.ui.editor.buffer import Buffer
from waizards.ui.editor.key_commands import COMMANDS, MOVES, run_command
from waizards.ui.editor.wrapped_lines import WrappedLines

quick = settings(max_examples=150, derandomize=True, deadline=None)
texts = st.text("ab é#<\n", max_size=30)
places = st.integers(0, 40)
CLIPBOARD_AND_HISTORY = {"Ctrl+C", "Ctrl+X", "Ctrl+V", "Ctrl+Z", "Ctrl+Y", "Ctrl+Shift+Z"}
keys = st.sampled_from(
    sorted({*MOVES, *(f"Shift+{key}" for key in MOVES), *COMMANDS} - CLIPBOARD_AND_HISTORY)
)


@quick
@given(texts, st.lists(st.tuples(st.sampled_from(["type", "erase", "rewrite"]), places, places, texts)))
def test_a_buffer_changes_as_a_plain_string_does(text, steps):
    buffer = Buffer(text)
    for edit, anchor, caret, letters in steps:
        buffer.select(anchor, caret)
        start, end = sorted(min(place, len(text)) for place in (anchor, caret))
        if edit == "type":
            buffer.type(letters)
            text = text[:start] + letters + text[end:]
            assert buffer.caret == start + len(letters)
        elif edit == "erase":
            buffer.erase_to(buffer.caret - 1)
            text = text[: start if start < end else max(0, start - 1)] + text[end:]
        else:
            buffer.rewrite(text := letters)
        assert (buffer.text, buffer.lines) == (text, text.split("\n"))
        assert buffer.line_at(buffer.caret) == text.count("\n", 0, buffer.caret)


@quick
@given(texts, st.lists(keys | texts.map(lambda letters: (letters,)), max_size=30))
def test_undo_goes_back_through_texts_that_were_there_and_redo_returns(text, steps):
    buffer, seen = Buffer(text), [text]
    for step in steps:
        buffer.type(*step) if isinstance(step, tuple) else run_command(buffer, step)
        assert 0 <= buffer.span[0] <= buffer.span[1] <= len(buffer.text)
        seen.append(buffer.text)
    while buffer.done:
        buffer.undo()
        assert buffer.text in seen
    assert buffer.text == text
    while buffer.undone:
        buffer.redo()
    assert buffer.text == seen[-1]


@quick
@given(texts, st.integers(2, 12))
def test_wrapping_shows_every_letter_once_and_finds_every_place(text, columns):
    wrapped = WrappedLines(Buffer(text), columns)
    rows = [wrapped.row(number) for number in range(len(wrapped))]
    shown = "".join(text[row.start : row.start + row.last - row.first] + "\n" * row.ends_line for row in rows)
    assert shown == text + "\n"
    assert all(wrapped.place(*wrapped.locate(place)) == place for place in range(len(text) + 1))


def test_typing_is_undone_a_word_at_a_time():
    buffer = Buffer()
    for letter in "if True":
        buffer.type(letter)
    buffer.undo()
    assert buffer.text == "if "


@pytest.mark.parametrize(
    ("before", "key", "after"),
    [
        ("if Tr|ue\nMove Up", "Ctrl+/", "# if Tr|ue\nMove Up"),
        ("# if Tr|ue", "Ctrl+/", "if Tr|ue"),
        ("a|\nb\nc", "Alt+Down", "b\na|\nc"),
        ("a|\nb", "Alt+Up", "a|\nb"),
        ("if Health<20|", "Ctrl+Backspace", "if Health<|"),
        ("  Move|", "Enter", "  Move\n  |"),
    ],
)
def test_keys(before, key, after):
    buffer = Buffer(before.replace("|", ""))
    buffer.move(before.index("|"))
    run_command(buffer, key)
    assert f"{buffer.text[: buffer.caret]}|{buffer.text[buffer.caret :]}" == after


def test_pasted_text_is_made_plain_and_too_much_is_refused_whole():
    buffer = Buffer()
    buffer.type("\ufeffa\r\nb\0")
    with pytest.raises(BadInput, match="too large"):
        buffer.type("x" * LONGEST_TEXT)
    assert buffer.text == "a\nb"
