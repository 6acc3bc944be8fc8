from tests.abuse.monkey import ACTS_A_VISIT, Monkey
from waizards.ui.tab import TABS


def test_a_monkey_goes_through_every_tab_without_a_crash(open_app, monkeypatch, caplog):
    monkey = Monkey(open_app(), monkeypatch, seed=1)
    monkey.play(ACTS_A_VISIT * len(TABS) * 2)
    assert monkey.seen.keys() >= TABS.keys()
    monkey.restore_files()
    monkey.driver.wait(lambda: not monkey.driver.app.saving)
    assert not monkey.driver.app.save()
    assert "Traceback" not in caplog.text
