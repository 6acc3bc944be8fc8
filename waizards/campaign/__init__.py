"""Runs the auto-chess campaign and its advisor.

A campaign is immutable data: every action returns a new one. `rules` defines the actions, `ai` chooses among
them, and `session` joins the two and says which step follows which.
"""
