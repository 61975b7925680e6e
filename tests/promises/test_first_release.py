"""What was written against release 3eb8b81, or stored by it, still works. The release comes from git's history."""

import json
import os
from pathlib import Path

import pytest

import tictac
from tests.support.classes import Graded
from tests.support.course import EXERCISES
from tests.support.releases import python
from tictac import cli

PROJECT = Path(__file__).parents[2]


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
    (tmp_path / "out" / "grades.csv").write_text("Edited by hand")  # It kept no checksums, so this cannot be told.
    graded = Graded(tmp_path / "out", work)
    assert (graded.out / "before-upgrade" / "grades.csv").read_text() == "Edited by hand"
    assert graded.listed("kept in before-upgrade/")
    new = graded.results
    assert old.keys() <= new.keys()
    for exercise in new["submissions"][0]["exercises"].values():
        del exercise["right"]  # A later key.
    assert old["submissions"] == new["submissions"]
    assert old["students"][0].items() <= new["students"][0].items()


@pytest.mark.slow
@pytest.mark.parametrize(("copy", "status"), [("solutions", "passed"), ("notebooks", "not attempted")])
def test_its_notebooks_run_and_grade(release, tmp_path, copy, status):
    options = ["--nbval-lax", "--nbval-current-env", "-c", os.devnull, "-p", "no:cacheprovider"]
    python(PROJECT, release / copy, "-m", "pytest", *options, "--rootdir", ".", "--noconftest", ".")
    [student] = Graded(tmp_path / "out", release / copy, "--lessons", "0-13").students.values()
    assert [each["status"] for each in student["exercises"].values()].count(status) == 54
