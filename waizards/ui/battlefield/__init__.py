"""Draws a match from its frames and events, on any Surface."""
