from tests.campaign.tables import begin, pieces
from waizards.campaign.ai.advisor import Option
from waizards.campaign.rules.moves import Buy
from waizards.campaign.rules.rounds import fight
from waizards.campaign.session import next_step, start_next_round, take_advice


def buying(owned, unit):
    campaign = begin(owned=owned, shop=f"{unit} Monk Monk")
    return [step.player.board for step in take_advice(campaign, Option("", (0,), (Buy(0),), 0, "", ()))]


def test_advice_rearranges_the_board_only_when_that_fields_stronger_units():
    bought, rearranged = buying("Archer Monk Alchemist", "Berserker")
    [berserker] = pieces("Berserker")
    assert berserker not in bought and berserker in rearranged
    assert len(buying("Golem** Witch** Knight**", "Archer")) == 1


def test_the_fight_waits_for_the_player_but_the_next_round_does_not():
    shop = begin(life=1)
    assert (next_step(shop, False), next_step(shop, True)) == (None, fight)
    assert next_step(fight(shop), False) is start_next_round
    assert next_step(start_next_round(fight(shop)), True) is None
