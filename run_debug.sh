#!/bin/sh
# Like run_release.sh, with bounds checks, invariants, logging and an overlay of frame time and hit boxes.
# `./run_debug.sh test` runs every check and test; further arguments go to pytest.
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
. "$root/tools/setup.sh"
export WAIZARDS_DEBUG=1

if [ "${1:-}" != test ]; then
    set_up
    exec "$python" -P -m waizards "$@"
fi

shift
set_up dev
cd "$root"
"$python" -m ruff check .
"$python" -m ruff format --check .
# Both of the engine's entry points are compiled here once, or each of pytest's workers would compile them.
"$python" -c 'from waizards.env import parallel_env; parallel_env().reset()' &
compiling=$!
"$python" -m mypy
"$python" -c 'from importlinter.cli import lint_imports_command; lint_imports_command()'
wait "$compiling"
exec "$python" -m pytest --numprocesses auto --maxprocesses 8 "$@"
