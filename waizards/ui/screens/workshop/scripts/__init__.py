"""Holds the Scripts page: an editor beside a live battle and the script's win rate."""
