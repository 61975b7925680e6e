from tictac.authoring import whole_program

my_game = whole_program(
    "my_game",
    hints=[
        "Which is the first milestone without a tick? Work on that alone. What would a person at the keyboard see, "
        "line by line, if it worked?",
        "Play the referee's game yourself: run `my_game()` in a new cell, and type the same replies. Put a `print` "
        "just before the step that goes wrong, to see what your variables hold there.",
        "Make the board inside `my_game`, so that each game gets a new one. Then one loop does a turn: ask, put the "
        "mark, print the board, see whether the game is over, and only then change whose turn it is.",
        "Test for a win before you test for a full board, since the ninth move can win. Both tests must leave the "
        "loop: `return` does that.",
        "Give asking a function of its own, with its own `while` loop, that returns only when it has a free square. "
        "Look at the reply while it is still text, before `int` can fail on it.",
    ],
)
