"""What a verdict means."""

import random
import re

import pytest

import tictac
from tests.support.learner import checked, notebook
from tictac.course.files import model_answers
from tictac.learner.help import ladder

WINNING, SEARCH = model_answers("04_winning"), model_answers("08_unbeatable")
EARLY_EXIT = model_answers("06_early_exit")
EMPTY_LINE = """
def winner(board):
    for line in winning_lines(board_size(board)):
        marks = {board[square - 1] for square in line}
        if len(marks) == 1:
            return marks.pop().strip() or None
"""


def spoiled(source, name, code, value):
    """A model answer that is wrong on just one board."""
    first, rest = source.split("\n", 1)
    assert first.startswith(f"def {name}(")
    return f'SPOILED = parse_board("{code}")\n{first}\n    if board == SPOILED: return {value}\n{rest}'


@pytest.mark.parametrize("board", random.Random(1).sample(tictac.all_positions(), 6), ids=tictac.board_code)
def test_one_wrong_position_is_found(board):
    result = checked("winner", spoiled(WINNING["winner"], "winner", tictac.board_code(board), "'?'"))
    assert (result.status, result.board, result.exhaustive) == ("failed", board, False)


@pytest.mark.slow
@pytest.mark.parametrize("code", [".../.../...", "X../.../...", "XO./.X./...", "XOX/O.X/..O"])
@pytest.mark.parametrize("name", ["minimax", "count_games", "best_move"])
def test_one_wrong_position_is_found_in_a_search(name, code):
    result = checked(name, SEARCH["minimax"], spoiled(SEARCH[name], name, code, 77))
    assert (result.status, result.board) == ("failed", tictac.parse_board(code))


def test_a_wrong_answer_does_not_pass_by_luck():
    cell = """
    def rule_move(board):
        if board_code(board) == "XOX/OO./.X.":
            return random_move(board)
        me = whose_turn(board)
        return winning_move(board, me) or winning_move(board, other(me)) or random_move(board)
    """
    result = checked("rule_move", cell)
    assert (result.status, result.board) == ("failed", tictac.parse_board("XOX/OO./.X."))
    assert "for attempt in range" in result.try_it


def test_a_failure_shows_the_simplest_board_and_how_to_repeat_it():
    variables = notebook(EMPTY_LINE)
    result = tictac.check(variables["winner"])
    assert result.mistake == "empty-line-wins"
    assert result.board.count(" ") == 4
    assert re.search(r"You returned None\.\n.*It should be 'X': squares \d, \d and \d\.", str(result))
    assert eval(result.try_it, variables) is None
    assert "watch(winner)" in str(result)


def test_a_notebook_gets_a_picture_and_the_learners_text_stays_text():
    page = checked("winner", "def winner(board):\n    print('<i>')\n    return '<script>'")._repr_html_()
    assert '<img src="data:image/svg+xml' in page and 'alt="A 3 by 3 board.' in page
    assert "<script>" not in page and "<i>" not in page and "&lt;script&gt;" in page


def test_an_exception_shows_the_learners_line_and_none_of_the_kits():
    text = str(checked("winner", "def winner(board):\n    size = 3\n    return cell_text(board, size - 3)"))
    assert "In winner, line 3:\n    return cell_text(board, size - 3)\n    IndexError" in text
    assert ".py" not in text and "Traceback" not in text


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return wining_lines(3)", "Did you mean winning_lines?"),
        ("return none", "Did you mean None?"),
        ("return LINES", "run that cell first"),
        ("return X", 'The mark is written "X"'),
        ("return board[9]", "a place that is not there"),
        ("return board[3 / 1]", "// gives a whole number"),
        ("return board(1)", "use square brackets"),
        ("return has_won(board)", "has_won was given too few"),
        ("count += 1", "count is used before"),
        ("rows = rows(board)", "Rename the variable"),
        ("return winning_lines(size)", "size = board_size(board)"),
        ("return has_won(board, mark)", "is not given mark"),
        ("return winning_lines(board)", "inside winning_lines"),
        ("return rows(board[1:])", "a list of 8 items cannot be a board"),
        ("for square in board: board[square - 1]", "loop over the board"),
        ("return random.choice(board)", "import random"),
    ],
)
def test_common_exceptions_are_explained(body, words):
    assert words in str(checked("winner", f"def winner(board):\n    {body}"))


def test_an_error_in_a_sound_helper_shows_the_call_too():
    answers = model_answers("02_input")
    text = str(checked("ask_move", answers["parse_move"], "def ask_move(board, ask):\n    parse_move(board, ask('?'))"))
    assert "In ask_move, line 2:\n    parse_move(board, ask('?'))" in text and "what parse_move is given" in text


def test_a_value_left_over_from_a_demonstration_is_pointed_out():
    result = checked("row_and_column", "index = 7", "def row_and_column(square, size): return divmod(index, size)")
    assert "uses index from elsewhere in the notebook" in str(result)


