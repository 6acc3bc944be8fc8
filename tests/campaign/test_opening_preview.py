from itertools import pairwise

from msgspec.structs import replace

from waizards.campaign.opening_preview import preview_opening
from waizards.campaign.rules import board
from waizards.campaign.rules.battles import level_of, spawn
from waizards.campaign.rules.state import Mind
from waizards.campaign.rules.units import OwnedUnit
from waizards.campaign.session import new_campaign

MIDDLE = 7


def test_a_preview_has_the_reach_of_a_units_spell_and_the_steps_of_its_mind():
    campaign = new_campaign(5)
    assert preview_opening(campaign) == {}
    slots = board.with_slot(board.EMPTY, MIDDLE, OwnedUnit("Knight"))
    campaign = campaign.with_player(replace(campaign.player, slots=slots))
    x, y = place = spawn(level_of(campaign), 0, MIDDLE)

    def opening_with(script):
        openings = preview_opening(replace(campaign, minds={"Knight": Mind("knight.txt", script)}))
        assert len(openings) == 1 + len(campaign.opponent.board)
        return openings[place]

    idle, walking = opening_with("if True Do Nothing"), opening_with("if True Move Up")
    assert idle.reach == walking.reach == {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
    assert idle.path == (place,) and len(walking.path) > 2
    assert all(after == (x, before[1] - 1) for before, after in pairwise(walking.path))
