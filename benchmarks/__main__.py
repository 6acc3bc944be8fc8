"""Runs the speed benchmarks: `python -m benchmarks [NAME...]`. Each has a process of its own."""

import os
import subprocess
import sys

# `advisor`, `balance`, `campaign`, `coach`, `evolution`, `minds` and `teams` measure play, not speed.
# `endurance` takes an hour.
TIMED = (
    "simulation",
    "launch",
    "commands",
    "seeking",
    "stalls",
    "frames",
    "screens",
    "workshop",
    "shop",
    "evolving",
    "environments",
)

if __name__ == "__main__":
    quiet = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    for name in sys.argv[1:] or TIMED:
        print(f"\n# {name}", flush=True)
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], env=quiet | os.environ, check=True)
