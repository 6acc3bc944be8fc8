"""Works out all that an editor needs to know about a script's text."""

import pickle
import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from waizards.errors import Message
from waizards.script.syntax.parser import ScriptError, parse
from waizards.script.syntax.tree import Script
from waizards.script.syntax.walking import all_blocks
from waizards.script.tooling.warnings import warnings_for
from waizards.storage.files import split_lines


@lru_cache(maxsize=8)
def _code(text: str) -> str:
    """Return the same lines, without comments."""
    return re.sub(r"#.*", "", text)


@lru_cache(maxsize=8)
def without_layout(text: str) -> str:
    """Return the script on one line, so that texts which differ only in comments and layout are equal."""
    return " ".join(_code(text).lower().split())


@dataclass(frozen=True)
class Diagnostics:
    """Diagnostics describe one text. `script` is None if there is an `error`."""

    text: str
    error: Message | None = None
    warnings: tuple[Message, ...] = ()
    spans: tuple[tuple[int, int], ...] = ()  # Each block's first and last line, in the order of `all_blocks`.
    packed: bytes = b""  # The tree, which the window unpickles only once typing pauses.

    @property
    def messages(self) -> tuple[Message, ...]:
        return (self.error,) if self.error else self.warnings

    @cached_property
    def lines(self) -> list[str]:
        return split_lines(self.text)

    @cached_property
    def blocks_by_line(self) -> dict[int, int]:
        """Return the number of the block that starts or ends on each line."""
        return {line: block for block, span in enumerate(self.spans) for line in span}

    @cached_property
    def script(self) -> Script | None:
        return None if self.error else pickle.loads(self.packed)

    def fits(self, text: str) -> bool:
        """Return whether they hold for that text too: only comments differ."""
        return _code(text) == _code(self.text)


def diagnose(text: str) -> Diagnostics:
    try:
        script = parse(text)
    except ScriptError as error:
        return Diagnostics(text, error.message)
    spans = tuple((block.line, block.last_line) for _, block in all_blocks(script))
    return Diagnostics(text, None, tuple(warnings_for(script)), spans, pickle.dumps(script))
