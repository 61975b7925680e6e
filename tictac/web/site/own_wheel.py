"""This package as a wheel. An installed copy has no pyproject.toml to build from, so its files are just zipped."""

import zipfile
from importlib.metadata import version
from pathlib import Path

from tictac.course.course import Course
from tictac.course.files import package_files
from tictac.course.instructor.writing import for_learners
from tictac.course.published import FILE_NAME

# The browser has no use for these.
LEFT_OUT = tuple(f"tictac/{each}" for each in ("grading/", "sandbox/", "course/instructor/", "web/"))
NEEDED = [f"tictac/web/{each}" for each in ("__init__.py", "kernel.py", "restoring.py", "js/stepper.js")]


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
            if name in NEEDED or not name.startswith(LEFT_OUT):
                wheel.write(source, name)
        if course.own:
            wheel.writestr(f"tictac/{FILE_NAME}", for_learners(course))
        for name, text in about.items():
            wheel.writestr(f"{stem}.dist-info/{name}", text)
    return path
