"""Plays a whole tic-tac-toe program, through nothing but what it reads and prints.

judge.py                  A program in, a verdict out: the place to start reading.
program.py                What a program is to the referee, and the transcript of one run:
  function.py               ... a Python function;
  files.py, candidates.py   ... the game in a script or a notebook, with decorations.py for the packages it may lack;
  command.py                ... or any command, on a pseudo-terminal.
opening.py, setup.py      Working out how to play it:
  replies.py                ... what to say to its opening questions,
  notations.py              ... how a move is typed,
  board_reader.py           ... and how its board is drawn.
game.py, plans.py         One game against it, and which games to play.
rules.py, results.py      What went wrong in those games, and in what was said at the end of them.
bad_input.py              What went wrong when the typing was bad.
faults.py, verdict.py     Each kind of fault in words, and the verdict, which draws itself.
"""
