"""A game for two

A board is a list of nine. A taken square holds "X" or "O", and a free one holds its own number, from 1 to 9.
Write the three helpers, and then a `main` that plays a whole game with them.
"""

from tictac.authoring import domains, exercise

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def numbered(board):
    return [square if mark == " " else mark for square, mark in enumerate(board, 1)]


@exercise(on=domains.POSITIONS.map(numbered))
def display_board(board):
    """Print the board."""
    print("\n--+---+--\n".join(" | ".join(map(str, board[start : start + 3])) for start in (0, 3, 6)))


@exercise(on=domains.UNFINISHED.map(lambda board, mark: (numbered(board), mark)), replies=["x", "0", *"591372846"])
def enter_move(board, mark):
    """Ask until the reply is a free square, and put the mark there. After any other reply, print `Try again.`"""
    while not (reply := input(f"{mark}, your square: ")).isdecimal() or int(reply) not in board:
        print("Try again.")
    board[int(reply) - 1] = mark


@exercise(on=domains.POSITIONS.map(lambda board, mark: (numbered(board), mark)))
def victory_for(board, mark):
    """Whether this mark has three in a line."""
    return any(all(board[place] == mark for place in line) for line in LINES)
