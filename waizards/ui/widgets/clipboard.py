"""The system's clipboard, which can refuse us while another program holds it."""

import pygame

from waizards.errors import BadInput

BUSY = "The clipboard cannot be used just now. Try again."


def copy_text(text: str) -> None:
    """Puts the text on the clipboard, or raises `BadInput`."""
    try:
        pygame.scrap.put_text(text)
    except pygame.error as error:
        raise BadInput(BUSY) from error


def pasted_text() -> str:
    """Returns the text on the clipboard, or raises `BadInput`."""
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeDecodeError) as error:
        raise BadInput(BUSY) from error
