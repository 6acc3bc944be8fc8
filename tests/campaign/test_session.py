import pytest

from tests.campaign.tables import begin, placed
from waizards.campaign.rules.moves import Arrange, Buy, Place, Skip, act
from waizards.campaign.rules.rounds import fight
from waizards.campaign.session import can_undo_arrange, next_step, start_next_round, undo_arrange
from waizards.errors import BadInput


def test_the_fight_waits_for_the_player_but_the_next_round_does_not():
    shop = begin(life=1)
    assert (next_step(shop, False), next_step(shop, True)) == (None, fight)
    assert next_step(fight(shop), False) is start_next_round
    assert next_step(start_next_round(fight(shop)), True) is None


def test_arrange_can_be_undone_until_the_units_next_change():
    by_hand = act(
        begin(owned="Knight Mage", shop="Monk Monk Monk"),
        Arrange(placed(s0="Knight", s2="Mage")),
        Place(0, 3),
    )
    arranged = act(by_hand, Arrange(), Arrange())
    assert arranged.player.slots != by_hand.player.slots and undo_arrange(arranged) == by_hand
    assert undo_arrange(act(arranged, Skip())) == act(by_hand, Skip())
    for later in by_hand, act(arranged, Buy(0)), fight(arranged):
        assert not can_undo_arrange(later)
        with pytest.raises(BadInput):
            undo_arrange(later)
