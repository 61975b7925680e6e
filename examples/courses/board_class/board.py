"""A board that marks fall into"""

from itertools import product

from tictac.authoring import exercise


def after_moves(Board, columns):
    board = Board(3, 3)
    for turn, column in enumerate(columns):
        board.add_checker("XO"[turn % 2], int(column))
    return repr(board), board.is_win_for("X"), board.is_win_for("O")


@exercise(via=after_moves, cases=["".join(each) for moves in range(8) for each in product("012", repeat=moves)])
class Board:
    """Each mark falls to the lowest free square of its column."""

    def __init__(self, height, width):
        self.columns = [[" "] * height for _ in range(width)]

    def __repr__(self):
        """One line for each row, from the top, such as `X.O`. A free square is a dot."""
        return "\n".join("".join(row).replace(" ", ".") for row in reversed(list(zip(*self.columns))))

    def add_checker(self, checker, column):
        """Columns count from 0. If the column is full, raise `ValueError`."""
        if " " not in self.columns[column]:
            raise ValueError("That column is full.")
        self.columns[column][self.columns[column].index(" ")] = checker

    def is_win_for(self, checker):
        """Whether it has three in a line, in any direction."""
        own = {(x, y) for x, column in enumerate(self.columns) for y, mark in enumerate(column) if mark == checker}
        steps = [(1, 0), (0, 1), (1, 1), (1, -1)]
        return any({(x + dx, y + dy), (x - dx, y - dy)} <= own for x, y in own for dx, dy in steps)


@exercise(cases=[([], 1), ([3, 1, 2], 2), ([5, 9, 5, 1], 3), ([2, 7, 4, 8, 6], 4)], forbid=["sort", "sorted"])
def best_scores(scores, count=3):
    """The highest scores, from the highest down. At most `count` of them."""
    left, best = list(scores), []
    while left and len(best) < count:
        best.append(left.pop(left.index(max(left))))
    return best
