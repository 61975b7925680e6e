"""Mistakes that fit any exercise. Each has a wrong answer for one exercise, as an example."""

import ast
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from tictac.checking.answers import as_list, is_whole
from tictac.checking.cases import Call, Function
from tictac.checking.diagnosis import (
    SURVEY_CALL_STEPS,
    Adapter,
    Evidence,
    Sign,
    Symptom,
    all_of,
    any_of,
    every_miss,
    first_miss,
    fixed_by,
    not_,
    on_result,
)
from tictac.checking.exercise import Mistake
from tictac.checking.guard import Guard
from tictac.checking.miss import Miss
from tictac.checking.reach import MISSING, Variable
from tictac.course import written
from tictac.course.class_slips import CLASS_SLIPS
from tictac.course.common_mistakes import MARK_NOT_TAKEN_BACK, WRONG_ANSWER_STORED
from tictac.game.board import EMPTY
from tictac.views.picture import is_board

# Which argument is a square, and which exercises return squares.
SQUARE_ARGUMENT = {
    "row_and_column": 0,
    "is_valid_move": 1,
    "place_mark": 2,
    "wins_through": 1,
    "quick_winner": 1,
}
RETURN_SQUARES = {"free_squares", "parse_move", "ask_move", "row_lines", "winning_lines"}
OTHER_EMPTIES: list[Any] = ["", None, ".", "-", "_", 0, "  "]
RARE = 20  # Going wrong less than once in so many cases is rare.
MANY_CALLS = 100
WORDS = {"True": True, "False": False, "None": None}


Change = Callable[[Any], Any]


def _each_item(change: Change) -> Change:
    """Applies a change to a value, to everything inside a list, or to the keys of a dict."""

    def changed(value: Any) -> Any:
        if isinstance(value, dict):
            return {change(key): item for key, item in value.items()}
        items = as_list(value)
        return change(value) if items is None else [changed(item) for item in items]

    return changed


def _swapping(pairs: dict[str, Any]) -> Change:
    return _each_item(lambda item: pairs.get(item, item) if isinstance(item, str) else item)


def _reading(change: Change) -> Adapter:
    """A wrapper that changes what the function is given."""
    return lambda function: lambda *args: function(*map(change, args))


def _translated(spelling: dict[str, str]) -> list[Adapter]:
    """Wrappers for a function that spells the marks its own way: when writing them, or when reading them too."""
    there = _reading(_swapping(spelling))
    back = on_result(_swapping({theirs: ours for ours, theirs in spelling.items()}))
    return [back, lambda function: back(there(function))]


def _misspells(*spellings: dict[str, str]) -> Sign:
    """It spells the marks in one of these ways: on the board, in its answer, or in its dealings with a helper."""

    def with_helpers(evidence: Evidence, spelling: dict[str, str]) -> bool:
        helpers = {name: on_result(_swapping(spelling))(evidence.names[name]) for name in ("winner", "outcome")}
        ours = _swapping({theirs: ours for ours, theirs in spelling.items()})
        helpers["has_won"] = _reading(ours)(evidence.names["has_won"])
        helpers.pop(evidence.exercise.name, None)
        return evidence.passes_with(helpers)

    misspells = any_of(
        fixed_by(*(adapter for spelling in spellings for adapter in _translated(spelling))),
        lambda evidence: any(with_helpers(evidence, spelling) for spelling in spellings),
    )
    # Where only the odds over many calls are wrong, the spelling is not, and each try would be slow.
    return all_of(first_miss(lambda case, miss: miss.kind != "conduct" or case.calls < MANY_CALLS), misspells)


def _expects_another_empty(evidence: Evidence) -> bool:
    """It is right when the free squares hold something else, and not merely because that hides them."""

    def right_with(empty: Any) -> bool:
        return fixed_by(_reading(_swapping({EMPTY: empty})))(evidence)

    # `if not mark` looks for an empty value without naming it. Any other has to be in the code.
    meant = [empty for empty in OTHER_EMPTIES if not empty or written.has_text(re.escape(empty))(evidence)]
    return any(map(right_with, meant)) and not right_with("?")


