"""No small change to a model answer gets past the check, unless it makes no difference within the contract."""

import pytest

import tictac
from tests.support.answers import Answer
from tests.support.course import EXERCISES, new_judge
from tests.support.mutants import mutants
from tests.support.oracles import ORACLES, by_its_calls
from tictac.authoring.boards import BIGGER_SIZES, every_board, last_moves
from tictac.course.files import model_answers

each_exercise = pytest.mark.parametrize("exercise", EXERCISES.values(), ids=lambda exercise: exercise.name)


def function_from(exercise, source):
    return Answer(exercise.name, "", f"import random\n{source}").notebook()[exercise.name]


def is_right_by_oracle(exercise, source):
    return (ORACLES.get(exercise.name) or by_its_calls(exercise))(function_from(exercise, source))


@pytest.mark.slow
@each_exercise
def test_every_mutant_fails_or_is_equivalent(exercise):
    changed = mutants(model_answers(exercise.lesson)[exercise.name])
    survivors = [
        change
        for change, source in changed.items()
        if new_judge().run(exercise, function_from(exercise, source)).status == "passed"
    ]
    assert len(survivors) < len(changed)
    assert [change for change in survivors if not is_right_by_oracle(exercise, changed[change])] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", ORACLES)
def test_an_oracle_tells_right_from_wrong(name):
    reference = getattr(tictac, name)
    assert ORACLES[name](reference)
    assert not ORACLES[name](lambda *args: "")


def test_an_exercise_with_no_oracle_of_its_own_gets_one():
    oracle = by_its_calls(EXERCISES["has_won"])
    assert oracle(tictac.has_won) and not oracle(lambda board, mark: tictac.winner(board) is not None)


def test_mutants_change_operators_constants_and_statements():
    bodies = {source.split("\n")[1].strip() for source in mutants("def f(n):\n    return n + 1").values()}
    assert bodies >= {"return n - 1", "return n + 2", "return n", "pass"}


@pytest.mark.parametrize("size", BIGGER_SIZES)
@pytest.mark.parametrize("mark", "XO")
def test_the_bigger_boards_have_each_line_won_nearly_won_and_blocked(size, mark):
    boards = [board for board in every_board() if len(board) == size * size]
    for line in tictac.winning_lines(size):
        found = {"".join(board[square - 1] for square in line) for board in boards}
        assert mark * size in found
        assert {mark * gap + " " + mark * (size - 1 - gap) for gap in range(size)} <= found
        assert any(marks.count(mark) == size - 1 and tictac.other(mark) in marks for marks in found)


def test_a_game_can_reach_each_bigger_board():
    for board in every_board():
        if len(board) > 9 and "X" in board:
            assert board.count("X") - board.count("O") in (0, 1)
            assert last_moves(board)
