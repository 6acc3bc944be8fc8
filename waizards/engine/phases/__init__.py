"""Holds the phases of a tick, which `tick.py` runs in order."""
