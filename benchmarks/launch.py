"""Times the window's launch: `python benchmarks/launch.py [--cold]`.

Each launch is a new process, timed from before it starts. `--cold` gives it an empty cache folder, as on the
first launch ever (on Linux). Without a display, set SDL_VIDEODRIVER=dummy.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

WARM_LAUNCHES = 5


def play_until_the_first_battle_frame() -> None:
    """Run the real program, noting when each frame reaches the screen."""
    from waizards.cli.main import main
    from waizards.ui.window import Window

    present, frames = Window.present, []

    def note(window: Window, caption: str) -> None:
        present(window, caption)
        frames.append(time.time())
        if caption:
            print(json.dumps({"frames": frames, "cpu": time.process_time()}))
            raise KeyboardInterrupt

    Window.present = note
    main([])


def launch(**folders: str) -> dict[str, float]:
    env = os.environ | folders | {"PYTHONPATH": str(Path(__file__).resolve().parents[1])}
    began = time.time()
    output = subprocess.check_output([sys.executable, __file__, "--child"], env=env, text=True)
    report = json.loads(output.splitlines()[-1])
    frames = report["frames"]
    return {
        "window up": frames[0] - began,
        "first battle frame": frames[-1] - began,
        "longest wait for a frame": max(map(float.__sub__, frames[1:], frames), default=0),
        "the window's CPU time": report["cpu"],
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as cache:
        if "--cold" in sys.argv:
            launches = [launch(WAIZARDS_HOME=home, XDG_CACHE_HOME=cache)]
        else:
            launches = [launch(WAIZARDS_HOME=home) for _ in range(1 + WARM_LAUNCHES)][1:]
    for figure in launches[0]:
        print(f"{figure:26} {median(launch[figure] for launch in launches):6.2f} s")


if __name__ == "__main__":
    play_until_the_first_battle_frame() if "--child" in sys.argv else main()
