"""Each known mistake is named, in any spelling, and nothing is named wrongly.

Every `Mistake` carries one wrong answer. The others are in each lesson's wrong.txt.
"""

import ast
import io
import random
import re
from contextlib import redirect_stdout

import pytest

import tictac
from tests.support.answers import UNNAMED, Answer, known_mistakes, known_wrong_answers, read_answers
from tictac.authoring.mistakes.shared import FOR_ANSWERS
from tictac.checker.comparing.equality import materialized
from tictac.checker.explaining.wording import returned
from tictac.course.files import model_answers
from tictac.runtime.failure import shown

SLIPS = [*FOR_ANSWERS.first, *FOR_ANSWERS.last]
OWN = [(exercise.name, mistake) for exercise in tictac.exercises() for mistake in exercise.mistakes]
KNOWN = known_mistakes()
BUILT_IN = known_wrong_answers()
SECOND = read_answers("wrong")


@pytest.mark.parametrize(
    "answer", [*BUILT_IN, *(pytest.param(each, marks=pytest.mark.slow) for each in SECOND)], ids=str
)
@pytest.mark.sweep
def test_a_wrong_answer_is_named_and_can_be_repeated(answer):
    result = answer.result()
    assert (result.status, result.mistake or UNNAMED) == ("failed", answer.label), (str(result), result.sign_errors)
    if result.try_it and not result.may_hang:
        assert_try_it_repeats(answer, result)


def assert_try_it_repeats(answer, result):
    """The line does what the message says that the function did, which is not what the reference does."""
    value = pasted(result.try_it, answer.notebook())
    right = pasted(result.try_it, Answer(answer.exercise, "the reference", "").notebook())
    assert repr(value) != repr(right)
    miss = result.miss
    if miss.error is not None and not (miss.subject or miss.did):
        assert value == type(miss.error).__name__
    elif miss.kind == "value" and miss.did == returned(miss.got) and not result.try_it.startswith("print("):
        if result.try_it.startswith("for "):  # Chance may bring up another wrong answer than the one shown.
            assert shown(miss.got) in value.split() or set(value.split()) - set(right.split())
        else:
            assert shown(miss.got) == shown(value)


def pasted(line, variables):
    """What a notebook shows for a line of code: its last value, what it prints, or the name of its error."""

    def no_keyboard(prompt=""):
        raise EOFError

    def leave(code=0):
        raise SystemExit  # The real `exit` would close standard input too.

    variables |= {"input": no_keyboard, "exit": leave, "quit": leave}
    *before, last = map(ast.unparse, ast.parse(line).body)
    prints = last.startswith(("print(", "for "))
    state = random.getstate()
    random.seed(0)
    try:
        with redirect_stdout(io.StringIO()) as printed:
            exec("\n".join(before), variables)
            value = exec(last, variables) if prints else materialized(eval(last, variables))
    except (Exception, SystemExit) as error:
        return type(error).__name__
    finally:
        random.setstate(state)
    return printed.getvalue() if prints else value


def test_every_mistake_has_a_second_wrong_answer():
    written = {(answer.exercise, answer.label) for answer in SECOND}
    assert [(name, mistake.id) for name, mistake in OWN if (name, mistake.id) not in written] == []
    assert {slip.id for slip in SLIPS} - {label for _, label in written} == set()


def test_no_second_answer_is_a_copy_of_the_first():
    first = {ast.dump(ast.parse(answer.source)) for answer in BUILT_IN}
    assert [str(answer) for answer in SECOND if ast.dump(ast.parse(answer.source)) in first] == []


