"""Lesson 01: the board."""

import ast
import re
from collections.abc import Callable
from itertools import zip_longest
from typing import Any

from tictac.checking.answers import as_list, same_text, tidy_lines
from tictac.checking.cases import BoardCall, Reason, Returns, SizeCall
from tictac.checking.diagnosis import (
    Sign,
    Symptom,
    all_of,
    any_of,
    every_miss,
    first_miss,
    fixed_by,
    like_any,
    not_,
    on_result,
)
from tictac.checking.exercise import Exercise, Mistake
from tictac.checking.miss import Miss
from tictac.course import written
from tictac.course.boards import EVERY_POSITION, EVERY_SIZE, SIZES, every_board
from tictac.course.common_mistakes import one_row_repeated, returns_in_first_round
from tictac.game.board import EMPTY, board_text, new_board, row_and_column, rows

LESSON = "01_board"
TITLE = "The board"
LINES_SHOWN = 12

_NEW = Returns(why=lambda size: (f"a list of {size * size} spaces", ()))
_PLACE = Returns(why=lambda square, size: ("row {} and column {}".format(*row_and_column(square, size)), [square]))
_ROWS = Returns()
_TEXT = Returns(same_text)


class PlaceCall(SizeCall):
    """A call about one square, which is shown on an empty board."""

    def __init__(self, square: int, size: int) -> None:
        super().__init__(_PLACE, row_and_column(square, size), square, size)
        self.board = new_board(size)


class TextCall(BoardCall):
    """A call that returns a drawing, which is shown beside the right one."""

    __slots__ = ()

    def judge(self, got: Any) -> Miss | None:
        miss = super().judge(got)
        if miss is not None and isinstance(got, str):
            pairs = zip_longest(tidy_lines(got), self.expected.split("\n"))
            number, ours, right = next((n, *pair) for n, pair in enumerate(pairs, start=1) if pair[0] != pair[1])
            miss.did = f"Line {number} of your text is {'missing' if ours is None else f'`{ours[:60]!r}`'}."
            miss.wanted = "The text should end before that." if right is None else f"It should be `{right!r}`."
        return miss

    def wanted(self, miss: Miss) -> Reason:
        return "It should return the grid as one string.", ()

    def blocks(self, miss: Miss) -> list[tuple[str, str]]:
        right = ("It should look like this:", self.expected)
        if not isinstance(miss.got, str) or miss.kind != "value":
            return [right]
        return [("Your text:", "\n".join(line[:60] for line in tidy_lines(miss.got)[:LINES_SHOWN])), right]

    def code(self, name: str) -> str:
        return f"print({super().code(name)})"


def _text_is(change: Callable[[str], object]) -> Sign:
    """Each wrong text becomes the right one when both are changed in this way."""
    return every_miss(lambda case, miss: change("\n".join(tidy_lines(miss.got))) == change(case.expected))


def _cells(text: str) -> list[list[str]]:
    """What is written in each row, whatever the spacing and the dividers."""
    return [row for line in text.split("\n") if (row := re.findall(r"\w+", line))]


def _shows(wrong_cells: Callable[[list[list[str]]], object]) -> Sign:
    return every_miss(lambda case, miss: _cells(miss.got) == wrong_cells(_cells(case.expected)))


def _divider_on_top(case: Any, miss: Miss) -> bool:
    """Whether the only divider is in front of the top row, on the same line."""
    top, *rest = tidy_lines(miss.got.lstrip("\n"))
    return bool(re.match(r"-[-+]+.*\|", top)) and "-" not in "".join(rest) and _cells(miss.got) == _cells(case.expected)


def _subtracts_last(node: ast.AST) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub) and isinstance(node.right, ast.BinOp)


def _dividers(lines: list[str]) -> list[str]:
    return [line for line in lines if line and not line.strip("-+ ")]


def _columns(grid: Any) -> list[list[Any]]:
    return [list(column) for column in zip(*grid, strict=True)]


_GRID = """
def board_text(board):
    size = board_size(board)
    cells = [cell_text(board, square) for square in range(1, len(board) + 1)]
    grid = rows(cells)
    divider = "+".join(["-" * (len(cells[0]) + 2)] * size)
    {slip}
    lines = [" " + " | ".join(row) for row in grid]
    return {result}
"""


