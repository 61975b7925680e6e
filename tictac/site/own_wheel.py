"""This package as a wheel. An installed copy has no pyproject.toml to build from, so its files are just zipped."""

import zipfile
from importlib.metadata import version
from pathlib import Path

from tictac.course.course import Course
from tictac.course.files import package_files
from tictac.course.published import FILE_NAME
from tictac.teaching.writing import for_learners

# The browser has no use for these.
LEFT_OUT = ("tictac/grading/", "tictac/site/", "tictac/teaching/", "tictac/workspace/lab")
FOR_THE_TESTS = ("/right.txt", "/wrong.txt")


def write_wheel(folder: Path, course: Course) -> Path:
    stem = f"tictac-{version('tictac')}"
    about = {
        "METADATA": f"Metadata-Version: 2.1\nName: tictac\nVersion: {version('tictac')}\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "",
    }
    path = folder / f"{stem}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as wheel:
        for name, source in package_files().items():
            if not name.startswith(LEFT_OUT) and not name.endswith(FOR_THE_TESTS):
                wheel.write(source, name)
        if course.own:
            wheel.writestr(f"tictac/{FILE_NAME}", for_learners(course))
        for name, text in about.items():
            wheel.writestr(f"{stem}.dist-info/{name}", text)
    return path
