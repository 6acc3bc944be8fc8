"""Plays matches, watched or in batches, and records them. It is the one door to the engine."""
