"""Replays: a match's inputs, from which it is played again, and a film of it for when they no longer do."""
