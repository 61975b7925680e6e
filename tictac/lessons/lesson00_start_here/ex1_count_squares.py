"""`count_squares`: how many squares a board has, as a first taste of a check."""

from tictac.authoring import domains, exercise


def count_squares(size: int) -> int:
    """How many squares a board of this size has."""
    return size * size


task = exercise(
    count_squares,
    on=domains.EACH_SIZE,
    why=lambda size: (f"{size} rows of {size}", ()),
    hints=[
        "A board has 3 rows with 3 squares in each. What calculation gives you 9?",
        "The function is told the size. Do the same calculation with `size` in place of each 3. "
        "Python multiplies with `*`.",
        "Replace the `...` with one line that starts with `return`, followed by your calculation. Keep it indented.",
    ],
)


@task.mistake("adds-for-multiplies", "That is the number of squares in two rows. How many rows are there?")
def _(size):
    return size + size


@task.mistake(
    "caret-for-power", 'In Python, `^` does not mean "to the power of". That is written `**`, or you can multiply.'
)
def _(size):
    return size ^ 2
