"""The level format, and ways across a level."""
