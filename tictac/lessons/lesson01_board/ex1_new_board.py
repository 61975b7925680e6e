"""`new_board`: an empty board of any size."""

import ast

from tictac.authoring import domains, exercise
from tictac.authoring.cases import as_list
from tictac.authoring.mistakes import written
from tictac.authoring.signs import first_miss, fixed_by, on_result
from tictac.game.board import EMPTY, new_board

task = exercise(
    new_board,
    on=domains.EACH_SIZE,
    why=lambda size: (f"a list of {size * size} spaces", ()),
    hints=[
        "How many squares does a board of this size have, and what is in each of them at the start?",
        '`["a"] * 4` makes `["a", "a", "a", "a"]`. What should be in the brackets here, and how many times?',
        'Return a list that holds one space, `[" "]`, multiplied by the number of squares, which is `size * size`.',
    ],
)


@task.mistake("size-squares", "That is enough squares for one row. How many does the whole board need?")
def _(size):
    return [" "] * size


@task.mistake(
    "board-of-rows",
    "That is a list of rows. Our board is one flat list, with no lists inside it.",
    sign=first_miss(lambda case, miss: all(as_list(row) for row in miss.got) and len(miss.got) == case.size),
)
def _(size):
    return [[" "] * size] * size


@task.mistake(
    "dummy-slot",
    "There is one item too many. A board has one for each square, and no more.",
    sign=fixed_by(on_result(lambda got: got[1:])),
)
def _(size):
    return ["#"] + [" "] * size * size


@task.mistake(
    "one-long-string",
    "That is one long string of spaces. Each square needs to be an item of its own in a list.",
    sign=first_miss(lambda case, miss: miss.got in ("".join(case.expected), ["".join(case.expected)])),
    causes=[(written.has_a(ast.Mult), "Is it the string that you multiply, or the list?")],
)
def _(size):
    return [" " * size * size]


@task.mistake(
    "wrong-empty",
    'The length is right. A free square holds one space, `" "`, with the space between the quotes.',
    sign=first_miss(lambda case, miss: len(as_list(miss.got) or []) == case.size**2 and EMPTY not in miss.got),
)
def _(size):
    return [""] * size * size
