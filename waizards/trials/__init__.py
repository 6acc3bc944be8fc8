"""Holds the trials: small puzzles that teach the language, one idea at a time."""
