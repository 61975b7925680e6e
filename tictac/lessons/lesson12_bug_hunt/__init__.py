"""Lesson 12: the learner writes the tests."""

from tictac.lessons.lesson12_bug_hunt.games import game_by
from tictac.lessons.lesson12_bug_hunt.pytest_runner import run_pytest
from tictac.lessons.lesson12_bug_hunt.scoreboard import hunt

TITLE = "The bug hunt"
GIVEN = [game_by, hunt, run_pytest]
