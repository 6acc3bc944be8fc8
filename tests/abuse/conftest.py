from tests.ui.conftest import open_app

__all__ = ["open_app"]
