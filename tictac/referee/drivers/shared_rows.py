"""Finds a board made as `[["-"] * 3] * 3`, in which one move fills a whole column."""

import traceback
from types import FrameType

from tictac.runtime.reachable import has_own_state, is_library

SIDES = (3, 4, 5)
ADVICE = (
    "The rows of `{}` are all one list, so a mark in one row shows in every row. `[row] * 3` repeats a list, and does "
    'not copy it. Make a new list for each row, as in `[["-"] * 3 for row in range(3)]`.'
)


def shared_rows_advice(frame: FrameType) -> str:
    """What to say if a variable of the learner's, here or in a caller, is such a board. Otherwise nothing."""
    for caller, _ in traceback.walk_stack(frame):
        if not is_library(caller.f_code.co_filename):
            for name, value in {**caller.f_globals, **caller.f_locals}.items():
                parts = getattr(value, "__dict__", {}) if has_own_state(value) else {}
                for each, board in [(name, value), *((f"{name}.{part}", inside) for part, inside in parts.items())]:
                    if not name.startswith("_") and _has_shared_rows(board):
                        return ADVICE.format(each)
    return ""


def _has_shared_rows(board: object) -> bool:
    if type(board) is not list or len(board) not in SIDES or type(row := board[0]) is not list:
        return False
    return len(row) == len(board) and all(each is row for each in board) and type(row[0]) is not list
