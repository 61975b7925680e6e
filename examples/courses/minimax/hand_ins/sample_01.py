"""A player that never loses. TASKS.md says what each function must do."""

import copy
import math

X, O, EMPTY = "X", "O", None


def player(board):
    marks = [mark for row in board for mark in row]
    return O if marks.count(X) > marks.count(O) else X


def actions(board):
    free = set()
    for i, row in enumerate(board):
        for j, mark in enumerate(row):
            if mark == EMPTY:
                free.add((i, j))
    return free


def result(board, action):
    if action not in actions(board):
        raise ValueError("not a free square")
    new = copy.deepcopy(board)
    new[action[0]][action[1]] = player(board)
    return new


def winner(board):
    for mark in (X, O):
        for n in range(3):
            if board[n][0] == board[n][1] == board[n][2] == mark or board[0][n] == board[1][n] == board[2][n] == mark:
                return mark
        if board[0][0] == board[1][1] == board[2][2] == mark or board[0][2] == board[1][1] == board[2][0] == mark:
            return mark


def terminal(board):
    return winner(board) is not None or all(EMPTY not in row for row in board)


def utility(board):
    if winner(board) is None:
        return 0
    return 1 if winner(board) == X else -1


def highest(board):
    if terminal(board):
        return utility(board)
    best = -math.inf
    for action in actions(board):
        best = max(best, lowest(result(board, action)))
    return best


def lowest(board):
    if terminal(board):
        return utility(board)
    best = math.inf
    for action in actions(board):
        best = min(best, highest(result(board, action)))
    return best


def minimax(board):
    if terminal(board):
        return None
    if player(board) == X:
        return max(actions(board), key=lambda action: lowest(result(board, action)))
    return min(actions(board), key=lambda action: highest(result(board, action)))
