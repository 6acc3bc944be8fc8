#!/bin/sh
# Plays WAIzards, setting up its environment first if need be. Arguments go to `waizards`.
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
. "$root/tools/setup.sh"

set_up
exec "$python" -P -m waizards "$@"
