"""Holds the Levels page, where the player paints a level, tries it and saves it."""
