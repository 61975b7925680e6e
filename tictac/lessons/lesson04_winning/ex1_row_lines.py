"""`row_lines`: the square numbers of each row."""

from tictac.authoring import domains, exercise
from tictac.authoring.cases import as_list, same_groups
from tictac.authoring.mistakes import written
from tictac.authoring.mistakes.families import one_row_repeated, returns_in_first_round
from tictac.authoring.signs import first_miss
from tictac.game.rules import row_lines
from tictac.lessons.lesson04_winning.line_lists import which_line

task = exercise(
    row_lines,
    on=domains.EACH_SIZE,
    matches=same_groups,
    wanted=which_line,
    on_empty_board=True,
    returns_squares=True,
    hints=[
        "On 3×3 the rows start at squares 1, 4 and 7. How do you get those from the row numbers 0, 1 and 2?",
        "A row starts at square `row * size + 1`. `list(range(first, stop))` gives the numbers from `first` on.",
        "For each `row` in `range(size)`, calculate `first`, then append `list(range(first, first + size))` to a list.",
    ],
)


@task.mistake(one_row_repeated)
def _(size):
    table, line = [], []
    for square in range(1, size * size + 1):
        line.append(square)
        if square % size == 0:
            table.append(line)
    return table


@task.mistake(
    "flat-list",
    "That is one flat list. Each row has to be a list of its own, inside the answer.",
    sign=first_miss(lambda case, miss: as_list(miss.got) == list(range(1, case.size**2 + 1))),
    causes=[
        (
            written.JOINS_LISTS,
            "If you join the rows with `+`, it adds the items of one list to another; `.append` puts it in as a "
            "single item.",
        ),
    ],
)
def _(size):
    return list(range(1, size * size + 1))


@task.mistake("row-and-column-swapped", "Those are the columns. Along a row, the squares go up by one each time.")
def _(size):
    return [list(range(n, size * size + 1, size)) for n in range(1, size + 1)]


@task.mistake(
    "rows-overlap",
    "Each of your rows starts just one square after the one before. How far apart should their starts be?",
)
def _(size):
    return [list(range(n, n + size)) for n in range(1, size + 1)]


@task.mistake(
    "stops-one-short",
    "Each row is one short.",
    causes=[(written.uses("range"), "`range` stops just before its second number.")],
)
def _(size):
    return [list(range(n * size + 1, n * size + size)) for n in range(size)]


@task.mistake(
    returns_in_first_round, sign=first_miss(lambda case, miss: miss.got in (case.expected[:1], case.expected[0]))
)
def _(size):
    for first in range(1, size * size, size):
        return [list(range(first, first + size))]
