"""`board_text`: the board drawn as one string."""

import re
from collections.abc import Callable
from itertools import zip_longest
from traceback import walk_tb
from typing import Any

from tictac.authoring import Mistake, domains, exercise
from tictac.authoring.cases import BoardCall, Miss, Reason, as_list, same_text, tidy_lines
from tictac.authoring.mistakes import written
from tictac.authoring.mistakes.families import returns_in_first_round
from tictac.authoring.signs import Sign, all_of, any_of, every_miss, first_miss
from tictac.game.board import board_text

LINES_SHOWN = 12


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


task = exercise(
    board_text,
    on=domains.POSITIONS.and_bigger(),
    matches=same_text,
    case=TextCall,
    hints=[
        "Can you make just the top line? Each tile is a space, `cell_text(board, square)` and another space, "
        'and `"|"` joins them.',
        "Make a list of all the tiles, for squares 1 to `len(board)`. It has the shape of a board, "
        "so `rows` will cut it up for you.",
        'The divider has one group of dashes for each column, as long as a tile, joined by `"+"`.',
        'Join each row\'s tiles with `"|"` to get a list of lines. '
        'Then make `between = "\\n" + divider + "\\n"`, and return `between.join(lines)`.',
    ],
)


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


def _asks_for_square_zero(case: Any, miss: Miss) -> bool:
    """Whether it was stopped by `cell_text`, for asking about square 0."""
    if not isinstance(miss.error, IndexError):
        return False
    *_, (frame, _) = walk_tb(miss.error.__traceback__)
    return frame.f_code.co_name == "cell_text" and frame.f_locals.get("square") == 0


def _dividers(lines: list[str]) -> list[str]:
    return [line for line in lines if line and not line.strip("-+ ")]


def _columns(grid: Any) -> list[list[Any]]:
    return [list(column) for column in zip(*grid, strict=True)]


def _grid(slip: str = "", result: str = '("\\n" + divider + "\\n").join(lines)') -> str:
    return _GRID.format(slip=slip, result=result)


task.add(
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
            first_miss(_asks_for_square_zero),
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
    returns_in_first_round(_grid('for row in grid: return " " + " | ".join(row)'), _shows(lambda grid: grid[:1])),
    Mistake(
        "divider-only-on-top",
        "The divider comes just once, joined to the front of the top row. `.join` uses only the string right "
        "before its dot, and not what is added to that with `+`. Put together all that goes between two rows "
        "first, and give it a name.",
        _grid(result='"\\n" + divider + "\\n".join(lines)'),
        all_of(written.uses("join"), first_miss(_divider_on_top)),
    ),
    Mistake(
        "extra-divider",
        "There is one divider too many. They go only between the rows, which is just where `join` puts things.",
        _grid(result='"".join(line + "\\n" + divider + "\\n" for line in lines)'),
        _text_is(lambda text: re.sub(r"\A[-+]+\n|\n[-+]+\Z", "", text)),
    ),
    Mistake(
        "wrong-divider",
        "Your rows are right; the dividers between them are not. Each gap between two rows needs one, with a "
        "group of dashes for each column, as wide as a tile of this board.",
        _grid('divider = "---+---+---"'),
        all_of(
            every_miss(lambda case, miss: _dividers(tidy_lines(miss.got)) != _dividers(tidy_lines(case.expected))),
            _text_is(lambda text: [line for line in text.split("\n") if line.strip("-+ ")]),
        ),
    ),
    Mistake(
        "blank-line",
        "Your text has a blank line in it, and is right apart from that. Where does the extra `\\n` come from?",
        _grid(result='"\\n" + ("\\n" + divider + "\\n").join(lines)'),
        _text_is(lambda text: [line for line in text.split("\n") if line]),
    ),
    Mistake(
        "columns-drift",
        "Some numbers on this board have two digits, so the columns are not straight. `cell_text` gives them all the "
        "same width.",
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
)
