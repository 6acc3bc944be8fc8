"""The auto-chess campaign and its advisor."""
