"""`random_move`: a player that takes any free square, by chance."""

from tictac.authoring import domains, exercise
from tictac.authoring.mistakes import written
from tictac.authoring.randomness import Variety
from tictac.authoring.signs import every_miss, first_miss, not_
from tictac.game.board import EMPTY
from tictac.game.moves import free_squares
from tictac.game.players import random_move
from tictac.lessons.lesson07_computer_player.player_cases import is_taken, never_varies, random_cases

task = exercise(
    random_move,
    cases=random_cases,
    on=domains.UNFINISHED.and_bigger(),
    returns_squares=True,
    hints=[
        "Which function gives you the squares that there are to choose from?",
        "`random.choice(some_list)` picks one item from a list.",
        "Return `random.choice(...)`, with the free squares of the board in the brackets.",
    ],
)


@task.mistake(
    "marks-for-squares",
    "That is what is in a square, and not its number. A board holds only marks and spaces. "
    "Which function gives you the numbers to choose from?",
    sign=first_miss(lambda case, miss: miss.kind == "value" and miss.got == EMPTY),
)
def _():
    import random

    def random_move(board):
        return random.choice([mark for mark in board if mark == " "])


@task.mistake(
    "never-varies",
    "It is a legal move, but always the same one. Where should it make a new random choice, on each call?",
    sign=first_miss(never_varies),
    causes=[(written.uses("seed"), "A seed starts the random numbers again from the same place.")],
)
def _(board):
    return free_squares(board)[0]


@task.mistake(
    "taken-square-chosen",
    "Somebody is already on that square. How does your code make sure that the number which it returns is "
    "a free square?",
    sign=every_miss(is_taken),
)
def _():
    import random

    def random_move(board):
        return random.randint(1, len(board))


@task.mistake(
    "some-squares-never-chosen",
    "One end of the list never comes up.",
    sign=first_miss(lambda case, miss: isinstance(case, Variety) and case.size == 3 and miss.squares in ([1], [9])),
    causes=[
        (not_(written.uses("choice")), "`random.choice` means that you do not have to calculate the limits yourself.")
    ],
)
def _():
    import random

    def random_move(board):
        return random.choice(free_squares(board)[:-1] or free_squares(board))
