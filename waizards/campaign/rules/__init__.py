"""Defines the campaign's state, and the moves and rounds that change it."""
