import subprocess
import sys

import pytest

from tests.support.wheel import unpacked_wheel
from tictac.course.files import package_files

SCRIPT = """
import pathlib, tictac
from tictac.learner.workspace.copies import copy_lessons
print(pathlib.Path(tictac.__file__).parents[1].name)
print("04_winning.ipynb" in copy_lessons(pathlib.Path("work")))
exec(repr(tictac.solution("other")))
print(tictac.check(other).status)
print(len(tictac.play().grid.children))
"""


@pytest.mark.slow
def test_the_wheel_works_without_the_clone(tmp_path):
    environment = unpacked_wheel(tmp_path)
    done = subprocess.run([sys.executable, "-c", SCRIPT], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.stdout.split() == ["installed", "True", "passed", "9"], done.stderr
    assert "tictac/web/js/lab/package.json" in package_files()
    assert [name for name in package_files() if not (tmp_path / "installed" / name).is_file()] == []
