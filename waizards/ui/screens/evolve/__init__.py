"""Draws the Evolve tab."""
