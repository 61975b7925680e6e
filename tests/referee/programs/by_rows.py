"""A random computer, and a row that is refused when it is full, before any column is asked for."""

import random

rows = [["_", "_", "_"] for _ in "123"]


def has_line(mark):
    cells = sum(rows, [])  # noqa: RUF017
    cuts = [cells[0:3], cells[3:6], cells[6:9], cells[0::3], cells[1::3], cells[2::3], cells[0::4], cells[2:7:2]]
    return [mark] * 3 in cuts


def persons_move():
    while True:
        row = input("Row (1-3): ")
        if row in ("1", "2", "3") and "_" in rows[int(row) - 1]:
            column = input("Column (1-3): ")
            if column in ("1", "2", "3") and rows[int(row) - 1][int(column) - 1] == "_":
                return int(row) - 1, int(column) - 1
        print("There is no room there.")


for turn in range(9):
    mark = "XO"[turn % 2]
    places = [(down, across) for down in range(3) for across in range(3) if rows[down][across] == "_"]
    down, across = random.choice(places) if turn % 2 else persons_move()
    rows[down][across] = mark
    for each in rows:
        print(*each)
    print("=====")
    if has_line(mark):
        print("The computer wins." if turn % 2 else "You win.")
        break
else:
    print("A tie.")
