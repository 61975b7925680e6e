"""`locate` on a whole program."""

import pytest

import tictac
from tests.support.learner import notebook
from tests.support.programs import program
from tictac.course.course import load_course
from tictac.referee import repairing
from tictac.referee.drivers.files import judge_file
from tictac.referee.verdict import Verdict

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch):
    monkeypatch.setattr(repairing, "SECONDS", 300)


def line_found(source):
    found = []

    def play(game):
        found.append(repairing.repair_program(game, None))
        return Verdict(True)

    judge_file([source], True, {}, play, lambda: None)
    return found[0] and found[0].places[0].line


@pytest.mark.parametrize(
    ("name", "old", "new", "line"),
    [
        ("plain", "(2, 4, 6)]", "(2, 4, 7)]", "LINES ="),
        ("plain", 'print("A draw.")\n        break', 'print("A draw.")', 'print("A draw.")'),
        ("plain", "reply.isdigit() and", "reply.isdigit() or", "if reply.isdigit()"),
        ("nombres", '["-"] * 3', '["-"] * 4', "t = "),
        ("by_rows", "cells[0::4]", "cells[0::5]", "cuts = "),
    ],
)
def test_it_finds_a_wrong_line_or_the_place_of_a_missing_one(name, old, new, line):
    assert line_found(program(name, old, new)).startswith(line)


def test_a_fault_in_the_rules_is_found_though_bad_typing_breaks_it_too():
    source = program("plain", "moves == 9", "moves == 8", "reply.isdigit() and reply in board", "int(reply)")
    assert line_found(source) == "if moves == 8:"


def test_a_right_program_has_no_line():
    assert line_found(program("plain")) is None


def test_it_stops_when_its_time_is_up(monkeypatch):
    monkeypatch.setattr(repairing, "SECONDS", 0)
    assert line_found(program("plain", "moves == 9", "moves == 8")) is None


@pytest.mark.parametrize(("name", "line"), [("game_a", "lines = "), ("game_b", 'if "." not in')])
def test_in_lesson_07b(name, line):
    found = tictac.locate(notebook(load_course().exercises[name].starting_point)[name])
    assert found.line.startswith(line) and "removes the first fault" in repr(found)
