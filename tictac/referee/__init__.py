"""Plays a whole tic-tac-toe program, through nothing but what it shows and what it is given.

judge.py                  A program in, a verdict out: the place to start reading.
drivers/                  Running it: a function, a file, a command or a window. Each gives a transcript of text.
learning/                 Working out how to play it.
grid.py, plans.py         The board's size and lines, and which games to play on it.
game.py                   One game against it.
checks/                   What went wrong in those games.
faults.py, verdict.py     Each kind of fault in words, and the verdict, which draws itself.
"""