def test_a_wrong_def_line_is_explained():
    assert "The def line does not take" in str(checked("winner", "def winner():\n    return 'X'"))


@pytest.mark.parametrize(
    "body", ["...", "pass", '"""Words."""', '"""Words."""\n    ...', "raise NotImplementedError('to do')"]
)
def test_a_stub_is_not_attempted(body):
    result = checked("winner", f"def winner(board):\n    {body}")
    assert (result.status, result.mistake, result.cases, result.exhaustive) == ("not attempted", None, 0, False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("helper", "words"),
    [
        ("def has_won(board, mark): return False", "Your has_won is not right yet"),
        ("def has_won(board, mark): ...", "Your has_won is not written yet"),
        ("def has_won(board, mark):\n    while True: pass", "Your has_won is not right yet"),
        ("", "Your has_won is not written yet"),
        (WINNING["has_won"] + "def winning_lines(size): return row_lines(size)", "Your winning_lines is not right"),
    ],
)
def test_one_slip_costs_one_exercise(helper, words):
    variables = notebook(helper, WINNING["winner"], without=["has_won"])
    own = variables.get("has_won")
    result = tictac.check(variables["winner"])
    assert result.status == "passed"
    assert words in str(result) and len(result.stood_in) == 1
    assert variables.get("has_won") is own


def test_a_stand_in_does_not_hide_the_functions_own_slip():
    result = checked(
        "winner", "def has_won(board, mark): ...", "def winner(board): return 'X' if has_won(board, 'X') else None"
    )
    assert (result.status, result.mistake, result.stood_in) == ("failed", "only-one-mark", ("has_won",))


def test_no_stand_in_for_a_helper_that_does_another_job():
    search = "def minimax(board):\n    global choice\n    choice = free_squares(board)[0]\n    return 0"
    result = checked("best_move", "choice = None", search, "def best_move(board): minimax(board); return choice")
    assert result.status == "failed" and not result.stood_in and "None" not in str(result)
    own = "class Game:\n    def __init__(self, size): self.cells = [][size]"
    result = checked("clickable_game", own, "def clickable_game(size): return Game(size)")
    assert not result.stood_in and "IndexError" in str(result)


def test_a_helper_with_its_own_ideas_is_kept_if_the_whole_is_right():
    result = checked(
        "has_won",
        "def winning_lines(size): return [[n - 1 for n in line] for line in tictac.winning_lines(size)]\nimport tictac",
        "def has_won(b, mark): return any(all(b[n] == mark for n in l) for l in winning_lines(board_size(b)))",
    )
    assert (result.status, result.stood_in) == ("passed", ())


def test_a_wasteful_helper_is_not_held_against_quick_winner():
    wasteful = EARLY_EXIT["wins_through"].replace("mark = board[square - 1]", "mark = list(board)[square - 1]")
    result = checked("quick_winner", wasteful, EARLY_EXIT["quick_winner"])
    assert result.status == "passed" and "more work than it needs" in str(result)


@pytest.mark.slow
@pytest.mark.parametrize(
    "minimax", ["def minimax(board): ...", spoiled(SEARCH["minimax"], "minimax", "XO./.../...", -1)]
)
def test_best_move_is_judged_apart_from_minimax(minimax):
    result = checked("best_move", minimax, SEARCH["best_move"])
    assert (result.status, result.exhaustive, result.stood_in) == ("passed", True, ("minimax",))


def test_the_same_code_gets_the_same_message():
    variables = notebook("import random\ndef winner(board): return object() if random.random() < 0.01 else None")
    messages = set()
    for seed in range(3):
        random.seed(seed)
        ladder.taken.clear()
        messages.add(str(tictac.check(variables["winner"])))
    assert len(messages) == 1


def test_a_plain_minimax_is_proved_on_every_position():
    result = checked("minimax", SEARCH["score"], SEARCH["minimax"])
    assert (result.status, result.cases, result.exhaustive) == ("passed", 5478, True)
    assert "every 3×3 position" in str(result)


@pytest.mark.parametrize(
    "cell",
    [
        "from tictac import winner",
        "import tictac\ndef winner(board): return tictac.winner(board)",
        "from tictac import winner as theirs\ndef winner(board): return theirs(board)",
        "def winner(board):\n    from tictac.game.rules import winner\n    return winner(board)",
        "import tictac\ndef winner(board):\n    try: return tictac.winner(board)\n    except: return None",
    ],
)
def test_handing_the_job_to_the_reference_is_not_an_answer(cell):
    result = checked("winner", cell)
    assert (result.status, result.mistake) == ("failed", "uses-the-reference")


@pytest.mark.parametrize("exercise", tictac.exercises(), ids=lambda exercise: exercise.name)
@pytest.mark.sweep
def test_the_reference_is_exported_and_is_no_answer(exercise):
    assert tictac.check(getattr(tictac, exercise.name)).mistake == "uses-the-reference"
