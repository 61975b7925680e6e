"""4×4, a row and a column on one line, and players with numbers."""

SIZE = 4
NEEDED = 4
board = [["."] * SIZE for _ in range(SIZE)]


def run_from(row, column, down, across):
    places = [(row + down * step, column + across * step) for step in range(NEEDED)]
    return [board[r][c] for r, c in places if 0 <= r < SIZE and 0 <= c < SIZE]


def has_won(mark):
    starts = [(row, column) for row in range(SIZE) for column in range(SIZE)]
    ways = [(0, 1), (1, 0), (1, 1), (1, -1)]
    return any(run_from(*start, *way) == [mark] * NEEDED for start in starts for way in ways)


moves = 0
while True:
    player, mark = moves % 2 + 1, "XO"[moves % 2]
    parts = input(f"PLAYER {player}, row and column: ").split()
    if len(parts) != 2 or any(part not in map(str, range(1, SIZE + 1)) for part in parts):
        continue
    row, column = int(parts[0]) - 1, int(parts[1]) - 1
    if board[row][column] != ".":
        continue
    board[row][column] = mark
    moves += 1
    for each in board:
        print(" ".join(each))
    if has_won(mark):
        print(f"Player {player} wins!")
        break
    if moves == SIZE * SIZE:
        print("Drawn.")
        break
