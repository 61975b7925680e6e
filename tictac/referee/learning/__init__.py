"""Working out how to play a program.

opening.py         The search for a way to its first move: the place to start reading.
replies.py         What to say to its opening questions.
notations.py       How a move is typed.
board_reader.py    How its board is drawn.
setup.py           All that was learned.
"""