def _grid(slip: str = "", result: str = '("\\n" + divider + "\\n").join(lines)') -> str:
    return _GRID.format(slip=slip, result=result)


EXERCISES = [
    Exercise(
        new_board,
        LESSON,
        lambda: [SizeCall(_NEW, new_board(size), size) for size in SIZES],
        EVERY_SIZE,
        hints=[
            "How many squares does a board of this size have, and what is in each of them at the start?",
            '`["a"] * 4` makes `["a", "a", "a", "a"]`. What should be in the brackets here, and how many times?',
            'Return a list that holds one space, `[" "]`, multiplied by the number of squares, which is `size * size`.',
        ],
        mistakes=[
            Mistake(
                "size-squares",
                "That is enough squares for one row. How many does the whole board need?",
                'def new_board(size): return [" "] * size',
            ),
            Mistake(
                "board-of-rows",
                "That is a list of rows. Our board is one flat list, with no lists inside it.",
                'def new_board(size): return [[" "] * size] * size',
                first_miss(lambda case, miss: all(as_list(row) for row in miss.got) and len(miss.got) == case.size),
            ),
            Mistake(
                "dummy-slot",
                "There is one item too many. A board has one for each square, and none to spare.",
                'def new_board(size): return ["#"] + [" "] * size * size',
                fixed_by(on_result(lambda got: got[1:])),
            ),
            Symptom(
                "one-long-string",
                "That is one long string of spaces. Each square needs to be an item of its own in a list.",
                'def new_board(size): return [" " * size * size]',
                first_miss(lambda case, miss: miss.got in ("".join(case.expected), ["".join(case.expected)])),
                causes=[
                    (written.has_a(ast.Mult), "Is it the string that you multiply, or the list?"),
                ],
            ),
            Mistake(
                "wrong-empty",
                'The length is right. A free square holds one space, `" "`, with the space between the quotes.',
                'def new_board(size): return [""] * size * size',
                first_miss(lambda case, miss: len(as_list(miss.got) or []) == case.size**2 and EMPTY not in miss.got),
            ),
        ],
    ),
    Exercise(
        row_and_column,
        LESSON,
        lambda: [PlaceCall(square, size) for size in SIZES for square in range(1, size * size + 1)],
        f"for every square of every size from {SIZES[0]} to {SIZES[-1]}",
        hints=[
            "Squares count from 1, but rows and columns count from 0. What is the index of the square?",
            "Take index 7 on a 3×3 board. How many whole rows come before it? How many are left over?",
            "`//` gives the number of whole rows and `%` gives what is left over. Use both on the index, with `size`.",
            "Start with `index = square - 1`. Then return two values with a comma between them, the row first.",
        ],
        mistakes=[
            Mistake(
                "row-and-column-swapped",
                "Both numbers are right, but they are the wrong way round. The row comes first.",
                "def row_and_column(square, size): return (square - 1) % size, (square - 1) // size",
            ),
            Mistake(
                "rows-from-one",
                "Both numbers are one too big. The top row is row 0, and the left column is column 0.",
                "def row_and_column(square, size): return (square - 1) // size + 1, (square - 1) % size + 1",
            ),
            Symptom(
                "decimal-division",
                "One of your numbers has a decimal point, so it could not be used as an index.",
                "def row_and_column(square, size): return (square - 1) / size, (square - 1) % size",
                first_miss(lambda case, miss: any(isinstance(number, float) for number in miss.got)),
                causes=[
                    (written.has_a(ast.Div), "`/` always does that. Which kind of division gives a whole number?"),
                ],
            ),
            Mistake(
                "brackets-missing",
                "Python does `//` and `%` before `-`, so `7 - 1 // 3` is `7 - 0`. "
                "How can you make the subtraction happen first, for both numbers?",
                "def row_and_column(square, size): return square - 1 // size, square - 1 % size",
                all_of(
                    written.has(_subtracts_last),
                    like_any(
                        "def row_and_column(square, size): return square - 1 // size, square - 1 % size",
                        "def row_and_column(square, size): return (square - 1) // size, square - 1 % size",
                        "def row_and_column(square, size): return square - 1 // size, (square - 1) % size",
                    ),
                ),
            ),
            Mistake(
                "index-for-square",
                "It is out by one. Squares count from 1, so turn the square into an index "
                "before you work out either number.",
                "def row_and_column(square, size): return square // size, square % size",
                like_any(
                    *(
                        f"def row_and_column(square, size): return {row} // size, {column}"
                        for row in ("square", "(square - 1)")
                        for column in ("square % size", "square % size - 1", "(square - 1) % size")
                    )
                ),
            ),
        ],
    ),
    Exercise(
        rows,
        LESSON,
        lambda: [BoardCall(_ROWS, rows(board), board) for board in every_board()],
        EVERY_POSITION,
        hints=[
            "On a 3×3 board, at which indexes do the three rows start? And on 4×4?",
            "Row number `row` starts at index `row * size`. A slice, `board[start:stop]`, cuts it out. "
            "Where does it stop?",
            "Make an empty list. For each `row` in `range(size)`, append `board[start:start + size]`. "
            "Return the list after the loop has finished.",
        ],
        mistakes=[
            one_row_repeated(
                """
                def rows(board):
                    size = board_size(board)
                    grid = [[" "] * size] * size
                    for index in range(len(board)):
                        grid[index // size][index % size] = board[index]
                    return grid
                """
            ),
            Mistake(
                "row-and-column-swapped",
                "Those are the columns. The squares of a row sit next to each other in the board's list.",
                "def rows(board): return [board[n :: board_size(board)] for n in range(board_size(board))]",
            ),
            Mistake(
                "rows-overlap",
                "Each of your rows starts just one square after the one before. How far apart should their starts be?",
                "def rows(board): return [board[n : n + board_size(board)] for n in range(board_size(board))]",
            ),
            Symptom(
                "stops-one-short",
                "Each row is one short.",
                """
                def rows(board):
                    size = board_size(board)
                    return [board[n * size : n * size + size - 1] for n in range(size)]
                """,
                causes=[
                    (written.has_a(ast.Slice), "A slice stops just before its second number."),
                    (written.uses("range"), "`range` stops just before its second number."),
                ],
            ),
            Symptom(
                "slice-stops-at-size",
                "Only the top row has anything in it.",
                """
                def rows(board):
                    size = board_size(board)
                    return [board[start:size] for start in range(0, len(board), size)]
                """,
                causes=[
                    (
                        written.has_a(ast.Slice),
                        "The second number of a slice is the index where it stops, and not how many items to take. "
                        "Does yours move along with the start?",
                    ),
                ],
            ),
            Symptom(
                "length-for-size",
                "Your first row is the whole board. What should end a row?",
                "def rows(board): return [board[n * len(board) : (n + 1) * len(board)] for n in range(len(board))]",
                every_miss(lambda case, miss: miss.kind == "value" and miss.got[0] == case.board),
                causes=[
                    (
                        all_of(written.uses("len"), not_(written.uses("board_size"))),
                        "`len(board)` counts all of the squares: which helper tells you how many there are along one "
                        "side?",
                    ),
                ],
            ),
            Symptom(
                "flat-list",
                "That is still one flat list. Each row has to be a list of its own, inside the answer.",
                "def rows(board): return list(board)",
                causes=[
                    (
                        written.JOINS_LISTS,
                        "If you join the rows with `+`, it pours one list into another; `.append` puts it in as a "
                        "single item.",
                    ),
                ],
            ),
            returns_in_first_round(
                """
                def rows(board):
                    for start in range(0, len(board), board_size(board)):
                        return [board[start : start + board_size(board)]]
                """,
                first_miss(lambda case, miss: miss.got in (case.expected[:1], case.expected[0])),
            ),
        ],
    ),
    Exercise(
        board_text,
        LESSON,
        lambda: [TextCall(_TEXT, board_text(board), board) for board in every_board()],
        EVERY_POSITION,
        hints=[
            "Can you make just the top line? Each tile is a space, `cell_text(board, square)` and another space, "
            'and `"|"` joins them.',
            "Make a list of all the tiles, for squares 1 to `len(board)`. It has the shape of a board, "
            "so `rows` will cut it up for you.",
            'The divider has one run of dashes for each column, as long as a tile, joined by `"+"`.',
            'Join each row\'s tiles with `"|"` to get a list of lines. '
            'Then make `between = "\\n" + divider + "\\n"`, and return `between.join(lines)`.',
        ],
        mistakes=[
            Mistake(
                "list-of-lines",
                'That is a list. Join its lines into one string, with `"\\n"` between them.',
                _grid(result='("\\n" + divider + "\\n").join(lines).split("\\n")'),
                first_miss(lambda case, miss: _cells("\n".join(as_list(miss.got) or [])) == _cells(case.expected)),
            ),
            Mistake(
                "numbers-from-zero",
                "Your squares are numbered from 0. Players count from 1.",
                _grid('grid = rows([str(n) if mark == " " else mark for n, mark in enumerate(board)])'),
                any_of(
                    first_miss(lambda case, miss: "there is no square 0" in str(miss.error)),  # said by `cell_text`
                    _shows(lambda grid: [[str(int(c) - 1) if c.isdigit() else c for c in row] for row in grid]),
                ),
            ),
            Mistake(
                "upside-down",
                "Your rows are in the order of a keypad. Square 1 belongs at the top left.",
                _grid("grid.reverse()"),
                _shows(lambda grid: grid[::-1]),
            ),
            Mistake(
                "row-and-column-swapped",
                "Your numbers run down the columns. They should run along the rows.",
                _grid("grid = list(zip(*grid))"),
                _shows(_columns),
            ),
            Mistake(
                "numbers-not-shown",
                "A free square should show its number, so that a player knows what to type. `cell_text` does that.",
                _grid("grid = rows(board)"),
                _shows(lambda grid: [marks for row in grid if (marks := [c for c in row if not c.isdigit()])]),
            ),
            returns_in_first_round(
                _grid('for row in grid: return " " + " | ".join(row)'), _shows(lambda grid: grid[:1])
            ),
            Mistake(
                "divider-only-on-top",
                "The divider comes just once, stuck to the front of the top row. `.join` uses only the string right "
                "before its dot, and not what is added to that with `+`. Put together all that goes between two rows "
                "first, and give it a name.",
                _grid(result='"\\n" + divider + "\\n".join(lines)'),
                all_of(written.uses("join"), first_miss(_divider_on_top)),
            ),
            Mistake(
                "extra-divider",
                "There is a divider too many. They go only between the rows, which is just where `join` puts things.",
                _grid(result='"".join(line + "\\n" + divider + "\\n" for line in lines)'),
                _text_is(lambda text: re.sub(r"\A[-+]+\n|\n[-+]+\Z", "", text)),
            ),
            Mistake(
                "wrong-divider",
                "Your rows are right; the dividers between them are not. Each gap between two rows needs one, with a "
                "run of dashes for each column, as wide as a tile of this board.",
                _grid('divider = "---+---+---"'),
                all_of(
                    every_miss(
                        lambda case, miss: _dividers(tidy_lines(miss.got)) != _dividers(tidy_lines(case.expected))
                    ),
                    _text_is(lambda text: [line for line in text.split("\n") if line.strip("-+ ")]),
                ),
            ),
            Mistake(
                "blank-line",
                "Your text has a blank line in it, and is right apart from that. Where does a `\\n` too many get in?",
                _grid(result='"\\n" + ("\\n" + divider + "\\n").join(lines)'),
                _text_is(lambda text: [line for line in text.split("\n") if line]),
            ),
            Mistake(
                "columns-drift",
                "Some numbers on this board have two digits, so the columns drift. `cell_text` pads them all alike.",
                _grid("grid = [[cell.strip() for cell in row] for row in grid]"),
                lambda evidence: evidence.case.size > 3 and _text_is(lambda text: re.sub("[ -]", "", text))(evidence),
            ),
            Mistake(
                "wrong-spacing",
                "Only the spacing differs. A tile has one space on its left and one on its right, "
                "and the text starts with the top row.",
                _grid(result='("\\n" + divider + "\\n").join(line.strip() for line in lines)'),
                _text_is(lambda text: re.sub("[ -]", "", text).strip()),
            ),
        ],
    ),
]
