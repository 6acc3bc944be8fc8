"""A script that the player edits elsewhere while it runs here."""

from pathlib import Path

from waizards.errors import BadInput, BadText, Message
from waizards.script.syntax.parser import parse_file
from waizards.script.syntax.tree import Script
from waizards.spellbook.book import Spellbook, load_spellbook
from waizards.storage.files import read_text, stamp


class WatchedScript:
    """`text` is the last that was good, and `error` says why it is not what was last read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = ""
        self.error: BadInput | None = None
        self.warnings: list[Message] = []
        self.reload()

    def script(self, book: Spellbook | None = None) -> Script:
        return parse_file(self.text, str(self.path), book or load_spellbook())[0]

    def reload(self, book: Spellbook | None = None) -> None:
        self._read_stamp = stamp(self.path)
        try:
            text = read_text(self.path)
            if self.text.strip() and not text.strip():
                raise BadInput(f"{self.path}: the file is empty; your editor may still be saving it")
            _, self.warnings = parse_file(text, str(self.path), book or load_spellbook())
            self.text, self.error = text, None
        except BadInput as error:
            self.error = error

    @property
    def changed(self) -> bool:
        """On disk, since it was last read."""
        return stamp(self.path) != self._read_stamp

    @property
    def problem(self) -> str:
        """The error, for showing beside the path."""
        if isinstance(self.error, BadText):
            message = self.error.message
            return f"Line {message.line}: {message.text}\n{message.excerpt.strip()}".strip()
        return str(self.error or "").replace(str(self.path), self.path.name)

    @property
    def summary(self) -> str:
        """One line: what is wrong with it, or else its opening comment."""
        first = self.text.lstrip().partition("\n")[0]
        return self.problem.partition("\n")[0] or (first.lstrip("# ") if first.startswith("#") else "")
