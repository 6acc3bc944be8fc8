"""Nothing else imports most benchmarks and tools, so a rename could break them unnoticed."""

from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
MODULES = [
    f"{folder}.{path.stem}"
    for folder in ("benchmarks", "tools")
    for path in sorted(ROOT.glob(f"{folder}/*.py"))
]


@pytest.mark.parametrize("module", MODULES)
def test_it_can_be_imported(module):
    assert import_module(module).__doc__