class _WatchedFunction:
    """Stands in for a function, and notices being tested or compared as if it were its own answer."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self.taken_for_a_value = False

    def __call__(self, *args: Any, **options: Any) -> Any:
        return self.function(*args, **options)

    def __bool__(self) -> bool:
        self.taken_for_a_value = True
        return True

    def __eq__(self, other: object) -> bool:
        self.taken_for_a_value |= not callable(other)
        return self is other

    __hash__ = object.__hash__


def _calls_a_parameter(evidence: Evidence) -> bool:
    given = {each.arg for definition in evidence.definitions for each in definition.args.args}
    return written.has(lambda node: isinstance(node, ast.Call) and ast.unparse(node.func) in given)(evidence)


def _leaves_a_function_uncalled(evidence: Evidence) -> bool:
    if evidence.miss.kind == "value" and callable(got := evidence.miss.got):
        # A function that came in as a parameter, and is called elsewhere, is more likely to be the wrong name.
        return not _calls_a_parameter(evidence) or written.uses(got.__name__)(evidence)
    found = {name: evidence.helper(name) for name in evidence.names}
    watched = {name: _WatchedFunction(helper) for name, helper in found.items() if callable(helper)}
    if watched and not evidence.is_deep:
        evidence.observe(evidence.function, [evidence.case], helpers=watched)
    return any(helper.taken_for_a_value for helper in watched.values())


def _numbered(write: Callable[[int], Any]) -> Change:
    """Puts each free square's number in it."""

    def changed(board: Any) -> Any:
        return [write(n) if mark == EMPTY else mark for n, mark in enumerate(board, 1)] if is_board(board) else board

    return changed


class _CountedFromOne(list[str]):
    def __getitem__(self, index: Any) -> Any:
        return super().__getitem__(index - 1 if is_whole(index) else index)


def _index_for_square(evidence: Evidence) -> bool:
    name = evidence.exercise.name
    adapters = [_reading(lambda arg: _CountedFromOne(arg) if is_board(arg) else arg)]
    if name in SQUARE_ARGUMENT:
        place = SQUARE_ARGUMENT[name]
        adapters.append(lambda function: lambda *a: function(*a[:place], a[place] - 1, *a[place + 1 :]))
    if name in RETURN_SQUARES or name.endswith("_move"):
        adapters.append(on_result(_each_item(lambda item: item + 1 if is_whole(item) else item)))
    return fixed_by(*adapters)(evidence)


def _only_ever_none(evidence: Evidence) -> bool:
    if evidence.case.size > 3 or evidence.miss.kind != "value" or evidence.miss.got is not None:
        return False
    return all(seen.returned is None and (seen.miss is None or seen.miss.kind == "value") for seen in evidence.survey)


def _reads_a_global_board(evidence: Evidence) -> bool:
    """Whether it becomes right when each case's board is also put into one of its global variables."""
    if evidence.case.board is None:
        return False
    suspects = [
        variable
        for variable, value in evidence.reach.variables.items()
        if is_board(value) or (value is MISSING and "board" in variable.name and not variable.name.startswith("new"))
    ]
    return any(_is_right_with_board_in(variable, evidence) for variable in suspects)


def _is_right_with_board_in(variable: Variable, evidence: Evidence) -> bool:
    cases = evidence.sample[:200]  # Under the guard, the reference may run only inside an attempt.
    with Guard(evidence.reach, evidence.swaps) as guard:
        for case in cases:
            variable.set(list(case.board or []))
            if guard.attempt(case.run, evidence.function, SURVEY_CALL_STEPS * case.calls) is not None:
                return False
    return True


def _returns_an_outer_value(evidence: Evidence) -> bool:
    got = evidence.miss.got
    return isinstance(got, (list, dict, set)) and any(got is value for value in evidence.reach.variables.values())


def _from_text(value: Any) -> Any:
    if isinstance(value, str) and value.strip().lstrip("-").isdecimal():
        return int(value)
    return WORDS.get(value, value) if isinstance(value, str) else value


def _wants_a_boolean(evidence: Evidence) -> bool:
    return isinstance(evidence.case, Call) and isinstance(evidence.case.expected, bool)


