"""1 to 9 from the top left, bars and dashes, numbered free squares, no opening question."""

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
board = list("123456789")


def draw():
    print("\n---+---+---\n".join(" " + " | ".join(board[start : start + 3]) for start in (0, 3, 6)))


def has_won(mark):
    for a, b, c in LINES:
        if board[a] == board[b] == board[c] == mark:
            return mark
    return None


def ask(mark):
    while True:
        reply = input(f"{mark}, your move: ")
        if reply.isdigit() and reply in board:
            return int(reply) - 1
        print("No such free square.")


mark, moves = "X", 0
draw()
while True:
    board[ask(mark)] = mark
    moves += 1
    draw()
    if has_won(mark):
        print(mark, "wins!")
        break
    if moves == 9:
        print("A draw.")
        break
    mark = "O" if mark == "X" else "X"
