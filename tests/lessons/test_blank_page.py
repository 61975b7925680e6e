"""The project, from the learner's copy."""

import pytest

import tictac
from tests.support.course import BLANK_PAGE
from tests.support.learner import notebook
from tictac.course.files import NOTEBOOKS, SOLUTIONS, answered_exercise, model_answers
from tictac.learner import progress
from tictac.referee.verdict import STAGES
from tools.build_lessons import read

NAMES = [exercise.name for exercise in BLANK_PAGE.exercises]


def code_in(folder):
    return [cell.source for cell in read(folder / f"{BLANK_PAGE.name}.ipynb").cells if cell.cell_type == "code"]


def verdict_on(*cells):
    *code, last = "\n".join(cells).split("\n")
    return notebook("\n".join(code), f"verdict = {last}", without=NAMES)["verdict"]


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    progress.begin(tmp_path)


def test_the_page_is_blank_and_says_how_to_start():
    cells = [cell for cell in code_in(NOTEBOOKS) if cell.endswith('referee("my_game")')]
    assert len(cells) == len(STAGES) and not any("def " in cell for cell in cells)
    assert "def my_game():" in verdict_on(cells[0]).reason


@pytest.mark.slow
def test_each_milestones_model_reaches_just_that_milestone_and_the_last_is_a_pass(tmp_path):
    cells = [cell for cell in code_in(SOLUTIONS) if answered_exercise(cell) == "my_game"]
    for number in range(1, len(cells)):
        assert verdict_on(*cells[:number]).headline == f"{number} of 5 milestones reached."
    assert progress.statuses(tmp_path) == {"my_game": "failed"}
    assert verdict_on(*cells) and progress.statuses(tmp_path) == {"my_game": "passed"}


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_a_model_answer_stands_alone_and_ours_is_no_answer(name):
    source = model_answers(BLANK_PAGE.name)[name]
    assert source.count(f"def {name}(") == 1
    assert tictac.check(notebook(source)[name]).status == "passed"
    assert tictac.check(getattr(tictac, name)).status == "failed"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "fault"), [("game_a", "missed-win"), ("game_b", "wrong-result"), ("game_c", "bad-input-accepted")]
)
def test_a_program_to_mend_shows_its_fault_and_is_not_yet_an_attempt(tmp_path, name, fault):
    (cell,) = (cell for cell in code_in(NOTEBOOKS) if answered_exercise(cell) == name)
    assert verdict_on(cell).faults[0].id == fault
    assert verdict_on(cell.replace(f'referee("{name}")', f"check({name})")).status == "not attempted"
    assert progress.statuses(tmp_path) == {}


def test_the_map_offers_it_after_lesson_07(tmp_path):
    for exercise in tictac.exercises():
        if exercise.lesson.startswith("07_"):
            progress.record(tmp_path, exercise, "passed")
    assert "Next: my_game, in lesson 07b." in str(tictac.progress())
