"""Chooses what to buy: the advisor, and the computer's seats."""
