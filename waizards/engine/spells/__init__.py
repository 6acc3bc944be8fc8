"""Defines what spells cost, which tiles they cover and what they do there."""