def _sometimes_returns_none(evidence: Evidence) -> bool:
    """Whether its only fault is to give None, in an exercise where that is never the answer."""

    def is_none(miss: Miss) -> bool:
        return miss.kind == "value" and miss.got is None

    def follows_from_none(case: Any, miss: Miss) -> bool:  # A search goes on to use its own None.
        return is_none(miss) or (evidence.exercise.searches and isinstance(miss.error, TypeError))

    if not is_none(evidence.miss) or not every_miss(follows_from_none)(evidence):
        return False
    return bool(evidence.passes) and all(seen.returned is not None for seen in evidence.survey if seen.miss is None)


def _is_rare(evidence: Evidence) -> bool:
    if isinstance(evidence.function, type):  # Most of a class's cases ask about one method, whatever the others do.
        return False
    return len(evidence.passes) > RARE * len(evidence.misses)


def _only_bigger_boards(evidence: Evidence) -> bool:
    """The 3×3 cases come first, so it has passed them all. That must not be down to luck, or to the order."""
    if evidence.case.size == 3:
        return False
    if hasattr(evidence.case, "in_a_row") and all(case.in_a_row < case.size for case, _ in evidence.misses):
        return False  # It copes with any size, until the lines are shorter than that.
    return not _is_rare(evidence) if evidence.uses_chance else evidence.survey[0].miss is not None


def _may_have_a_loop(evidence: Evidence) -> bool:
    return not evidence.definitions or written.has_a(ast.While, ast.For, ast.comprehension)(evidence)


def _raised(kind: type[BaseException]) -> Sign:
    return first_miss(lambda case, miss: type(miss.error) is kind)


def _ended_by(kind: str) -> Sign:
    return first_miss(lambda case, miss: miss.kind == kind)


_NEVER_RETURNS = Symptom(
    "never-returns",
    "Every answer is None. Follow this case through your code: which line should hand the answer back, and what stops "
    "it?",
    """
    def new_board(size):
        board = [" "] * size * size
    """,
    lambda evidence: _only_ever_none(evidence) and not evidence.passes,
    causes=[
        (written.CAN_RUN_OFF_ITS_END, "A function gives None if it ends without reaching a `return` that has a value."),
    ],
)
_WRONG_EMPTY = Mistake(
    "wrong-empty",
    'A free square holds one space, `" "`. What does your code take a free square to be?',
    """
    def free_squares(board):
        return [square for square in range(1, len(board) + 1) if board[square - 1] == ""]
    """,
    _expects_another_empty,
)
_KEEPS_STATE = Symptom(
    "keeps-state",
    "Your function can give two answers to the same question, so something from one call is still there in the "
    "next. Is a list or a count made outside the function, or in its `def` line?",
    """
    free = []
    def free_squares(board):
        for square in range(1, len(board) + 1):
            if board[square - 1] == " ":
                free.append(square)
        return free
    """,
    lambda evidence: evidence.spoiled_by is not None or evidence.changes_its_mind(),
    causes=[
        (_returns_an_outer_value, "What it returns is one that it never makes for itself."),
        (
            all_of(first_miss(lambda case, miss: miss.got is None), written.CAN_RUN_OFF_ITS_END),
            "If that is meant, does a call that finds it there still reach a `return`?",
        ),
        WRONG_ANSWER_STORED,
    ],
)

