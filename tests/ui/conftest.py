import pytest


@pytest.fixture
def open_app(monkeypatch):
    """Provide a function that opens the window on SDL's dummy driver and returns a `Driver`."""
    from tests.ui.driver import Driver

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    drivers = []

    def open_app(start="Arena"):
        drivers.append(Driver(monkeypatch, start))
        return drivers[-1]

    yield open_app
    for driver in drivers:
        driver.app.close()
