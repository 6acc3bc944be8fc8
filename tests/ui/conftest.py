import math

import pytest


@pytest.fixture
def open_app(monkeypatch):
    """Provide a function that opens the window on SDL's dummy driver and returns a `Driver`.

    The coach looks into matches only if it is asked for, which spares the other tests its workers.
    """
    from tests.ui.driver import Driver

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr("waizards.ui.art.gradual_painting.SECONDS_PER_FRAME", math.inf)
    # Tests read the text that each frame draws, so no layer may come from a picture.
    monkeypatch.setattr("waizards.ui.widgets.cached_layer.CachedLayer._is_same", lambda *_: False)
    drivers = []

    def open_app(start="Arena", coached=False):
        monkeypatch.setattr("waizards.ui.coach.match_coach.SETTLING_SECONDS", 0 if coached else math.inf)
        drivers.append(Driver(monkeypatch, start))
        return drivers[-1]

    yield open_app
    for driver in drivers:
        driver.app.close()
