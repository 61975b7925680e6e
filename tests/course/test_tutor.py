import subprocess
import sys

import pytest

import tictac
from tests.support.learner import notebook
from tictac.course.files import model_answers


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("def winer(board): return 1\nresult = check(winer)", "no exercise called winer. Did you mean winner?"),
        ("def Has_Won(board): return 1\nresult = check(Has_Won)", "Did you mean has_won?"),
        ("def zzz(): return 1\nresult = check(zzz)", "exercises() lists them"),
        ("result = check(winner(new_board(3)))", "given None, which is not a function"),
        ("result = check('nonsense')", "not a function"),
    ],
)
def test_a_slip_in_the_call_of_check_is_explained(cell, words):
    result = notebook(cell)["result"]
    assert result.status == "not attempted" and words in str(result)


@pytest.mark.parametrize("call", ["check(other)", "check('other')"])
def test_an_answer_is_found_under_the_name_that_holds_it(call):
    assert notebook(f"other = lambda mark: 'XO'.replace(mark, '')\nresult = {call}")["result"].status == "passed"


def test_ready_says_what_to_finish(capsys):
    answers = model_answers("04_winning")
    unfinished = notebook("def has_won(board, mark): ...", answers["winner"], "def row_lines(size): return 1 / 0")
    assert not tictac.ready(unfinished["winner"], unfinished["row_lines"])
    assert capsys.readouterr().out == "Finish row_lines and has_won first, then run this cell again.\n"
    assert tictac.ready(notebook(*answers.values())["winner"])
    assert capsys.readouterr().out == ""


def test_hints_come_one_at_a_time():
    shown = [repr(tictac.hint("whose_turn")) for _ in range(5)]
    assert [text.count("Hint ") for text in shown] == [1, 2, 3, 3, 3]
    assert 'solution("whose_turn")' in shown[-1]
    assert "Did you mean whose_turn" in repr(tictac.hint("whos_turn"))


@pytest.mark.parametrize("exercise", tictac.exercises(), ids=lambda exercise: exercise.name)
def test_each_exercise_has_hints_and_a_folded_solution(exercise):
    assert 3 <= len(exercise.hints) <= 5
    shown = tictac.solution(exercise.name)
    assert f" {exercise.name}" in repr(shown) and "check(" not in repr(shown)
    assert "<details><summary" in shown._repr_html_()


def test_importing_and_checking_need_only_the_standard_library():
    script = """
import sys
before = set(sys.modules)
import tictac
def other(mark): return "O"
print(tictac.check(other).status)
print({name.split(".")[0] for name in set(sys.modules) - before if name[0] != "_"} - set(sys.stdlib_module_names))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout == "failed\n{'tictac'}\n"
