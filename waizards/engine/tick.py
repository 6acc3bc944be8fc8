"""One sixtieth of a second."""

from waizards.engine.alarms import set_alarms
from waizards.engine.cache import DEBUG
from waizards.engine.compiler import phase
from waizards.engine.contacts import settle_contacts
from waizards.engine.damage import deal_damage
from waizards.engine.deaths import settle_fates
from waizards.engine.decisions import make_decisions
from waizards.engine.inputs import Instruction
from waizards.engine.invariants import check_invariants
from waizards.engine.missiles import move_missiles
from waizards.engine.movement import move_wizards
from waizards.engine.patches import tend_patches
from waizards.engine.records import Row
from waizards.engine.state import State
from waizards.engine.units import TENTH


@phase
def tick(state: State, code: Row[Instruction]) -> None:
    state.tick += 1
    state.wizard_ticks += state.living
    move_wizards(state)
    settle_contacts(state)
    move_missiles(state)
    if state.patch_count and state.tick % TENTH == 0:
        tend_patches(state)
    deal_damage(state)
    settle_fates(state)
    # A lone team has nobody to outlast, so it plays on until it is gone too.
    state.over = state.teams_left < min(state.team_count, 2)
    if not state.over:
        make_decisions(state, code)
    set_alarms(state)
    if DEBUG:
        check_invariants(state)
