"""Mistakes that fit any exercise. Each has a wrong answer for one exercise, as an example."""

from tictac.authoring.known import Mistakes
from tictac.authoring.mistakes import shared_signs as signs
from tictac.authoring.mistakes import written
from tictac.authoring.mistakes.families import MARK_NOT_TAKEN_BACK, WRONG_ANSWER_STORED
from tictac.authoring.mistakes.of_classes import OF_CLASSES
from tictac.checker.exercise import SharedMistakes
from tictac.checker.explaining.diagnosis import (
    Evidence,
    all_of,
    any_of,
    every_miss,
    first_miss,
    fixed_by,
    not_,
    on_result,
)
from tictac.game.board import board_size
from tictac.game.moves import free_squares
from tictac.game.rules import has_won, outcome, winner

# These leave no room for doubt, so they are tried before an exercise's own mistakes.
FIRST = Mistakes()
FIRST += OF_CLASSES


@FIRST.mistake(
    "uses-the-reference",
    "That one is there so that the later lessons work. Here the aim is to write your own.",
    sign=signs.ended_by("delegated"),
)
def _():
    import tictac

    def winner(board):
        return tictac.winner(board)


@FIRST.mistake(
    "calls-exit",
    "To leave a function, use `return`. It also gives the answer to the caller.",
    sign=signs.ended_by("exit"),
)
def _():
    def winner(board):
        if has_won(board, "X"):
            exit()


@FIRST.mistake(
    "endless-recursion",
    "The calls never come to an end. Follow them for this case: does each get nearer to the test that should stop "
    "them, and does that test lead to a `return`?",
    sign=signs.raised(RecursionError),
)
def _():
    def count_games(board):
        if outcome(board) is not None:
            return 1
        return sum(count_games(board) for square in free_squares(board))


@FIRST.mistake(
    "function-not-called",
    "Your code uses a function's name where it needs that function's answer. A function runs only when round "
    "brackets follow its name. Which name has none, and what should go in them?",
    sign=signs.leaves_a_function_uncalled,
)
def _():
    def outcome(board):
        if winner(board) is not None:
            return winner
        return None if " " in board else "draw"


@FIRST.mistake(
    "prints-instead-of-returning",
    "Your {function} prints, but it never returns anything. `print` shows a value to a person; "
    "`return` gives it to the code that called the function.",
    sign=all_of(first_miss(lambda case, miss: miss.printed), signs.only_ever_none, written.PRINTS_LAST),
)
def _():
    def free_squares(board):
        print([square for square in range(1, len(board) + 1) if board[square - 1] == " "])


@FIRST.mistake(
    "reads-a-global-board",
    "Your {function} looks at a board from elsewhere in the notebook, and not at the one that it is given. "
    "Does its body use the same name as its `def` line?",
    sign=signs.reads_a_global_board,
    outside_values="none",
)
def _():
    board = [" "] * 9

    def free_squares(grid):
        return [square for square in range(1, len(board) + 1) if board[square - 1] == " "]


# The guard has emptied such a list again by now, so any sign that read the answer would be misled.
@FIRST.mistake(
    "keeps-state",
    "Your {function} can give two answers to the same question, so something from one call is still there in the "
    "next. Is a list or a count made outside the function, or in its `def` line?",
    sign=all_of(signs.returns_an_outer_value, Evidence.differs_with_the_same_seed),
    outside_values="all",
    causes=[
        (signs.returns_an_outer_value, "What it returns is one that it never makes for itself."),
        (
            all_of(
                first_miss(lambda case, miss: miss.kind == "value" and miss.got is None), written.CAN_RUN_OFF_ITS_END
            ),
            "If that is meant, does a call that finds it there still reach a `return`?",
        ),
        WRONG_ANSWER_STORED,
    ],
)
def _():
    free = []

    def free_squares(board):
        for square in range(1, len(board) + 1):
            if board[square - 1] == " ":
                free.append(square)
        return free


