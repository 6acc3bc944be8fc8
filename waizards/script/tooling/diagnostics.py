"""All that an editor needs to know about a script's text."""

import re
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import msgspec

from waizards.errors import Message
from waizards.script.syntax.parser import ScriptError, parse_with_warnings
from waizards.script.syntax.tree import Script
from waizards.storage.files import split_lines


@lru_cache(maxsize=8)
def _code(text: str) -> str:
    """The same lines, without comments."""
    return re.sub(r"#.*", "", text)


@lru_cache(maxsize=8)
def without_layout(text: str) -> str:
    """The same script on one line, so that texts which differ only in comments and layout are equal."""
    return " ".join(_code(text).lower().split())


@dataclass(frozen=True)
class Diagnostics:
    """`script` is None if there is an `error`."""

    text: str
    error: Message | None = None
    warnings: tuple[Message, ...] = ()
    spans: tuple[tuple[int, int], ...] = ()  # Each block's first and last line.
    packed: bytes = b""  # Unpickling a long script's tree would cost the window a frame.

    @property
    def messages(self) -> tuple[Message, ...]:
        return (self.error,) if self.error else self.warnings

    @cached_property
    def lines(self) -> list[str]:
        return split_lines(self.text)

    @cached_property
    def blocks_by_line(self) -> dict[int, int]:
        """For each line on which a block starts or ends, that block's number."""
        return {line: block for block, span in enumerate(self.spans) for line in span}

    @cached_property
    def script(self) -> Script | None:
        if self.error:
            return None
        script = msgspec.msgpack.decode(self.packed, type=Script)
        return replace(script, origin=(self.text, script.blocks))

    def fits(self, text: str) -> bool:
        """Whether it holds for that text too: only comments differ."""
        return _code(text) == _code(self.text)


def diagnose(text: str) -> Diagnostics:
    try:
        script, warnings = parse_with_warnings(text)
    except ScriptError as error:
        return Diagnostics(text, error.message)
    spans = tuple((block.line, block.last_line) for block in script.blocks)
    return Diagnostics(
        text, None, tuple(warnings), spans, msgspec.msgpack.encode(replace(script, origin=None))
    )
