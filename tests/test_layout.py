"""Checks rules for the source as a whole."""

import ast
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import grimp
import pytest

import waizards

PACKAGE = Path(waizards.__file__).parent


def test_no_two_public_classes_share_a_name():
    files = defaultdict(list)
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                files[node.name].append(path.relative_to(PACKAGE).as_posix())
    assert {name: paths for name, paths in files.items() if len(paths) > 1} == {}


def test_no_files_import_each_other_in_a_circle():
    graph = grimp.build_graph("waizards", exclude_type_checking_imports=False, cache_dir=None)
    importers = {module: graph.find_modules_that_directly_import(module) for module in graph.modules}
    try:
        TopologicalSorter(importers).prepare()
    except CycleError as error:
        pytest.fail(" imports ".join(error.args[1]))
