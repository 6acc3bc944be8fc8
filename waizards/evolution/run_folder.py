"""Keeps a run's files in a folder. Only `run.json` is read back; the others are for the player."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from waizards.errors import BadInput
from waizards.evolution.run import EvolutionRun, HistoryPoint
from waizards.evolution.saves import load_run, save_run, saved_seed_and_generation
from waizards.script.syntax.headers import HEADERS, loadout_names
from waizards.storage import places
from waizards.storage.files import read_text, reporting_errors, write_text

COLUMNS = ("generation", "seconds", "crowned", "strength", "blocks", *map(str.lower, HEADERS))


@dataclass(frozen=True)
class RunFolder:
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
        """Return the path of the champion as that generation left it."""
        return self.path / "generations" / f"{generation:05}.txt"

    def of_style(self, basic: str) -> Path:
        return self.path / "styles" / f"{basic.lower()}.txt"

    def create(self, run: EvolutionRun) -> None:
        """Save a new run. Refuse a folder in which anything would be overwritten."""
        with reporting_errors(self.path):
            if self.state.exists():
                raise BadInput(f"{self.path}: already holds a run; resume it, or choose another folder")
            for taken in (self.champion, self.table, self.of_generation(1).parent, self.of_style("").parent):
                if taken.exists():
                    raise BadInput(f"{taken}: would be overwritten; choose another folder")
        save_run(self.state, run)

    def open(self) -> EvolutionRun:
        with reporting_errors(self.path):
            if not self.state.exists():
                raise BadInput(f"{self.path}: holds no run")
        return load_run(self.state)

    def save(self, before: EvolutionRun, run: EvolutionRun) -> dict[Path, Path]:
        """Write the generation's scripts and state. Return where each script that the player edited went.

        The state goes last, so that after a kill this generation is bred and written again.
        """
        if saved_seed_and_generation(self.state) != (before.plan.seed, before.generation):
            raise BadInput(f"{self.path}: another copy of the game is breeding in this folder")
        old, moved = self._scripts(before), {}
        # Release 0.1.0 put the present champion in champion.txt, even where it was not the strongest.
        last_champion = old.get(self.of_generation(before.generation))
        for path, text in self._scripts(run).items():
            if os.path.lexists(path):
                found = _text_if_readable(path)
                if found == text:
                    continue
                # Release 0.1.0 printed `not` as `!`.
                if found is None or found.replace(" ! ", " not ") not in (old.get(path), last_champion):
                    moved[path] = self._move_to_edited(path)
            write_text(path, text)
        save_run(self.state, run)
        return moved

    def extend_table(self, run: EvolutionRun) -> None:
        """Append the generations that are newer than any in the table. What it holds is never changed."""
        with reporting_errors(self.table), self.table.open("a+b") as table:
            table.seek(0)
            held = table.read()
            numbers = map(int, re.findall(rb'^"?(\d{1,9})"?[,;\t]', held, re.MULTILINE))
            newest = max((number for number in numbers if number <= run.generation), default=0)
            rows = [_row(run, point) for point in run.history if point.generation > newest]
            if not held.endswith(b"\n"):
                rows.insert(0, "" if held else ",".join(COLUMNS))
            table.write("".join(f"{row}\n" for row in rows).encode())

    def _scripts(self, run: EvolutionRun) -> dict[Path, str]:
        """Return the texts that the run's last generation leaves in the folder."""
        if not run.generation:
            return {}
        return {
            self.of_generation(run.generation): run.champion_text(run.population.champions[-1]),
            self.champion: run.champion_text(run.population.best),
            **{self.of_style(basic): text for basic, text in run.style_texts().items()},
        }

    def _move_to_edited(self, path: Path) -> Path:
        spares = (self.path / "edited" / f"{path.stem}-{number}.txt" for number in count(1))
        with reporting_errors(path):
            spare = next(spare for spare in spares if not os.path.lexists(spare))
            spare.parent.mkdir(exist_ok=True)
            return path.rename(spare)


def _text_if_readable(path: Path) -> str | None:
    with suppress(BadInput):
        return read_text(path)
    return None


def _row(run: EvolutionRun, point: HistoryPoint) -> str:
    """Return a line of the table. A late one lacks the loadout if its champion is no longer kept."""
    loadouts = {
        each.crowned: loadout_names(each.script.wizards[0].loadout) for each in run.population.champions
    }
    loadout = loadouts.get(point.crowned, [""] * len(HEADERS))
    cells = point.generation, point.seconds, point.crowned, point.strength, point.blocks, *loadout
    return ",".join(map(str, cells))


def home_folders() -> list[RunFolder]:
    """List the runs in the player's home, the most recently bred first."""
    with reporting_errors(_runs_folder()):
        states = sorted(_runs_folder().glob("*/run.json"), key=lambda state: -state.stat().st_mtime)
    return [RunFolder(state.parent) for state in states]


def new_folder(stem: str = "run") -> RunFolder:
    """Make a folder with a free name in the player's home. Making it at once reserves the name."""
    stem = "".join(letter if letter.isalnum() else "-" for letter in stem.lower())
    paths = (_runs_folder() / f"{stem}-{number}" for number in count(1))
    with reporting_errors(_runs_folder()):
        _runs_folder().mkdir(parents=True, exist_ok=True)
        while True:
            with suppress(FileExistsError):
                (path := next(paths)).mkdir()
                return RunFolder(path)


def _runs_folder() -> Path:
    return places.home() / "runs"
