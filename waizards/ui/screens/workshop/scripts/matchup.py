"""Lets the player choose the opponents, the level and the team size that a script is tried with."""

from collections.abc import Sequence
from pathlib import Path

from waizards.errors import BadInput
from waizards.evolution.run_plan import training_levels
from waizards.levels.file_format import load_level
from waizards.levels.level import Level
from waizards.script.syntax.tree import Script
from waizards.sim.lineup import Fighter, largest_team, load_fighters
from waizards.sim.script_slot import Slots, slot_against
from waizards.storage.library import LEVELS, SCRIPTS, bundled_styles, style_paths
from waizards.storage.workshop_state import WorkshopState
from waizards.ui.battle.wording import level_title, script_title
from waizards.ui.pickers.levels import LevelPicker
from waizards.ui.pickers.scripts import ScriptsPicker
from waizards.ui.widgets import Box, Ui, button, picker

MOST_LISTED = 9
FIT_MEMBERS = "One each"
ROOMY_LEVELS = "level_courtyard", "level_citadel"


class Matchup:
    """A matchup rereads its files in `set_up`. If that fails, `slots` is empty and `problem` says why.

    Teams have `chosen_size` wizards. While `fits_members` is set, a team file decides instead: the edited
    script if it is one, or else the largest among the opponents. If its members do not fit the chosen level,
    a roomier one is played for as long as that lasts.
    """

    def __init__(self, stored: WorkshopState) -> None:
        self.opponents, self.level_name = stored.opponents, stored.level
        self.chosen_size, self.fits_members = stored.team_size, stored.fits_members
        self.team_size = self.chosen_size  # As played: no more than the level has room for.
        self._own_members = 0
        self._level_replaced = False
        self.level: Level | None = None
        self.slots: Slots = ()
        self.paths: list[Path] = []
        self._fighters: list[Fighter] = []
        self.problem = self.script_name = ""

    @property
    def members(self) -> int:
        """Return how many members the deciding team file has, or 0 if none fights."""
        return self._own_members or max((len(each.script.members) for each in self._fighters), default=0)

    @property
    def _played_level_name(self) -> str:
        return self.level.name if self.level and self._level_replaced else self.level_name

    def follow(self, script: Script) -> None:
        """Take up the edited script's number of members."""
        if len(script.members) != self._own_members:
            self._own_members = len(script.members)
            self.set_up(self.script_name)

    def set_up(self, script_name: str) -> None:
        before = self.slots
        self.script_name, self.slots, self.problem = script_name, (), ""
        self._level_replaced = False
        try:
            self.level = chosen = load_level(LEVELS.find(self.level_name))
            self.paths = list(map(self._opponent_path, self.opponents)) or style_paths()
            self._fighters = load_fighters(self.paths)
            self.level = level = self._with_room_for_members(chosen)
            self._level_replaced = level is not chosen
            wanted = self.members if self.fits_members and self.members else self.chosen_size
            self.team_size = max(1, min(wanted, largest_team(level, 2)))
            slots = tuple(slot_against(each, level, script_name, self.team_size) for each in self._fighters)
            self.slots = before if slots == before else slots  # The same object compares at no cost.
        except BadInput as error:
            self.problem = str(error)

    def choose(self, opponents: Sequence[str] | None = None, level: str = "", team_size: int = 0) -> None:
        self.opponents = self.opponents if opponents is None else tuple(opponents)
        self.level_name = level or self.level_name
        if team_size:
            self.chosen_size, self.fits_members = team_size, not self.members
            self.level_name = level or self._played_level_name
        self.set_up(self.script_name)
        if level and self._level_replaced:  # The player wants this level, though members must sit out.
            self.choose(level=level, team_size=max(1, largest_team(load_level(LEVELS.find(level)), 2)))

    def slots_elsewhere(self) -> Slots:
        """Return the same opponents on the levels that evolution trains on, in teams that fit there."""
        return tuple(
            slot_against(opponent, level, self.script_name, min(self.team_size, largest_team(level, 2)))
            for level in training_levels()
            if level != self.level
            for opponent in self._fighters
        )

    def keep_only_opponent(self, index: int) -> None:
        self.choose([(self.opponents or list(bundled_styles()))[index]])

    def draw(self, ui: Ui, box: Box) -> None:
        room = min(MOST_LISTED, largest_team(self.level, 2)) if self.level else 0
        sizes = [f"{size} v {size}" for size in range(1, room + 1)]
        picker(
            ui,
            box.cut_right(84, 8),
            f"{self.team_size} v {self.team_size}",
            lambda: [FIT_MEMBERS, *sizes] if self.members else sizes,
            lambda label: self.choose(team_size=sizes.index(label) + 1) if label in sizes else self._fit(),
            tip="Wizards in a team" if room > 1 else "This level has no room for teams",
            enabled=room > 1,
        )
        against, where = box.columns(2)
        tip = "Choose the opponents"
        if button(ui, against, self._against(), glyph="swords", tip=tip, key="U", about=tip):
            chosen = self.opponents or bundled_styles()
            ui.open(ScriptsPicker("Fight against", chosen, self._choose_opponents))
        tip = "Choose a level"
        if self._level_replaced:
            tip += f". The team does not fit on {level_title(Path(self.level_name).stem)}."
        if button(
            ui,
            where,
            level_title(Path(self._played_level_name).stem),
            glyph="map",
            tip=tip,
            key="V",
            about=tip,
        ):
            ui.open(LevelPicker(self.level, lambda name, _: self.choose(level=name)))

    def _with_room_for_members(self, level: Level) -> Level:
        """Return that level or, if the members do not fit there, a roomier one in its place."""
        for name in ROOMY_LEVELS:
            if self.fits_members and largest_team(level, 2) < self.members:
                level = max(level, load_level(LEVELS.find(name)), key=lambda each: largest_team(each, 2))
        return level

    def _fit(self) -> None:
        self.fits_members = True
        self.set_up(self.script_name)

    def _opponent_path(self, name: str) -> Path:
        """Find an opponent. A bundled style stays the opponent while the player edits a copy of it."""
        original = [path for path in style_paths() if path.stem == name == self.script_name]
        return original[0] if original else SCRIPTS.find(name)

    def _choose_opponents(self, names: Sequence[str]) -> None:
        """Choose opponents. The whole set of bundled styles is stored as an empty list."""
        self.choose(() if set(names) == set(bundled_styles()) else names)

    def _against(self) -> str:
        if len(self.opponents) == 1:
            return f"Against {script_title(Path(self.opponents[0]).stem)}"
        return f"Against {len(self.opponents)} scripts" if self.opponents else "Against every style"
