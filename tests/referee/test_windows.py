"""The stand-in for Tkinter shows what the real one does."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import tictac
from tests.support.classes import run
from tests.support.learner import notebook
from tests.support.programs import FOLDER

REAL_TK = Path(__file__).parents[1] / "support" / "real_tk.py"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "replies"),
    [
        ("buttons", "Ada,Bob,1,1,4,2,5,3,yes,9,5,8,7,3,6,4,2"),
        ("frames", "1,1,2,3,4,5,6,7,8,9,Reset,5,9,Reset,3"),
    ],
)
def test_the_same_clicks_show_the_same(name, replies):
    if not shutil.which("xvfb-run"):
        (pytest.fail if os.environ.get("TICTAC_REQUIRE_BROWSER") else pytest.skip)("there is no xvfb-run")
    path = FOLDER / f"{name}.py"
    command = ["xvfb-run", "--auto-servernum", sys.executable, "-P", REAL_TK, path, *replies.split(",")]
    real = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    screens = run("referee", path, "--replay", replies).output.split("»")
    assert len(real) == len(screens) == replies.count(",") + 2
    for sight, screen in zip(real, screens, strict=True):
        rows = [line for line in screen.split("\n") if "|" in line][-3:]
        assert [square for row in rows for square in row.split("|")] == sight["squares"], screen
        assert [words for words in sight["words"] if words not in screen] == []


def test_a_function_is_not_let_open_real_windows():
    verdict = tictac.referee(notebook("def main():\n    import tkinter\n    tkinter.Tk().mainloop()")["main"])
    assert not verdict.played and "Save it as a file" in verdict.reason
