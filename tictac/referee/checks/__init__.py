"""What a program did wrong. Each check passes only on what it saw, and otherwise raises `CannotTell`.

play.py            Moves, turns and endings: the place to start reading.
results.py         Whether it says who won.
words.py           What the players are called, and what a line says of them.
sitting.py         Playing again.
tally.py           The running score.
bad_input.py       Replies that are no move.
prompts.py         The range that its question names.
"""
