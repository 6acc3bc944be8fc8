"""Reads and writes the system's clipboard, which fails while another program holds it."""

import pygame

from waizards.errors import BadInput

BUSY = "The clipboard cannot be used just now. Try again."


def copy_text(text: str) -> None:
    """Put the text on the clipboard, or raise `BadInput`."""
    try:
        pygame.scrap.put_text(text)
    except pygame.error as error:
        raise BadInput(BUSY) from error


def pasted_text() -> str:
    """Return the text on the clipboard, or raise `BadInput`."""
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeDecodeError) as error:
        raise BadInput(BUSY) from error
