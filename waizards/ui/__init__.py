"""Draws the game's window and handles its input."""
