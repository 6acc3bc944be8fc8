# Sourced by the run scripts, which set $root. Gives them `set_up [EXTRA...]`, which sets $python.

set_up() {
    for candidate in python3 python python3.14 python3.13 python3.12 python3.11; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$candidate" "$root/tools/environment.py" "$@"
            python="$root/.venv/bin/python"
            [ -x "$python" ] || python="$root/.venv/Scripts/python.exe"
            export PYTHONPATH="$root${PYTHONPATH:+:$PYTHONPATH}"
            return
        fi
    done
    echo "WAIzards needs Python 3.11 or newer: https://www.python.org/downloads/" >&2
    exit 1
}
