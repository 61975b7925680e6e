"""A window as a class: rows packed in frames, text variables, a computer that moves after a delay, and Reset."""

import random
from tkinter import DISABLED, LEFT, NORMAL, Button, Frame, Label, StringVar, Tk

LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]


class App(Tk):
    def __init__(self):
        super().__init__()
        self.title("Noughts and crosses")
        self.news, self.score = StringVar(), StringVar()
        self.cells, self.squares, self.wins = [StringVar() for _ in range(9)], [], {"X": 0, "O": 0}
        for start in (0, 3, 6):
            row = Frame(self)
            row.pack()
            for index in range(start, start + 3):
                self.squares.append(Button(row, textvariable=self.cells[index], command=lambda at=index: self.take(at)))
                self.squares[-1].pack(side=LEFT)
        Label(self, textvariable=self.news).pack()
        Label(self, textvariable=self.score).pack()
        Button(self, text="Reset", command=self.reset).pack()
        self.reset()

    def reset(self):
        self.news.set("")
        self.score.set(f"Score: you {self.wins['X']}, computer {self.wins['O']}")
        for cell, square in zip(self.cells, self.squares, strict=True):
            cell.set(" ")
            square.configure(state=NORMAL)

    def take(self, index):
        if self.goes_on_after(index, "X"):
            self.after(20, self.answer)

    def answer(self):
        self.goes_on_after(random.choice([at for at in range(9) if self.cells[at].get() == " "]), "O")

    def goes_on_after(self, index, mark):
        self.cells[index].set(mark)
        self.squares[index].configure(state=DISABLED)
        if any(all(self.cells[int(at)].get() == mark for at in line) for line in LINES):
            self.wins[mark] += 1
            self.news.set("You win!" if mark == "X" else "The computer wins!")
            for square in self.squares:
                square["state"] = DISABLED
        elif all(cell.get() != " " for cell in self.cells):
            self.news.set("It is a draw.")
        return not self.news.get()


App().mainloop()