# These leave no room for doubt, so they are tried before an exercise's own mistakes.
PLAIN_SLIPS = [
    *CLASS_SLIPS,
    Mistake(
        "uses-the-reference",
        "That one is there so that the later lessons work. Here the aim is to write your own.",
        """
        import tictac
        def winner(board):
            return tictac.winner(board)
        """,
        _ended_by("delegated"),
    ),
    Mistake(
        "calls-exit",
        "To leave a function, use `return`. It also hands the answer back.",
        """
        def winner(board):
            if has_won(board, "X"):
                exit()
        """,
        _ended_by("exit"),
    ),
    Mistake(
        "endless-recursion",
        "The calls never come to an end. Follow them for this case: does each get nearer to the test that should stop "
        "them, and does that test lead to a `return`?",
        """
        def count_games(board):
            if outcome(board) is not None:
                return 1
            return sum(count_games(board) for square in free_squares(board))
        """,
        _raised(RecursionError),
    ),
    Mistake(
        "function-not-called",
        "Your code uses a function's name where it needs that function's answer. A function runs only when round "
        "brackets follow its name. Which name has none, and what should go in them?",
        """
        def outcome(board):
            if winner(board) is not None:
                return winner
            return None if " " in board else "draw"
        """,
        _leaves_a_function_uncalled,
    ),
    Mistake(
        "prints-instead-of-returning",
        "Your function prints, but it never returns anything. `print` shows a value to a person; "
        "`return` hands it to the code that asked.",
        """
        def free_squares(board):
            print([square for square in range(1, len(board) + 1) if board[square - 1] == " "])
        """,
        all_of(first_miss(lambda case, miss: miss.printed), _only_ever_none, written.PRINTS_LAST),
    ),
    Mistake(
        "reads-a-global-board",
        "Your function looks at a board from elsewhere in the notebook, and not at the one that it is given. "
        "Does its body use the same name as its `def` line?",
        """
        board = [" "] * 9
        def free_squares(grid):
            return [square for square in range(1, len(board) + 1) if board[square - 1] == " "]
        """,
        _reads_a_global_board,
    ),
    # The guard has emptied such a list again by now, so any sign that read the answer would be misled.
    replace(_KEEPS_STATE, sign=all_of(_returns_an_outer_value, Evidence.changes_its_mind)),
    Mistake(
        "lower-case-mark",
        'The marks are capital letters. To Python, `"x"` and `"X"` are different strings.',
        """
        def whose_turn(board):
            return "X" if board.count("x") == board.count("o") else "O"
        """,
        all_of(
            any_of(written.has_text("[XO ]*[xo][XOxo ]*"), written.uses("lower")),
            _misspells({"X": "x", "O": "o"}, {"X": "x"}, {"O": "o"}),
        ),
    ),
    Mistake(
        "zero-for-o",
        'Look closely at each O in your code. One of them seems to be the digit zero, `"0"`.',
        """
        def other(mark):
            return "0" if mark == "X" else "X"
        """,
        all_of(written.has_text("[XO ]*0[XO ]*"), _misspells({"O": "0"})),
    ),
    _WRONG_EMPTY,
    _NEVER_RETURNS,
]