@FIRST.mistake(
    "lower-case-mark",
    'The marks are capital letters. To Python, `"x"` and `"X"` are different strings.',
    sign=all_of(
        any_of(written.has_text("[XO ]*[xo][XOxo ]*"), written.uses("lower")),
        signs.misspells({"X": "x", "O": "o"}, {"X": "x"}, {"O": "o"}),
    ),
)
def _():
    def whose_turn(board):
        return "X" if board.count("x") == board.count("o") else "O"


@FIRST.mistake(
    "zero-for-o",
    'Look closely at each O in your code. One of them seems to be the digit zero, `"0"`.',
    sign=all_of(written.has_text("[XO ]*0[XO ]*"), signs.misspells({"O": "0"})),
)
def _():
    def other(mark):
        return "0" if mark == "X" else "X"


@FIRST.mistake(
    "wrong-empty",
    'A free square holds one space, `" "`. What does your code expect a free square to hold?',
    sign=signs.expects_another_empty,
)
def _():
    def free_squares(board):
        return [square for square in range(1, len(board) + 1) if board[square - 1] == ""]


@FIRST.mistake(
    "never-returns",
    "Every answer is None. Follow this case through your code: which line should return the answer, and what stops it?",
    sign=lambda evidence: signs.only_ever_none(evidence) and not evidence.passes,
    causes=[
        (written.CAN_RUN_OFF_ITS_END, "A function gives None if it ends without reaching a `return` that has a value."),
    ],
)
def _():
    def new_board(size):
        board = [" "] * size * size  # noqa: F841


# These are tried afterwards, in this order.
LAST = Mistakes()
LAST.append(
    FIRST.again(
        "keeps-state", lambda evidence: evidence.polluted_by is not None or evidence.differs_with_the_same_seed()
    )
)


@LAST.mistake(
    "changes-the-board",
    "The caller still needs its board as it was. Which line changes it?",
    sign=signs.ended_by("changed"),
    causes=[
        MARK_NOT_TAKEN_BACK,
        (not_(written.TAKES_A_MARK_BACK), "That line has to work on a copy, or on some other list."),
    ],
)
def _():
    def rows(board):
        size = board_size(board)
        return [[board.pop(0) for column in range(size)] for row in range(size)]


@LAST.mistake(
    "only-3x3",
    "It is right for 3×3, and this board is bigger.",
    sign=signs.only_bigger_boards,
    causes=[
        (written.LEAVES_OUT_THE_SIZE, "One of your calls is not given the size, and so it uses 3."),
        (
            written.FIXES_A_NUMBER,
            "Where does your code assume that the size is 3? It may be a number, or a rule that fits only 3×3.",
        ),
    ],
    outside_values="all",
)
def _():
    def new_board(size):
        return [" "] * 9


@LAST.mistake(
    "text-for-a-value",
    "Look at the quotes: with them it is a string, and not the value itself.",
    sign=signs.spells_the_answer,
)
def _():
    def is_valid_move(board, square):
        return "True" if square in free_squares(board) else "False"


@LAST.mistake(
    "none-for-false",
    "When the answer is no, your {function} gives None, and None is not False.",
    sign=all_of(signs.wants_a_boolean, fixed_by(on_result(lambda got: False if got is None else got))),
    causes=[
        (written.CAN_RUN_OFF_ITS_END, "A function gives None if it ends without a `return`."),
    ],
)
def _():
    def is_valid_move(board, square):
        if square in free_squares(board):
            return True


@LAST.mistake(
    "opposite-answer",
    "Every answer is the exact opposite of the right one. Read the function's name as a question.",
    sign=all_of(signs.wants_a_boolean, fixed_by(on_result(lambda got: not got))),
)
def _():
    def is_valid_move(board, square):
        return square not in free_squares(board)


@LAST.mistake(
    "not-a-boolean",
    "You have the right idea of yes and no, but the answer should be `True` or `False` itself.",
    sign=all_of(signs.wants_a_boolean, fixed_by(on_result(bool))),
)
def _():
    def is_valid_move(board, square):
        return free_squares(board).count(square)


