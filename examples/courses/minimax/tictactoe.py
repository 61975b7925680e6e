"""A player that never loses

A board is three rows. Each square holds "X", "O" or None. A move is a pair: its row and its column, counted from 0.
"""

from tictac.authoring import domains, exercise

X, O, EMPTY = "X", "O", None


def as_rows(board):
    return [[None if mark == " " else mark for mark in board[start : start + 3]] for start in (0, 3, 6)]


@exercise(on=domains.UNFINISHED.map(as_rows))
def player(board):
    """The mark whose turn it is. X starts."""
    return X if sum(row.count(EMPTY) for row in board) % 2 else O


@exercise(on=domains.UNFINISHED.map(as_rows))
def actions(board):
    """The set of moves that can be made."""
    return {(i, j) for i in range(3) for j in range(3) if board[i][j] is EMPTY}


@exercise(on=domains.UNFINISHED.map(lambda board, square: (as_rows(board), divmod(square - 1, 3))))
def result(board, action):
    """A new board, on which the move has been made. If its square is taken, raise an exception."""
    i, j = action
    if board[i][j] is not EMPTY:
        raise Exception("That square is taken.")
    after = [list(row) for row in board]
    after[i][j] = player(board)
    return after


@exercise(on=domains.POSITIONS.map(as_rows))
def winner(board):
    """The mark that has three in a line, or None."""
    diagonals = [[board[n][n] for n in range(3)], [board[n][2 - n] for n in range(3)]]
    for first, second, third in [*board, *zip(*board), *diagonals]:
        if first is not EMPTY and first == second == third:
            return first
    return None


@exercise(on=domains.POSITIONS.map(as_rows))
def terminal(board):
    """Whether the game is over."""
    return winner(board) is not None or not actions(board)


@exercise(on=domains.FINISHED.map(as_rows))
def utility(board):
    """For a finished game: 1 if X has won, -1 if O has, and 0 for a draw."""
    return {X: 1, O: -1, None: 0}[winner(board)]


def value(board):
    if terminal(board):
        return utility(board)
    values = [value(result(board, action)) for action in actions(board)]
    return max(values) if player(board) == X else min(values)


def best_moves(board):
    return [None] if terminal(board) else [move for move in actions(board) if value(result(board, move)) == value(board)]


@exercise(on=domains.POSITIONS.map(as_rows), any_of=best_moves)
def minimax(board):
    """A best move for the player whose turn it is, or None if the game is over."""
    if terminal(board):
        return None
    choose = max if player(board) == X else min
    return choose(actions(board), key=lambda action: value(result(board, action)))
