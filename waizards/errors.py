"""The error that players are meant to read."""


class BadInput(Exception):
    """Something the player gave us is wrong. The message names the cause and is shown as it is."""
