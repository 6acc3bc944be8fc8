"""Finds, reads and writes the game's files."""
