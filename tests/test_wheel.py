import os
import subprocess
import sys
import zipfile

from hatchling.builders.wheel import WheelBuilder

from waizards.storage import places


def test_the_wheel_holds_every_resource_and_works_outside_the_checkout(tmp_path, home):
    checkout, site = places.RESOURCES.parent, tmp_path / "site"
    [wheel] = WheelBuilder(str(checkout)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    for path in places.RESOURCES.rglob("[!.]*"):
        assert (site / "waizards" / path.relative_to(checkout)).exists()

    assert (site / "waizards" / "py.typed").exists()

    command = [sys.executable, "-m", "waizards", "check", "waizard1", "box"]
    environment = os.environ | {"PYTHONPATH": str(site)}
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True)
    assert f"{home / 'ai' / 'waizard1.txt'}: ok" in run.stdout
    assert f"{site / 'waizards' / 'resources' / 'levels' / 'level_box.txt'}: ok" in run.stdout
