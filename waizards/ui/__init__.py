"""Draws the game's window and handles its input."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # Or pygame would greet on standard output.
