"""Stores a match as its inputs, with recorded frames for when those no longer play the same."""
