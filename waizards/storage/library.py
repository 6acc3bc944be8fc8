"""Finds the player's and the bundled files by name. Folders are read afresh on every call."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, product
from pathlib import Path

from waizards.errors import BadInput, nearest, quoted
from waizards.storage import places
from waizards.storage.files import read_text, reporting_errors, typed_path, write_text

FIRST_SCRIPT = "waizard1"
FIRST_LEVEL = "level_box"
# The opponents that scripts are measured against. The first script is not one, since the player edits it.
STYLE_NAMES = (
    "assassin", "brawler", "golem", "kiter", "knight", "lich", "mason",
    "shover", "sniper", "stormer", "surfer", "trapper", "viper",
)  # fmt: skip

_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)  # Windows reserves these names.


@dataclass(frozen=True)
class FileLibrary:
    """A library is all files of one kind, in the home and in the bundled resources."""

    noun: str
    folder: str
    suffixes: tuple[str, ...]
    prefix: str = ""

    @property
    def own_folder(self) -> Path:
        """Return the folder for the player's files. It may not exist yet."""
        return places.home() / self.folder

    @property
    def bundled_folder(self) -> Path:
        return places.RESOURCES / self.folder

    def folders(self) -> list[Path]:
        """Return the folders in the order in which names are looked up."""
        return [self.own_folder, self.bundled_folder]

    def files_in(self, folder: Path) -> list[Path]:
        """Return the files directly in a folder."""
        with reporting_errors(folder):
            return sorted(
                filter(self._is_library_file, folder.iterdir()), key=lambda path: path.name.casefold()
            )

    def bundled(self) -> list[Path]:
        return self.files_in(self.bundled_folder)

    def listing(self) -> dict[str, Path]:
        """Return every file by a name that `find` takes, such as "champions/ember". Subfolders come last.

        Where the player's file and a bundled one share a name, the one that the player edits gets it.
        The other is listed as "bundled/NAME" or "home/NAME".
        """
        found: dict[str, tuple[str, Path]] = {}
        files = []
        for label, folder in zip(("home", "bundled"), self.folders(), strict=True):
            with reporting_errors(folder):
                files += [
                    (label, folder, path) for path in sorted(filter(self._is_library_file, folder.rglob("*")))
                ]
        for label, folder, path in sorted(files, key=lambda file: not is_edited_in_place(file[2])):
            relative = path.relative_to(folder)
            name = relative.with_suffix("").as_posix()
            _, namesake = found.get(name.casefold(), ("", None))
            if namesake and namesake.parent != path.parent:
                name = f"{label}/{name}"
            elif namesake or name.lower().endswith(self.suffixes):
                name = relative.as_posix()  # Only the suffix tells it from another file.
            found.setdefault(name.casefold(), (name, path))
        return dict(found[key] for key in sorted(found, key=lambda key: (key.count("/"), key)))

    def find(self, wanted: str | Path) -> Path:
        """Return the file at that path, or else the one of that name, whatever its case, suffix or prefix."""
        path = typed_path(wanted)
        with reporting_errors(path):
            # On Windows "con" exists in every folder, and reading it waits for the keyboard.
            if path.is_file() or (path.exists() and not path.is_dir() and not _DEVICE.fullmatch(path.stem)):
                return path.absolute()
        listing = self.listing()
        name = (path.with_suffix("") if path.suffix.lower() in self.suffixes else path).as_posix()
        if path.as_posix() in listing:
            return listing[path.as_posix()]
        for key in (
            str.casefold,
            self._without_prefix,
            lambda name: self._without_prefix(name.rpartition("/")[2]),
        ):
            for listed, file in listing.items():
                if key(listed) in (name.casefold(), self._without_prefix(name)):
                    return file
        raise BadInput(self._not_found_message(path, name, list(listing)))

    def unused(self, name: str) -> Path:
        """Return the path in the home for a new file, refusing a name that is taken or invalid."""
        suffix = self.suffixes[0]
        name = name.strip().removesuffix(suffix)
        if _DEVICE.fullmatch(name):
            raise BadInput(f"Windows keeps the name {quoted(name)} for a device. Choose another.")
        if not re.fullmatch(r"\w[\w -]{0,47}", name):
            raise BadInput("A name has up to 48 letters, digits, spaces, _ and -.")
        if name.casefold() in map(str.casefold, self.listing()):
            raise BadInput(f"There is already a {self.noun} named {quoted(name)}.")
        return self.own_folder / f"{name}{suffix}"

    def adopt(self, name: str, text: str) -> Path:
        """Save the text in the home, as NAME or NAME-2 and so on, unless one of those holds it already."""
        stem, listing = re.sub(r"\W+", "-", name.lower()).lstrip("-")[:40] or self.noun, self.listing()
        taken = {listed.casefold(): path for listed, path in listing.items()}
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        while (free := next(names)) in taken:
            with suppress(BadInput):
                if read_text(taken[free]) == text:
                    return taken[free]
        write_text(path := self.unused(free), text)
        return path

    def _is_library_file(self, path: Path) -> bool:
        named = path.suffix.lower() in self.suffixes and not path.name.startswith(".")
        return named and os.path.isfile(path)  # noqa: PTH113 (pathlib's raises on a link to a locked folder)

    def _without_prefix(self, name: str) -> str:
        return name.casefold().removeprefix(self.prefix)

    def _not_found_message(self, path: Path, name: str, names: list[str]) -> str:
        if path.is_dir():
            return f"{path}: a folder, not a {self.noun}"
        for folder, ending in product([Path(), *self.folders()], (".txt.txt", ".txt.rtf", ".rtf")):
            if os.path.lexists(misnamed := folder / f"{name}{ending}"):
                wanted = quoted(f"{Path(name).name}.txt")
                return (
                    f"{misnamed}: your editor added {misnamed.suffix}; save it as plain text named {wanted}"
                )
        if len(path.parts) > 1:
            return f"{path}: no such {self.noun}"
        known = {self._without_prefix(listed): listed for listed in names}
        if near := nearest(self._without_prefix(name), known):
            return f"no {self.noun} named {quoted(name)}; did you mean {quoted(known[near])}?"
        return f"no {self.noun} named {quoted(name)} here or in {' or '.join(map(str, self.folders()))}"


SCRIPTS = FileLibrary("script", "ai", (".txt",))
LEVELS = FileLibrary("level", "levels", (".txt", ".csv", ".tsv"), prefix="level_")


def style_paths() -> list[Path]:
    """Return the files of the bundled opponents. No file of the player's joins or replaces them."""
    return [SCRIPTS.bundled_folder / f"{name}.txt" for name in STYLE_NAMES]


def bundled_styles() -> dict[str, Path]:
    """Return the bundled opponents under the names that `SCRIPTS.find` takes for them."""
    names = {path: name for name, path in SCRIPTS.listing().items()}
    return {names.get(path, path.stem): path for path in style_paths()}


def is_edited_in_place(path: Path) -> bool:
    """Tell whether this is the one bundled file that the game may write: a checkout's first script."""
    return path.stem == FIRST_SCRIPT and not places.INSTALLED and path.parent == SCRIPTS.bundled_folder


def copy_first_script_home() -> None:
    """Give an installed game's player a script to edit, since the package is never written to."""
    # With a home that cannot be written, the game still plays from the bundled script.
    with suppress(BadInput):
        if places.INSTALLED and SCRIPTS.find(FIRST_SCRIPT).parent == SCRIPTS.bundled_folder:
            name = f"{FIRST_SCRIPT}.txt"
            write_text(SCRIPTS.own_folder / name, read_text(SCRIPTS.bundled_folder / name))
