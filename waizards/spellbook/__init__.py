"""Holds the spells and passives as data."""
