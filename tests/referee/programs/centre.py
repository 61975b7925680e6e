"""The computer opens in the centre and then picks at random. Boxes several lines tall; 1 to 9."""

from random import choice

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
board = [1, 2, 3, 4, "X", 6, 7, 8, 9]


def free():
    return [cell for cell in board if cell not in ("X", "O")]


def draw():
    for start in (0, 3, 6):
        print("+-------" * 3 + "+\n" + "|       " * 3 + "|")
        print("".join(f"|   {cell}   " for cell in board[start : start + 3]) + "|")
        print("|       " * 3 + "|")
    print("+-------" * 3 + "+")


def has_won(mark):
    return any(all(board[index] == mark for index in line) for line in LINES)


while free() and not has_won("X"):
    draw()
    reply = input("Enter your move: ")
    if reply not in map(str, free()):
        continue
    board[int(reply) - 1] = "O"
    if has_won("O"):
        break
    board[choice(free()) - 1] = "X"
draw()
print("You won!" if has_won("O") else "I won." if has_won("X") else "Tie!")
