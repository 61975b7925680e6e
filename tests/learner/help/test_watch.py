"""`watch`, `shuffled`, and the order in which help is offered."""

import json
import re

import pytest

import tictac
from tests.support.course import COURSE
from tests.support.learner import notebook
from tictac.course.files import model_answers
from tictac.learner.help.puzzle import lines_of

EARLY = """
def has_won(board, mark):
    for line in winning_lines(3):
        count = 0
        for square in line:
            count += board[square - 1] == mark
        return count == 3
"""


def steps_in(card):
    data = json.loads(re.search(r"const data = (.*);\n", card._repr_html_())[1])
    return [
        (
            step["line"],
            data["pieces"][step["says"]],
            {name: (data["pieces"][at], new) for name, at, new in step["values"]},
        )
        for step in data["steps"]
    ]


def test_it_steps_through_the_failing_case_to_what_was_returned_and_wanted():
    function = notebook(EARLY)["has_won"]
    card, failed = tictac.watch(function), tictac.check(function)
    steps = steps_in(card)
    assert failed.call in repr(card) and "You returned False" in repr(card) and "It should be True" in repr(card)
    assert [line for line, *_ in steps] == [2, 3, 4, 5, 4, 5, 4, 5, 4, 6, 6]
    assert [name for name, (_, is_new) in steps[3][2].items() if is_new] == ["square"]
    assert "Marked: square 1." in steps[4][2]["board"][0] and "JudgedFile" not in steps[5][2]["board"][0]
    assert "it returns" in steps[-1][1]


def test_a_recursion_is_a_folded_tree_of_boards_with_values():
    function = notebook(model_answers("08_unbeatable")["minimax"])["minimax"]
    card = tictac.watch(function, tictac.parse_board("XOX/OO./.X."))
    tree = card._repr_html_().partition("Every step")[0]
    assert repr(card).count(" returns ") == tree.count("<img") == 14 and tree.count("<details open>") == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("while True: size += 0", "did not finish"),
        ("return count_squares(size)", "RecursionError"),
        ("for n in range(10_000): size += 0", "You returned None"),
    ],
)
def test_a_long_run_is_cut_and_says_so(body, told):
    source = "def count_squares(size):\n    " + body.replace(": ", ":\n        ")
    card = tictac.watch(notebook(source)["count_squares"])
    assert told in repr(card) and "only the start of it" in repr(card) and len(card._repr_html_()) < 150_000


def test_it_changes_nothing_and_text_stays_text():
    variables = notebook("seen = []\ndef note(text):\n    seen.append(text)\n    return 1 / 0")
    page = tictac.watch(variables["note"], "</script><b>")._repr_html_()
    assert variables["seen"] == [] and "ZeroDivisionError" in page
    assert page.count("</script>") == 1 and "<b>" not in page


def test_a_right_answer_is_given_a_call_to_try():
    variables = notebook(model_answers("03_turns")["whose_turn"])
    line = repr(tictac.watch(variables["whose_turn"])).partition("work on: ")[2]
    assert "It returned" in repr(eval(line, variables))


@pytest.mark.slow
@pytest.mark.parametrize(
    "exercise", [each for each in COURSE.exercises.values() if each.mistakes], ids=lambda each: each.name
)
def test_every_exercise_can_be_watched_and_its_lines_put_in_order(exercise):
    wrong = notebook(exercise.mistakes[-1].wrong_answer)[exercise.name]
    assert steps_in(tictac.watch(wrong))
    puzzle = tictac.shuffled(exercise.name)
    assert not puzzle.check()
    right = lines_of(model_answers(exercise.lesson)[exercise.name])
    assert sorted(text for _, text in puzzle.lines) == sorted(text for _, text in right)
    puzzle.lines = right
    assert puzzle.check()


def test_a_long_answer_has_only_its_last_lines_mixed():
    puzzle, right = tictac.shuffled("my_game"), lines_of(model_answers("07b_blank_page")["my_game"])
    assert puzzle.lines[:-12] == right[:-12] and puzzle.lines != right


def test_any_order_that_works_is_right_and_is_no_pass_of_the_exercise(monkeypatch):
    monkeypatch.setattr("tictac.learner.progress._this_kernel", {})
    puzzle = tictac.shuffled("score")
    first, setting, *rest = lines_of(model_answers("08_unbeatable")["score"])
    puzzle.lines = [first, setting, *rest[2:4], *rest[:2], rest[4]]
    assert puzzle.check() and "✓ score" not in repr(tictac.progress())
    puzzle.move(0, -1)
    assert puzzle.check().status == "failed"


@pytest.mark.slow
def test_a_failure_offers_one_step_and_then_the_next():
    variables, offers = notebook(EARLY), []
    while not offers or "solution" not in offers[-1]:
        ((_, line),) = eval("check(has_won)", variables).offers
        offers.append(line.partition("(")[0])
        eval(line, variables)
    hints = len(COURSE.exercises["has_won"].hints)
    assert offers == ["watch", *["hint"] * hints, "locate", "shuffled", "solution"]


def test_a_lesson_saved_before_watch_existed_is_offered_the_import():
    variables = notebook(EARLY, without=["watch"])
    ((_, line),) = eval("check(has_won)", variables).offers
    assert line == "from tictac import watch; watch(has_won)"


def test_the_last_hint_names_the_next_step_short_of_the_answer():
    variables = notebook(EARLY)
    eval("watch(has_won)", variables)
    hints = [repr(eval('hint("has_won")', variables)) for _ in COURSE.exercises["has_won"].hints]
    assert "locate" not in hints[-2] and "try locate(has_won) first" in hints[-1] and "solution" in hints[-1]


def test_a_function_that_is_no_exercise_is_asked_for_its_values():
    assert "watch(tidy, board, mark)" in repr(tictac.watch(notebook("def tidy(board, mark): return 1")["tidy"]))
