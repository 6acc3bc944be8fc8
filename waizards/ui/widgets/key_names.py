"""Names key presses, such that every shortcut can be typed on any keyboard layout."""

from string import ascii_uppercase

import pygame

_SIGNS = frozenset("-+[],./")  # Those that shortcuts use.
_BY_KEY_CODE = {ord(sign): sign for sign in _SIGNS} | {
    pygame.K_EQUALS: "+",  # They share a key on many keyboards.
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_ESCAPE: "Esc",
    pygame.K_PAGEUP: "PageUp",
    pygame.K_PAGEDOWN: "PageDown",
}
_DIGIT_ROW = dict(enumerate("1234567890", pygame.KSCAN_1))
_US_LAYOUT = (
    dict(enumerate(ascii_uppercase, pygame.KSCAN_A))
    | dict(enumerate("-+[]", pygame.KSCAN_MINUS))
    | dict(enumerate(",./", pygame.KSCAN_COMMA))
)
_AZERTY_FULL_STOP = pygame.KSCAN_COMMA, pygame.K_SEMICOLON
_MODIFIERS = {
    "Ctrl+": pygame.KMOD_CTRL | pygame.KMOD_GUI,
    "Alt+": pygame.KMOD_ALT,
    "Shift+": pygame.KMOD_SHIFT,
}


def stroke_name(event: pygame.Event) -> str:
    """Name a key press, such as "H", "+", "F1" or "Ctrl+Shift+Z". A Mac's command key counts as Ctrl."""
    name, held = _key_name(event.key, event.scancode), event.mod
    if name in _SIGNS or name.isdigit():  # Some layouts need Shift for these.
        held &= ~pygame.KMOD_SHIFT
    return "".join(prefix for prefix, bits in _MODIFIERS.items() if held & bits) + name


def _key_name(key: int, scancode: int) -> str:
    """Name a key by what is printed on it if shortcuts use that, and otherwise by its position."""
    if scancode in _DIGIT_ROW:
        return _DIGIT_ROW[scancode]
    if (scancode, key) == _AZERTY_FULL_STOP:
        return "."
    if key in _BY_KEY_CODE:
        return _BY_KEY_CODE[key]
    if scancode in _US_LAYOUT and not pygame.K_a <= key <= pygame.K_z:
        return _US_LAYOUT[scancode]
    return pygame.key.name(key).strip("[]").title()  # The keypad's keys are named "[1]" and so on.
