"""Explaining a win, and noticing which lines a function cannot see."""

from collections.abc import Callable
from typing import Any

from tictac.authoring.pretend import WatchedBoard
from tictac.checker.cases import Reason
from tictac.checker.explaining.diagnosis import Evidence, Sign, all_of, any_of
from tictac.game.board import Board
from tictac.game.rules import Line, full_lines, line_table, winner
from tictac.views.words import squares_named

Lines = set[Line]

FEWEST_FALSE_WINS = 5  # Fewer boards than this can have squares in common by accident.


def columns_of(size: int) -> Lines:
    return set(line_table(size)[size : 2 * size])


def diagonals_of(size: int) -> Lines:
    return set(line_table(size)[2 * size :])


def why_winner(board: Board, *_rest: object) -> Reason:
    mark = winner(board)
    if mark is None:
        return "nobody has a full line", ()
    line = full_lines(board, mark)[0]
    return squares_named(line), line


def _lines_in_question(case: Any) -> list[Line]:
    """The full lines that make this case's answer a yes."""
    mark = winner(case.board)
    if mark is None or not case.expected:
        return []
    squares = [arg for arg in case.args[1:2] if isinstance(arg, int)]
    return [line for line in full_lines(case.board, mark) if all(square in line for square in squares)]


def blind_to(test: Callable[[Lines, Lines, int], object]) -> Sign:
    """Its only fault is never to see certain lines. `test` gets those, the lines that it sees, and the size."""

    def sign(evidence: Evidence) -> bool:
        size = evidence.case.size
        blind: Lines = set()
        for case, miss in evidence.misses:
            lines = _lines_in_question(case)
            if miss.kind != "value" or miss.got not in (None, False, "draw") or not lines:
                return False
            blind.update(lines if case.size == size else [])
        alone = [_lines_in_question(case) for case in evidence.passes if case.size == size]
        seen = {lines[0] for lines in alone if len(lines) == 1}
        return bool(seen) and not blind & seen and bool(test(blind, seen, size))

    return sign


def has_a_stray_line(evidence: Evidence) -> bool:
    """Whether it sees a win whenever one mark is on certain squares that are no line, and at no other wrong time."""

    def held(case: Any, mark: str) -> set[int]:
        return {square for square, found in enumerate(case.board, start=1) if found == mark}

    def marks_asked_about(case: Any) -> Any:
        return case.args[1:] or "XO"

    false_wins = [
        held(case, case.args[1] if miss.got is True else miss.got)
        for case, miss in evidence.misses
        if miss.kind == "value" and (miss.got is True or miss.got in ("X", "O"))
    ]
    if len(false_wins) < FEWEST_FALSE_WINS or any(miss.kind != "value" for _, miss in evidence.misses):
        return False
    stray = set.intersection(*false_wins)
    refused = [held(case, mark) for case in evidence.passes if not case.expected for mark in marks_asked_about(case)]
    return len(stray) > 1 and not any(stray <= squares for squares in refused)


def _reads_one_line(evidence: Evidence) -> bool:
    board = WatchedBoard(evidence.case.board)
    evidence.observe(lambda _, *rest: evidence.function(board, *rest), [evidence.case])
    return any(set(board.looked_at) <= set(line) for line in line_table(evidence.case.size))


def _sees_one_round(blind: Lines, seen: Lines, size: int) -> bool:
    """The top row, and perhaps the left column and the diagonals, which a loop may test in the same round."""
    top_row, left_column = line_table(size)[0], line_table(size)[size]
    return top_row in seen and seen <= {top_row, left_column, *diagonals_of(size)}


NO_COLUMNS = blind_to(lambda blind, seen, size: blind == columns_of(size))
NO_DIAGONALS = blind_to(lambda blind, seen, size: blind == diagonals_of(size))
ONE_DIAGONAL = blind_to(lambda blind, seen, size: blind < diagonals_of(size))
FIRST_LINE_ONLY = any_of(
    blind_to(_sees_one_round),
    all_of(blind_to(lambda blind, seen, size: len(seen) == 1), _reads_one_line),
)
LAST_LINE_ONLY = blind_to(lambda blind, seen, size: len(seen) == 1)
SOME_LINE = blind_to(lambda blind, seen, size: len(blind) <= size)
