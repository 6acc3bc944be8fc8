"""Follows a script file that the player edits in another program while it runs here."""

from pathlib import Path

from waizards.errors import BadInput, BadText, Message
from waizards.script.syntax.parser import parse_file
from waizards.script.syntax.tree import Script
from waizards.script.tooling.outline import heading_comment
from waizards.script.tooling.warnings import warnings_for
from waizards.spellbook.book import Spellbook, load_spellbook
from waizards.storage.files import FileWatcher

LONGEST_TITLE = 3  # In words.


class WatchedScript:
    """A watched script keeps its last valid `text`, and in `error` why a newer one was refused."""

    def __init__(self, path: Path) -> None:
        self.path, self._watcher = path, FileWatcher(path)
        self.text = ""
        self.error: BadInput | None = None
        self._script = Script()  # As last read, perhaps by another spellbook than the present one.
        self._warnings: list[Message] | None = None  # A list of scripts has no need of them.
        self.reload()

    def script(self, book: Spellbook | None = None) -> Script:
        return parse_file(self.text, str(self.path), book or load_spellbook())

    def reload(self, book: Spellbook | None = None) -> None:
        try:
            text = self._watcher.read()
            if self.text.strip() and not text.strip():
                raise BadInput(f"{self.path}: the file is empty; your editor may still be saving it")
            script = parse_file(text, str(self.path), book or load_spellbook())
            self.text, self.error, self._script, self._warnings = text, None, script, None
        except BadInput as error:
            self.error = error

    @property
    def members(self) -> list[str]:
        """Return the names of a team file's members."""
        return [member.name for member in self._script.members]

    @property
    def warnings(self) -> list[Message]:
        if self._warnings is None:
            self._warnings = warnings_for(self._script, str(self.path)) if self._script.source else []
        return self._warnings

    @property
    def changed(self) -> bool:
        """Return whether the file has changed since it was last read."""
        return self._watcher.changed

    @property
    def problem(self) -> str:
        """Return the error without the file's folder, for showing beside the path."""
        if isinstance(self.error, BadText):
            message = self.error.message
            return f"Line {message.line}: {message.text}\n{message.excerpt.strip()}".strip()
        return str(self.error or "").replace(str(self.path), self.path.name)

    @property
    def summary(self) -> str:
        """Return one line: what is wrong with the script, a team's members, or else its opening comment."""
        if self.members and not self.error:
            return f"Team of {len(self.members)}: {', '.join(self.members)}"
        return self.problem.partition("\n")[0] or _opening_comment(self.text)


def _opening_comment(text: str) -> str:
    """Return a script's first line of comment or, if that is only a title, the first sentence under it."""
    first, *rest = heading_comment(text) or [""]
    if rest and len(first.split()) <= LONGEST_TITLE and not first.endswith("."):
        return "".join(" ".join(rest).partition(". ")[:2]).strip()
    return first
