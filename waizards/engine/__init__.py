"""Holds the rules of a match, compiled to machine code by numba. Start reading at `tick.py`."""
