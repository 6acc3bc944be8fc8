"""Measures scripts over many matches: win rates, what each block is worth, and tournaments."""
