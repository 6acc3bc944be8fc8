# Sourced by the run scripts, which set $root. Gives them `set_up [EXTRA...]`, which sets $python.

set_up() {
    # `py` is the launcher on Windows. $candidate is left unquoted, so that its option is a word of its own.
    for candidate in python3 python python3.15 python3.14 python3.13 python3.12 python3.11 \
        'py -3' 'py -3.15' 'py -3.14' 'py -3.13' 'py -3.12' 'py -3.11'; do
        if $candidate "$root/tools/environment.py" --check-python </dev/null >/dev/null 2>&1; then
            $candidate "$root/tools/environment.py" "$@"
            python="$root/.venv/bin/python"
            [ -x "$python" ] || python="$root/.venv/Scripts/python.exe"
            export PYTHONPATH="$root${PYTHONPATH:+:$PYTHONPATH}"
            return
        fi
    done
    echo "WAIzards needs a 64-bit Python 3.11 to 3.15 (to 3.13 on an Intel Mac): https://www.python.org/downloads/" >&2
    exit 1
}
