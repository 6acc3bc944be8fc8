"""How a match went, for each wizard and each side."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from waizards.arena.frames import Count
from waizards.engine.inputs import NO_SPELL
from waizards.engine.records import Table
from waizards.engine.terms import Cause
from waizards.engine.units import POINT


class WizardReport(Struct, frozen=True):
    team: int
    fighter: int  # Its place in `lineup.fighters`.
    dealt: Count
    taken: Count  # Neither counts the bleed.
    kills: Count
    died: Count | None  # The tick.
    cause: Cause
    spell: str  # That killed it, or "".


class TeamReport(Struct, frozen=True):
    alive: int
    dealt: int
    taken: int
    kills: int
    deaths: tuple[tuple[Cause, str, int], ...]  # Cause, spell and count, the commonest first.


class Report(Struct, frozen=True):
    winner: int  # A team, or NOBODY.
    ticks: Count
    wizards: tuple[WizardReport, ...]

    @property
    def teams(self) -> list[TeamReport]:
        members: dict[int, list[WizardReport]] = {}
        for wizard in self.wizards:
            members.setdefault(wizard.team, []).append(wizard)
        return [_sum_up(members[team]) for team in sorted(members)]


def read_report(state: Table, winner: int, spells: Sequence[str]) -> Report:
    def read(wizard: Table) -> WizardReport:
        fate = wizard["fate"]
        return WizardReport(
            team=int(wizard["team"]),
            fighter=int(wizard["entrant"]),
            dealt=round(fate["dealt"] / POINT),
            taken=round(fate["taken"] / POINT),
            kills=int(fate["kills"]),
            died=int(fate["died"]) or None,
            cause=Cause(int(fate["cause"])),
            spell="" if fate["spell"] == NO_SPELL else spells[int(fate["spell"])],
        )

    return Report(winner, int(state["tick"]), tuple(map(read, state["wizards"][: state["wizard_count"]])))


def _sum_up(wizards: list[WizardReport]) -> TeamReport:
    deaths = Counter((wizard.cause, wizard.spell) for wizard in wizards if wizard.died)
    return TeamReport(
        alive=len(wizards) - deaths.total(),
        dealt=sum(wizard.dealt for wizard in wizards),
        taken=sum(wizard.taken for wizard in wizards),
        kills=sum(wizard.kills for wizard in wizards),
        deaths=tuple((cause, spell, count) for (cause, spell), count in deaths.most_common()),
    )
