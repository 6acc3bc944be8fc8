"""Spells and passives as data: names, shapes, figures."""
