"""Both players named at a win, a running score, and a question after each game."""

SIDES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
DIGITS = "123456789"


def picture(cells):
    print(f"{'|'.join(cells[:3])}\n{'|'.join(cells[3:6])}\n{'|'.join(cells[6:])}")


def one_game(cells):
    mover, waiter, made = "X", "O", 0
    while made < 9:
        typed = input(f"Square for {mover} (1 to 9)? ")
        if typed not in list(DIGITS) or cells[int(typed) - 1] != ".":
            continue
        cells[int(typed) - 1] = mover
        made += 1
        picture(cells)
        if any(cells[a] == cells[b] == cells[c] == mover for a, b, c in SIDES):
            print(f"{mover} wins, and {waiter} loses.")
            return mover
        mover, waiter = waiter, mover
    print("That is a tie.")
    return "tie"


totals, blank = {"X": 0, "O": 0, "tie": 0}, ["."] * 9
answer = "yes"
while answer == "yes":
    totals[one_game(blank.copy())] += 1
    print(f"Points so far: X {totals['X']}, O {totals['O']}")
    answer = input("Another game? (yes/no) ")
