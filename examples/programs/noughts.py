"""A game with two of the usual faults in it, for the referee to find."""

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
grid = ["."] * 9
player = "X"
while True:
    spot = int(input(player + ", where? "))
    if spot < 1 or spot > 9 or grid[spot - 1] != ".":
        continue
    grid[spot - 1] = player
    for row in (grid[:3], grid[3:6], grid[6:]):
        print(*row)
    if "." not in grid:
        print("It's a tie.")
        break
    if any(grid[a] == grid[b] == grid[c] == player for a, b, c in LINES):
        print(player, "wins!")
        break
    player = "O" if player == "X" else "X"