def test_mistakes_have_plain_ids():
    ids = {mistake.id for _, mistake in KNOWN}
    assert all(re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", each) for each in ids)


@pytest.mark.parametrize("exercise", tictac.exercises(), ids=lambda exercise: exercise.name)
def test_no_nudge_gives_away_a_line_of_the_model_answer(exercise):
    lines = [line.strip().rstrip(":") for line in model_answers(exercise.lesson)[exercise.name].splitlines()]
    code = [line.removeprefix("return ").removeprefix("if ") for line in lines]
    telling = [line for line in code if re.search(r"[(\[=*]", line)]
    said = [(m.id, m.nudge) for m in [*exercise.mistakes, *SLIPS]]
    said += [(m.id, cause) for m in [*exercise.mistakes, *SLIPS] for _, cause in m.causes]
    assert [(id, line) for id, text in said for line in telling if line in text] == []


@pytest.mark.parametrize(
    ("exercise", "cause", "with_it", "without_it"),
    [
        ("other", "without a `return`", "if mark == 'X': return 'O'", "return 'O' if mark == 'X' else None"),
        ("other", "two only compare", "mark == 'O'; return mark", "return mark"),
        ("free_squares", "never makes", "found.extend(range(1, 10)); return found", "found.append(1); return found[:]"),
        ("row_lines", "with `+`", "return [1] + list(range(2, size**2 + 1))", "return list(range(1, size**2 + 1))"),
    ],
)
def test_a_cause_is_told_only_to_code_that_has_it(exercise, cause, with_it, without_it):
    parameter = {"other": "mark", "free_squares": "board", "row_lines": "size"}[exercise]
    start = f"found = []\ndef {exercise}({parameter}):\n    "
    one, other = (Answer(exercise, "", start + body).result() for body in (with_it, without_it))
    assert one.mistake == other.mistake is not None
    assert cause in one.nudge
    assert cause not in other.nudge


RIGHT = read_answers("right")


def with_a_slip(exercise, right, wrong):
    """The result for the first right answer that has this text in it, once that is changed."""
    sources = (ast.unparse(ast.parse(answer.source)) for answer in RIGHT if answer.exercise == exercise)
    result = Answer(exercise, "", next(each for each in sources if right in each).replace(right, wrong, 1)).result()
    assert result.status == "failed"
    return result


@pytest.mark.slow
@pytest.mark.parametrize(
    ("exercise", "right", "wrong", "mistake"),
    [
        ("short_lines", "row + in_a_row <= size", "row + size <= size", "only-3x3"),
        ("short_lines", "size)[:in_a_row]", "size)[:size]", "only-3x3"),
        ("short_lines", "(top + (n - 1) // in_a_row)", "((n - 1) // in_a_row)", "only-3x3"),
        ("canonical", "return best", "return board", "list-for-a-key"),
        ("training_game", "reinforce(history, outcome", "reinforce(board, outcome", "history-not-pairs"),
        ("training_game", "reinforce(history, result)", "reinforce(result, history)", "history-not-pairs"),
        ("Game", "{'X': starter.name", "{'x': starter.name", "mark-for-name"),
        ("ask_move", "return square", "return ask", "function-not-called"),
        ("parse_move", "square in free_squares(board)}", "square in board}", "wrong-empty"),
        ("whose_turn", "board[i] == 'O'", "board[i] <= 'O'", "wrong-empty"),
        ("Computer", "self.choose = strategy", "self.choose = name", "attribute-hides-method"),
        ("Person", "self.name, self.moves", "name, self.moves", "base-init-not-called"),
        (
            "winning_move",
            "return line[marks.index(' ')]",
            "return line[marks.index(mark)] % 9 + 1",
            "taken-square-chosen",
        ),
    ],
)
def test_a_slip_is_not_taken_for_a_mistake_that_acts_like_it(exercise, right, wrong, mistake):
    assert with_a_slip(exercise, right, wrong).mistake != mistake


@pytest.mark.slow
@pytest.mark.parametrize(
    ("exercise", "right", "wrong", "said", "not_said"),
    [
        ("winning_move", "board[i] == ' '", "board[i] != ' '", "take it back", "copy"),
        ("place_mark", "board[square - 1] = ' '", "board[square] = ' '", "take it back", "copy"),
        ("training_game", "new_board(size)", "new_board()", "not given the size", "a number"),
        ("has_won", "if board[square - 1] == mark", "if board[count - 1] == mark", "not a whole line", "one by one"),
        ("whose_turn", "(len(board) - len(free", "(9 - len(free", "a number in your code", "poor guide"),
        ("winner", "''.join(board)", "''.join", "under a key for its own board", "never makes"),
        ("ask_move", "int(ask('Square: '))", "int('Square: ')", "catches every error", "calling itself"),
    ],
)
def test_the_cause_that_is_told_is_the_one_in_the_code(exercise, right, wrong, said, not_said):
    nudge = with_a_slip(exercise, right, wrong).nudge
    assert said in nudge
    assert not_said not in nudge


def test_no_number_is_blamed_in_code_that_has_none():
    result = Answer(
        "new_matchbox", "", "def new_matchbox(b): return dict.fromkeys(free_squares(b), board_size(b))"
    ).result()
    assert result.nudge == "It is right for 3×3, and this board is bigger."
