"""A menu, classes, a letter and a digit, colour, underscores, and a new game that starts unasked."""

import random
from time import sleep

COLOURS = {"X": "\033[31mX\033[0m", "O": "\033[34mO\033[0m", "_": "_"}
NAMES = [letter + digit for letter in "ABC" for digit in "123"]


class Game:
    def __init__(self, alone):
        self.cells, self.alone, self.turn = ["_"] * 9, alone, "X"

    def show(self):
        print("\033[2J\033[H   1 2 3")
        for row, letter in enumerate("ABC"):
            print(letter, "|" + "|".join(COLOURS[cell] for cell in self.cells[row * 3 : row * 3 + 3]) + "|")

    def has_line(self):
        cuts = [(0, 3, 1), (3, 6, 1), (6, 9, 1), (0, 9, 3), (1, 9, 3), (2, 9, 3), (0, 9, 4), (2, 7, 2)]
        return [self.turn] * 3 in [self.cells[slice(*cut)] for cut in cuts]

    def choose(self):
        free = [index for index in range(9) if self.cells[index] == "_"]
        if self.alone and self.turn == "O":
            sleep(1)
            return random.choice(free)
        while True:
            name = input(f"{self.turn} to play: ")
            if name in NAMES and NAMES.index(name) in free:
                return NAMES.index(name)
            input("That will not do. Press Enter.")

    def play(self):
        while "_" in self.cells:
            self.show()
            self.cells[self.choose()] = self.turn
            if self.has_line():
                self.show()
                return f"The winner is {self.turn}"
            self.turn = "O" if self.turn == "X" else "X"
        return "No winner"


if __name__ == "__main__":
    choice = input("1. Play the computer\n2. Two players\n3. Quit\nChoose: ")
    while choice in ("1", "2"):
        print(Game(alone=choice == "1").play())
