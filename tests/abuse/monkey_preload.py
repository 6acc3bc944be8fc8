"""Prepares the monkey's workers. With tiny generations, it meets runs that have a history."""

import pytest

import waizards.ui.worker_preload  # noqa: F401
from tests.abuse.tiny_generations import shrink_generations

shrink_generations(pytest.MonkeyPatch())