# These are tried afterwards, in this order.
OTHER_SLIPS = [
    _KEEPS_STATE,
    Symptom(
        "changes-the-board",
        "The caller still needs its board as it was. Which line changes it?",
        """
        def rows(board):
            size = board_size(board)
            return [[board.pop(0) for column in range(size)] for row in range(size)]
        """,
        _ended_by("changed"),
        causes=[
            MARK_NOT_TAKEN_BACK,
            (not_(written.TAKES_A_MARK_BACK), "That line has to work on a copy, or on some other list."),
        ],
    ),
    Symptom(
        "only-3x3",
        "It is right for 3×3, and this board is bigger.",
        """
        def new_board(size):
            return [" "] * 9
        """,
        _only_bigger_boards,
        causes=[
            (written.LEAVES_OUT_THE_SIZE, "One of your calls is not given the size, and so takes it to be 3."),
            (
                written.FIXES_A_NUMBER,
                "Where does your code take the size to be 3? It may be a number, or a rule that fits only 3×3.",
            ),
        ],
    ),
    Mistake(
        "text-for-a-value",
        "Look at the quotes: that is text which spells the answer, and not the answer itself.",
        """
        def is_valid_move(board, square):
            return "True" if square in free_squares(board) else "False"
        """,
        fixed_by(on_result(_each_item(_from_text))),
    ),
    Symptom(
        "none-for-false",
        "When the answer is no, your function gives None, and None is not False.",
        """
        def is_valid_move(board, square):
            if square in free_squares(board):
                return True
        """,
        all_of(_wants_a_boolean, fixed_by(on_result(lambda got: False if got is None else got))),
        causes=[
            (written.CAN_RUN_OFF_ITS_END, "A function gives None if it ends without a `return`."),
        ],
    ),
    Mistake(
        "opposite-answer",
        "Every answer is the exact opposite of the right one. Read the function's name as a question.",
        """
        def is_valid_move(board, square):
            return square not in free_squares(board)
        """,
        all_of(_wants_a_boolean, fixed_by(on_result(lambda got: not got))),
    ),
    Mistake(
        "not-a-boolean",
        "You have the right idea of yes and no, but the answer should be `True` or `False` itself.",
        """
        def is_valid_move(board, square):
            return free_squares(board).count(square)
        """,
        all_of(_wants_a_boolean, fixed_by(on_result(bool))),
    ),
    Mistake(
        "something-else-for-none",
        "The rest is right. When there is nothing to report, the answer is Python's own word for nothing: `None`.",
        """
        def winner(board):
            for mark in "XO":
                if has_won(board, mark):
                    return mark
            return False
        """,
        lambda evidence: (
            evidence.miss.kind == "value"
            and fixed_by(on_result(lambda got: None if repr(got) == repr(evidence.miss.got) else got))(evidence)
        ),
    ),
    # Numbers in the free squares also hide other slips, such as taking three free squares for a line.
    replace(
        _WRONG_EMPTY,
        sign=all_of(
            not_(written.has_text(EMPTY)),
            any_of(written.has_a(ast.Eq, ast.NotEq), written.uses("isdigit", "isdecimal", "isnumeric", "isinstance")),
            fixed_by(_reading(_numbered(str)), _reading(_numbered(int))),
        ),
    ),
    Mistake(
        "index-for-square",
        "It is out by one. Squares are numbered from 1, and list indexes from 0: square 1 is `board[0]`.",
        """
        def free_squares(board):
            return [index for index in range(len(board)) if board[index] == " "]
        """,
        _index_for_square,
    ),
    # Where None is often right, other slips give nothing but None too. They have had their turn by now.
    replace(_NEVER_RETURNS, sign=_only_ever_none),
    Symptom(
        "missing-return",
        "Sometimes your function returns an answer, and sometimes None. Follow this case through your code, line by "
        "line.",
        """
        def other(mark):
            if mark == "X":
                return "O"
        """,
        _sometimes_returns_none,
        causes=[
            (written.CAN_RUN_OFF_ITS_END, "Does it reach its end without a `return`? That gives None."),
        ],
    ),
    Mistake(
        "waits-for-typing",
        "All that this function needs comes in through its parameters, so it has no use for `input`.",
        """
        def parse_move(text, board):
            return int(input("Your move: "))
        """,
        _ended_by("input"),
    ),
    Symptom(
        "endless-loop",
        "Look at each loop in turn. What has to change for it to end, and which line changes it?",
        """
        def new_board(size):
            board = []
            count = 0
            while count < size * size:
                board.append(" ")
            return board
        """,
        all_of(_ended_by("endless"), _may_have_a_loop),
        causes=[
            (
                written.CATCHES_EVERYTHING,
                "An `except` that catches every error can hide a faulty line, and send the loop round again.",
            ),
        ],
    ),
    Symptom(
        "rare-crash",
        "Nearly all the time your function is right, and it crashes only in rare cases. What is special about this "
        "one?",
        """
        def winner(board):
            if " " not in board and not has_won(board, "X"):
                print("debug:", moves)
            for mark in "XO":
                if has_won(board, mark):
                    return mark
        """,
        all_of(every_miss(lambda case, miss: miss.kind == "error"), _is_rare),
        causes=[
            (
                first_miss(lambda case, miss: "print(" in miss.blocks[-1][1]),
                "If the line shown is left over from debugging, take it out.",
            ),
        ],
    ),
    Mistake(
        "unknown-name",
        "A name needs a value before the line that uses it runs.",
        """
        def new_board(size):
            return [" "] * sise * size
        """,
        _raised(NameError),
    ),
]

# A test is given a game and returns nothing, so a slip about boards or answers would misread it.
_TRUE_OF_TESTS = {
    "uses-the-reference",
    "calls-exit",
    "endless-recursion",
    "waits-for-typing",
    "endless-loop",
    "unknown-name",
}


def _kept_from_tests(slip: Mistake) -> Mistake:
    assert slip.sign is not None
    if slip.id in _TRUE_OF_TESTS:
        return slip
    return replace(slip, sign=all_of(lambda evidence: not evidence.exercise.name.startswith("test_"), slip.sign))


PLAIN_SLIPS = list(map(_kept_from_tests, PLAIN_SLIPS))
OTHER_SLIPS = list(map(_kept_from_tests, OTHER_SLIPS))
