"""What was written against release 3eb8b81, or stored by it, still works. The release comes from git's history."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import tictac
from tests.support.classes import Graded
from tests.support.course import COURSE, EXERCISES
from tests.support.learner import notebook
from tictac import cli

PROJECT = Path(__file__).parents[2]


def python(tree, folder, *arguments):
    environment = os.environ | {"PYTHONPATH": str(tree), "PYTHONUTF8": "1"}
    done = subprocess.run([sys.executable, "-P", *arguments], cwd=folder, env=environment, capture_output=True)
    assert done.returncode == 0, done.stdout.decode() + done.stderr.decode()
    return done.stdout


def test_its_names_mistakes_commands_and_flags_are_all_here(release):
    listing = """
import json, tictac
from tictac import cli
from tictac.course.catalogue import reference_names, suspects
mistakes = {each.name: [mistake.id for mistake in suspects(each)] for each in tictac.exercises()}
own = {each.name: [mistake.id for mistake in each.mistakes] for each in tictac.exercises()}
flags = {name: [flag for each in command.params for flag in each.opts] for name, command in cli.main.commands.items()}
print(json.dumps([[*tictac.__all__, *reference_names()], mistakes, own, flags]))"""
    names, mistakes, own, flags = json.loads(python(release, release, "-c", listing))
    assert [name for name in names if not hasattr(tictac, name)] == []
    today = {name: {mistake.id for mistake in exercise.suspects} for name, exercise in EXERCISES.items()}
    assert set().union(*mistakes.values()) <= set().union(*today.values())
    assert {name: set(ids) - today[name] for name, ids in own.items() if set(ids) - today[name]} == {}
    for name, old in flags.items():
        assert set(old) <= {flag for each in cli.main.commands[name].params for flag in each.opts}


def test_the_example_in_its_docs_builds_an_exercise_that_can_be_checked(release):
    definition, cell = re.findall(r"(?ms)^```python\n(.*?)^```$", (release / "docs/extending.md").read_text("utf-8"))
    module = {"LESSON": "03_turns", "EXERCISES": []}
    exec(f"from tictac.checking.diagnosis import every_miss\n{definition}", module)
    [exercise] = module["EXERCISES"]
    for source, mistake in (cell.split("check(")[0], None), (exercise.mistakes[0].wrong_answer, "counts-free-squares"):
        result = COURSE.new_judge().result(exercise, notebook(source)[exercise.name])
        assert (bool(result), result.mistake) == (mistake is None, mistake)


def test_its_progress_file_opens(release, tmp_path, monkeypatch):
    python(release, tmp_path, "-m", "tictac", "learn", ".", "--copy-only")
    answers = "def other(mark): return 'XO'.replace(mark, '')\ndef rows(board): return []"
    python(release, tmp_path, "-c", f"from tictac import check\n{answers}\ncheck(other); check(rows)")
    monkeypatch.chdir(tmp_path)
    assert "✓ other" in repr(tictac.progress()) and "✗ rows" in repr(tictac.progress())


def test_its_results_are_replaced_by_ours_with_every_key_kept(release, tmp_path):
    work = release / "solutions" / "03_turns.ipynb"
    python(release, tmp_path, "-m", "tictac", "grade", work, "--out", "out")
    old = json.loads((tmp_path / "out" / "results.json").read_bytes())
    new = Graded(tmp_path / "out", work).results
    assert old.keys() <= new.keys() and old["submissions"] == new["submissions"]
    assert old["students"][0].items() <= new["students"][0].items()


@pytest.mark.slow
@pytest.mark.parametrize(("copy", "status"), [("solutions", "passed"), ("notebooks", "not attempted")])
def test_its_notebooks_run_and_grade(release, tmp_path, copy, status):
    options = ["--nbval-lax", "--nbval-current-env", "-c", os.devnull, "-p", "no:cacheprovider"]
    python(PROJECT, release / copy, "-m", "pytest", *options, "--rootdir", ".", "--noconftest", ".")
    [student] = Graded(tmp_path / "out", release / copy, "--lessons", "0-13").students.values()
    assert [each["status"] for each in student["exercises"].values()].count(status) == 54