@LAST.mistake(
    "something-else-for-none",
    "The rest is right. When there is nothing to report, the answer is Python's own word for nothing: `None`.",
    sign=lambda evidence: (
        evidence.miss.kind == "value"
        and fixed_by(on_result(lambda got: None if repr(got) == repr(evidence.miss.got) else got))(evidence)
    ),
)
def _():
    def winner(board):
        for mark in "XO":
            if has_won(board, mark):
                return mark
        return False


# Numbers in the free squares also hide other mistakes, such as taking three free squares for a line.
LAST.append(FIRST.again("wrong-empty", signs.expects_numbered_squares))


@LAST.mistake(
    "index-for-square",
    "An index is wrong by 1. Squares are numbered from 1, and list indexes from 0: square 1 is `board[0]`.",
    sign=signs.index_for_square,
)
def _():
    def free_squares(board):
        return [index for index in range(len(board)) if board[index] == " "]


@LAST.mistake(
    "keeps-none",
    "Methods such as `.append`, `.remove` and `.sort` change their list, and return None. Your code uses what one of "
    "them returns. Call it on a line of its own, and then use the list or the item.",
    sign=all_of(written.USES_WHAT_A_CHANGE_RETURNS, signs.has_an_unwanted_none),
)
def _():
    def rows(board):
        size, found = board_size(board), []
        return [found.append(board[start : start + size]) for start in range(0, len(board), size)]


# Where None is often right, other mistakes give nothing but None too. They have had their turn by now.
LAST.append(FIRST.again("never-returns", signs.only_ever_none))


@LAST.mistake(
    "missing-return",
    "Sometimes your {function} returns an answer, and sometimes None. Follow this case through your code, line by "
    "line.",
    sign=signs.sometimes_returns_none,
    causes=[
        (written.CAN_RUN_OFF_ITS_END, "Does it reach its end without a `return`? That gives None."),
    ],
)
def _():
    def other(mark):
        if mark == "X":
            return "O"


@LAST.mistake(
    "waits-for-typing",
    "All that this function needs comes in through its parameters, so it does not need `input`.",
    sign=signs.ended_by("input"),
)
def _():
    def parse_move(text, board):
        return int(input("Your move: "))


@LAST.mistake(
    "endless-loop",
    "Look at each loop in turn. What has to change for it to end, and which line changes it?",
    sign=all_of(signs.ended_by("endless"), signs.may_have_a_loop),
    causes=[
        (
            written.CATCHES_EVERYTHING,
            "An `except` that catches every error can hide a faulty line, and make the loop repeat.",
        ),
    ],
)
def _():
    def new_board(size):
        board = []
        count = 0
        while count < size * size:
            board.append(" ")
        return board


@LAST.mistake(
    "rare-crash",
    "Nearly all the time your {function} is right, and it crashes only in rare cases. What is special about this one?",
    sign=all_of(every_miss(lambda case, miss: miss.kind == "error"), signs.is_rare),
    causes=[
        (
            first_miss(lambda case, miss: "print(" in miss.blocks[-1][1]),
            "If the line shown was only for debugging, remove it.",
        ),
    ],
)
def _():
    def winner(board):
        if " " not in board and not has_won(board, "X"):
            print("debug:", moves)  # noqa: F821
        for mark in "XO":
            if has_won(board, mark):
                return mark


@LAST.mistake("unknown-name", "A name needs a value before the line that uses it runs.", sign=signs.raised(NameError))
def _():
    def new_board(size):
        return [" "] * sise * size  # noqa: F821


FOR_ANSWERS = SharedMistakes(FIRST, LAST)
# A test is given a game and returns nothing, so a mistake about boards or answers would misread it.
_OF_ANY_CODE = {
    "uses-the-reference",
    "calls-exit",
    "endless-recursion",
    "waits-for-typing",
    "endless-loop",
    "unknown-name",
}
FOR_TESTS = SharedMistakes(*([each for each in group if each.id in _OF_ANY_CODE] for group in (FIRST, LAST)))
