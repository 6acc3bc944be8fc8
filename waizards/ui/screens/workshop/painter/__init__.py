"""The Levels page: paint a level, try it, and save it."""
