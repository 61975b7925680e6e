"""`earliest_win`: the first turn on which anybody can have won."""

from tictac.authoring import domains, exercise
from tictac.authoring.cases import same_number
from tictac.authoring.signs import every_miss
from tictac.game.early_exit import earliest_win

task = exercise(
    earliest_win,
    on=domains.EACH_SIZE,
    matches=same_number,
    why=lambda size: (f"X needs {size} moves, and O moves in between", ()),
    hints=[
        "Write out the quickest win on 3×3 as a list of turns: X, O, X... Now do the same for 4×4.",
        "X needs `size` moves. How many moves has O had by the time that X makes the last of them?",
        "O has had one fewer than X. Return X's moves and O's moves added together.",
    ],
)


@task.mistake(
    "threshold-off-by-one",
    "Your answer is 1 too big or 1 too small. "
    "Count the turns of the quickest game, with the winning move as the last of them.",
    sign=every_miss(lambda case, miss: abs(miss.got - case.expected) == 1),
)
def _(size):
    return 2 * size


@task.mistake("forgets-the-opponent", "That is how many moves X needs. O is taking turns in between.")
def _(size):
    return size
