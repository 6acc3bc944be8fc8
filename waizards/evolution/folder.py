"""The folder of a run. Only `run.json` is read back; the other files are for the player."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from waizards.errors import BadInput
from waizards.evolution.run import Run
from waizards.evolution.saves import load_run, save_run, saved_mark
from waizards.script.headers import HEADERS, loadout_names
from waizards.storage import places
from waizards.storage.files import MB, read_bytes, reported, write_bytes, write_text

COLUMNS = ("generation", "seconds", "crowned", "strength", "blocks", *map(str.lower, HEADERS))


@dataclass(frozen=True)
class Folder:
    path: Path

    @property
    def state(self) -> Path:
        return self.path / "run.json"

    @property
    def champion(self) -> Path:
        return self.path / "champion.txt"

    @property
    def table(self) -> Path:
        return self.path / "history.csv"

    def of_generation(self, generation: int) -> Path:
        """The champion as that generation left it."""
        return self.path / "generations" / f"{generation:05}.txt"

    def of_style(self, basic: str) -> Path:
        return self.path / "styles" / f"{basic.lower()}.txt"

    def create(self, run: Run) -> None:
        """Refuses a folder in which anything would be overwritten."""
        with reported(self.path):
            if self.state.exists():
                raise BadInput(f"{self.path}: already holds a run; resume it, or choose another folder")
            for taken in (self.champion, self.table, self.of_generation(1).parent, self.of_style("").parent):
                if taken.exists():
                    raise BadInput(f"{taken}: would be overwritten; choose another folder")
        save_run(self.state, run)

    def open(self) -> Run:
        with reported(self.path):
            if not self.state.exists():
                raise BadInput(f"{self.path}: holds no run")
        return load_run(self.state)

    def save(self, before: Run, run: Run) -> None:
        """The state goes last, so that after a kill this generation is bred and written again."""
        if saved_mark(self.state) != (before.plan.seed, before.generation):
            raise BadInput(f"{self.path}: another copy of the game is breeding in this folder")
        champion, styles = run.champion_text(run.population.hall[-1]), before.population.styles
        write_text(self.of_generation(run.generation), champion)
        write_text(self.champion, champion)
        for basic, text in run.style_texts().items():
            if run.population.styles[basic] != styles.get(basic) or not self.of_style(basic).exists():
                write_text(self.of_style(basic), text)
        self._add_row(run)
        save_run(self.state, run)

    def drop_unsaved_row(self, run: Run) -> None:
        """A kill can leave a row, or part of one, for a generation that will be bred again."""
        with reported(self.table):
            if self.table.exists():
                rows = read_bytes(self.table, 1024 * MB).splitlines(keepends=True)
                unsaved = f"{run.generation + 1},".encode()
                if rows and unsaved.startswith(rows[-1][: len(unsaved)]):
                    write_bytes(self.table, b"".join(rows[:-1]))

    def _add_row(self, run: Run) -> None:
        point, loadout = run.history[-1], run.population.hall[-1].script.loadout
        row = (
            point.generation,
            point.seconds,
            point.crowned,
            point.strength,
            point.blocks,
            *loadout_names(loadout),
        )
        with reported(self.table), self.table.open("a", encoding="utf-8") as table:
            rows = [row] if table.tell() else [COLUMNS, row]
            table.write("".join(",".join(map(str, cells)) + "\n" for cells in rows))


def home_folders() -> list[Folder]:
    """The runs in the player's home, the one bred last first."""
    with reported(_shelf()):
        states = sorted(_shelf().glob("*/run.json"), key=lambda state: -state.stat().st_mtime)
    return [Folder(state.parent) for state in states]


def new_folder(stem: str = "run") -> Folder:
    """In the player's home, under a name that is not taken. Making it at once keeps others from that name."""
    stem = "".join(letter if letter.isalnum() else "-" for letter in stem.lower())
    paths = (_shelf() / f"{stem}-{number}" for number in count(1))
    with reported(_shelf()):
        _shelf().mkdir(parents=True, exist_ok=True)
        while True:
            with suppress(FileExistsError):
                (path := next(paths)).mkdir()
                return Folder(path)


def _shelf() -> Path:
    return places.home() / "runs"
