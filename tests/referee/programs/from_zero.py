"""0 to 8, a board of blanks and spaces with backspaces in it, `sys.stdin`, and words for the loser, not the winner."""

import sys


def main():
    held = {"x": set(), "o": set()}
    lines = [{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}]
    for number, (mark, other) in enumerate(["xo", "ox"] * 4 + ["xo"], start=1):
        while True:
            print(f"Move {number}, for {mark}:")
            reply = sys.stdin.readline().strip()
            if reply in list("012345678") and int(reply) not in held["x"] | held["o"]:
                break
        held[mark].add(int(reply))
        for index in range(9):
            print("x" if index in held["x"] else "o" if index in held["o"] else " ", end=" ,")
            print("\b\n" if index % 3 == 2 else "\b ", end="")
        if any(line <= held[mark] for line in lines):
            print(f"Bad luck, {other} loses in {number} moves.")
            return
    print("Stalemate.")


main()
