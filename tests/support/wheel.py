import os
import zipfile
from pathlib import Path

PROJECT = Path(__file__).parents[2]


def unpacked_wheel(folder):
    """Build the wheel, and return an environment in which Python finds it, in folder/installed, before the clone."""
    from hatchling.builders.wheel import WheelBuilder  # Not at the top: some runs of the tests do without it.

    [wheel] = WheelBuilder(str(PROJECT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "installed")
    return {**os.environ, "PYTHONPATH": str(folder / "installed")}
