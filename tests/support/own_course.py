"""The course that the manual makes, and answers to it."""

import re
from pathlib import Path

from tests.support.classes import lay_out

MANUAL = (Path(__file__).parents[2] / "docs" / "own-course.md").read_text(encoding="utf-8")
HOMEWORK, SETTINGS = (re.search(rf"(?ms)^```{kind}\n(.*?)^```$", MANUAL)[1] for kind in ("python", "toml"))
COMMANDS = re.findall(r"(?m)^tictac .*", MANUAL)
# Pieces of its model answers, and of its wrong one.
SECRETS = [
    "for square in (1, 3, 7, 9) if",
    "enumerate(board, 1) if mark",
    "board[start::3]",
    "in (0, 2, 6, 8) if board[index]",
]

RIGHT = {
    "free_corners": "def free_corners(board):\n    return [n + 1 for n in [0, 2, 6, 8] if board[n] == ' ']",
    "some_move": "def some_move(board):\n    return 9 - board[::-1].index(' ')",
    "columns_with": "def columns_with(board, mark):\n    return len({n % 3 for n in range(9) if board[n] == mark})",
}
WRONG = {
    "free_corners": "def free_corners(board):\n    return [n for n in [0, 2, 6, 8] if board[n] == ' ']",
    "columns_with": "def columns_with(board, mark):\n    return board.count(mark)",
}


def own_course(folder, **files):
    """`homework_py=` stands for the file homework.py."""
    changes = {".".join(name.rsplit("_", 1)): text for name, text in files.items()}
    return lay_out(folder, {"homework.py": HOMEWORK, "course.toml": SETTINGS} | changes)


def checked(name, source):
    return f"{source}\n\n\ncheck({name})"
