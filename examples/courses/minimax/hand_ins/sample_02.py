"""A player that never loses. TASKS.md says what each function must do."""

X, O, EMPTY = "X", "O", None
CELLS = [(i, j) for i in range(3) for j in range(3)]
LINES = [CELLS[n::3] for n in range(3)] + [CELLS[n : n + 3] for n in (0, 3, 6)] + [CELLS[::4], CELLS[2:7:2]]


def player(board):
    return X if len(actions(board)) % 2 == 1 else O


def actions(board):
    return {(i, j) for i, j in CELLS if not board[i][j]}


def result(board, action):
    after = board.copy()
    after[action[0]][action[1]] = player(board)
    return after


def winner(board):
    for line in LINES:
        marks = {board[i][j] for i, j in line}
        if len(marks) == 1:
            return marks.pop()


def terminal(board):
    return bool(winner(board)) or len(actions(board)) == 0


def utility(board):
    raise NotImplementedError


def minimax(board):
    if terminal(board):
        return None
    for action in actions(board):
        if winner(result(board, action)):
            return action
    return min(actions(board))
