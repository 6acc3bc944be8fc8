"""Sets up `.venv` for the run scripts: on first use, and again after a failed or outdated set-up.

Usage: python tools/environment.py [EXTRA...]. The project itself is not installed; it runs from the checkout.
With --check-python it sets up nothing, and its exit status tells whether this interpreter can run the game.
"""

import os
import platform
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def has_numba_wheel() -> bool:
    """Tell whether the numba that pyproject.toml asks for comes ready-built for this interpreter."""
    intel_mac = sys.platform == "darwin" and platform.machine() == "x86_64"
    newest = (3, 13) if intel_mac else (3, 15)
    return (
        (3, 11) <= sys.version_info[:2] <= newest
        and sys.maxsize > 2**32
        and platform.python_implementation() == "CPython"
        and not sysconfig.get_config_var("Py_GIL_DISABLED")
    )


def requirements(extras: list[str]) -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    found = set(project["dependencies"])
    for extra in extras:
        for requirement in project["optional-dependencies"][extra]:
            own_extra = requirement.removeprefix(f"{project['name']}[")
            found.update([requirement] if own_extra == requirement else requirements([own_extra.rstrip("]")]))
    return sorted(found)


def run(*command: str | Path) -> None:
    # Standard output is the game's, which may be printing JSON.
    if subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
        sys.exit(f"Could not set up {FOLDER}; the cause is above. The next run will try again.")


def set_up(extras: list[str]) -> None:
    """Create the environment and install into it. A marker file records each step that has succeeded."""
    created = FOLDER / f"created-by-{sys.version_info.major}.{sys.version_info.minor}"
    if not (created.exists() and PYTHON.exists()):
        # By its real path, since this interpreter may be a link in the folder that is about to be cleared.
        run(Path(sys.executable).resolve(), "-m", "venv", "--clear", FOLDER)
        created.touch()
    wanted = requirements(extras)
    installed = FOLDER / "-".join(["installed", *extras])
    if not (installed.exists() and installed.read_text().splitlines() == wanted):
        print(f"Installing what WAIzards needs into {FOLDER}. This happens once.", file=sys.stderr)
        run(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *wanted)
        installed.write_text("\n".join(wanted))


if __name__ == "__main__":
    if sys.argv[1:] == ["--check-python"]:
        sys.exit(not has_numba_wheel())
    set_up(sys.argv[1:])
