"""Sums up how a match went, for each wizard and each team."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from waizards.engine.constants import POINT
from waizards.engine.enums import Cause
from waizards.engine.inputs import NO_SPELL
from waizards.engine.records import RecordArray
from waizards.sim.frames import Count
from waizards.sim.state_reader import whole_health


class WizardReport(Struct, frozen=True):
    team: int
    fighter: int  # Its place in `lineup.fighters`.
    dealt: Count
    taken: Count  # This and `dealt` count blows in full, even if the victim had less health left.
    kills: Count
    died: Count | None  # The tick of its death.
    cause: Cause
    spell: str  # The spell that killed it, or "".
    health: Count = 0  # When full.
    left: Count = 0
    regained: Count = 0  # By healing, or by returning to the field.
    healed: Count = 0  # Given to allies.
    deaths: Count = 0
    objectives: Count = 0  # Shrines or flags taken, and orbs delivered.

    @property
    def lost(self) -> int:
        """Return the health that it lost by any cause, including the bleed and falls."""
        return self.health + self.regained - self.left


class TeamReport(Struct, frozen=True):
    alive: int
    dealt: int
    taken: int
    health: int
    lost: int
    left: int
    kills: int
    deaths: tuple[tuple[Cause, str, int], ...]  # Cause, spell and count, the commonest first.


class MatchReport(Struct, frozen=True):
    winner: int  # A team, or NOBODY.
    ticks: Count
    wizards: tuple[WizardReport, ...]
    scores: tuple[Count, Count] = (0, 0)

    @property
    def teams(self) -> list[TeamReport]:
        members: dict[int, list[WizardReport]] = {}
        for wizard in self.wizards:
            members.setdefault(wizard.team, []).append(wizard)
        return [_sum_up(members[team]) for team in sorted(members)]


def read_report(state: RecordArray, winner: int, spells: Sequence[str]) -> MatchReport:
    def read(wizard: RecordArray) -> WizardReport:
        result = wizard["result"]
        return WizardReport(
            team=int(wizard["team"]),
            fighter=int(wizard["fighter"]),
            dealt=round(result["dealt"] / POINT),
            taken=round(result["taken"] / POINT),
            kills=int(result["kills"]),
            died=int(result["died"]) or None,
            cause=Cause(int(result["cause"])),
            spell="" if result["spell"] == NO_SPELL else spells[int(result["spell"])],
            health=int(wizard["stats"]["health"] // POINT),
            left=int(whole_health(wizard["health"])),
            regained=round(result["regained"] / POINT),
            healed=round(result["healed"] / POINT),
            deaths=int(result["deaths"]),
            objectives=int(result["objectives"]),
        )

    return MatchReport(
        winner,
        int(state["tick"]),
        tuple(map(read, state["wizards"][: state["wizard_count"]])),
        tuple(state["scores"].tolist()),
    )


def _sum_up(wizards: list[WizardReport]) -> TeamReport:
    deaths = Counter((wizard.cause, wizard.spell) for wizard in wizards if wizard.died)
    return TeamReport(
        alive=len(wizards) - deaths.total(),
        dealt=sum(wizard.dealt for wizard in wizards),
        taken=sum(wizard.taken for wizard in wizards),
        health=sum(wizard.health for wizard in wizards),
        lost=sum(wizard.lost for wizard in wizards),
        left=sum(wizard.left for wizard in wizards),
        kills=sum(wizard.kills for wizard in wizards),
        deaths=tuple((cause, spell, count) for (cause, spell), count in deaths.most_common()),
    )
