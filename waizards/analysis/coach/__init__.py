"""Finds out by looking ahead where a match was lost, why a script loses, and what to write instead."""
