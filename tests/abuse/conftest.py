from tests.ui.conftest import open_app, worker_class

__all__ = ["open_app", "worker_class"]
