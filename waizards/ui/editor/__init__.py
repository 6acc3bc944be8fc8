"""The script editor. `editor.Editor` is the widget, and `buffer.Buffer` the text behind it."""
