"""Provides the script editor. `editor.Editor` is the widget, and `buffer.Buffer` holds its text."""
