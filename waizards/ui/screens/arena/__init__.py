"""Holds the Arena tab, where the player watches scripts fight and reloads them after editing."""
