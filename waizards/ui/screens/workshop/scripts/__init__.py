"""The Scripts page: an editor beside a live battle and the script's record."""
