"""What is said about an exception is true of the line that raised it."""

import pytest

from tests.support.learner import checked, notebook
from tictac.checker.explaining.errors import explanation

BOARD = "board = new_board(3)\n"


def explained(source):
    with pytest.raises((TypeError, NameError, LookupError, AttributeError, ValueError)) as caught:
        notebook(source)
    return explanation(caught.value)


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize(
    ("source", "said", "not_said"),
    [
        ("LINES = [[1, 2, 3]\n         [4, 5, 6]]", "no comma", "whole number"),
        ("LINES = [(1, 2, 3),\n         (4, 5, 6)\n         (7, 8, 9)]", "no comma", "square brackets"),
        (BOARD + "r, c = 1, 2\nboard[r][c]", "`board` is one flat list", "start at 0"),
        (BOARD + "board[0][1] = 'X'", "`board` is one flat list", "string"),
        (BOARD + "board[1, 2]", "`board` is one flat list", "tuple"),
        (BOARD + "grid = rows(board)\ngrid[3][0]", "not there", "flat"),
        (BOARD + "board[9] = 'X'", "not there", "append"),
        ("marks = []\nmarks[0] = 'X'", "grows with `.append`", "start at 0"),
        ("def f(size):\n    len = 3\n    return len(size)\nf(3)", "`len` holds an int", "a int"),
        ("size = 3\nsize(2)", "is an int", "hides"),
        (BOARD + "board(2)", "square brackets", "hides"),
        (BOARD + "board[object()]", "an object", "a object"),
        (BOARD + "len[board]", "square brackets after it", "missing"),
        ("len()", "that `len` takes", "def"),
        ("[].append()", "that `append` takes", "pair"),
        ("[].append(1, 2)", "pair", "that `append` takes"),
        (BOARD + "is_valid_move(5, board)", "inside `is_valid_move`", "def"),
        ("def a(): return 'x' + 1\ndef b(): return a()\nb()", "Text and numbers", "comes from inside"),
        ("def f():\n    for square in squares: print(square)\nf()", "no line has given it", "Did you mean"),
        ("def f(board): return [boad[n] for n in range(len(board))]\nf([1])", "Did you mean `board`", "cell"),
        ("def f():\n    totl = 0\n    total += 1\nf()", "a variable `totl`", "missing"),
        ("def f(): return found\nf()", "no line has given it", "round"),
        ("import random\nrandom.shuffle({4: 1, 5: 3})", "inside `shuffle`", "put it in"),
        ("def a(n): return n - 1\ndef b(): return a([])\nb()", "what `a` is given", "comes from inside"),
        ("def f():\n    x = 0\n    xx += 1\n    return x\nf()", "Either it is misspelled", "skipped"),
        ("def f(board): return player(board)\nf(1)", "or no line has given `player`", "Did you mean"),
        (BOARD + "board[board.index]", "as if it were a value", "builtin"),
        ("def f(square): return size\nf(1)", "not given `size`", "board_size"),
        (BOARD + "for n, mark in enumerate[board]: pass", "`enumerate` has square brackets", "number of names"),
        (BOARD + "key_of = tuple\n{}[key_of[board]] = 1", "`key_of` has square brackets", "whole list"),
        ("import random\ndice = random.Random\ndice.choice([1])", "`dice` is a class", "too few"),
        ("import tictac\ntictac.squares_ahead(1, [], 3)", "inside `squares_ahead`", "number of names"),
        ("max({})", "nothing to choose from", "list"),
        ("marks: list[str] = [][0]", "not there", "square brackets"),
        (BOARD + "winner(board) >= None", "use `is None`", "`return`"),
        ("best = None\n1 > best", "set to None", "use `is None`"),
        ("[1] + new_board", "as if it were a value", "append"),
        ("def f(): return Counter()\nf()", "from collections import Counter", "Computer"),
        ("def f(): return choice\nf()", "no line has given it", "import"),
        ("def f():\n    for bead in range(3): beads.append(1)\nf()", "no line has given it", "spellings"),
        ("def f(board): return max(board, 1)\nf([])", "compares an int with a list", "numbers"),
        ("def f(): return [n for n in [1]] + [n]\nf()", "only inside those same brackets", "misspelled"),
        ("'/'.join([''.join])", "as if it were a value", "numbers"),
        ("'/'.join([['X']])", "one of these items is a list", "numbers"),
        ("[].strip()", "a list, which has no `strip`", "None"),
        ("[1] - [2]", "`-` cannot work with a list on its left", "append"),
        ("best = 1\nmin(best)", "just one number", "range"),
        ("def f():\n    score = score + 1\nf()", "before this function has given", "hides"),
        ("def f(board):\n    score = score(board)\nf(1)", "hides it", "before"),
        ("def f():\n    print(late)\n    late = 1\nf()", "Line 3 sets it", "missing"),
        ("def f():\n    marks = [marks for n in [1]]\nf()", "before this function has given", "misspelled"),
        ("def f():\n    rows = [1]\n    return rows(0)\nf()", "square brackets", "Rename"),
        ("def f(board): return boards2 + boards2 + board\nf(1)", "Either you meant `board`", "Did you mean"),
        ("def f(): return copy\nf()", "no line has given it", "import"),
        ("class A:\n    def go(self): return (lambda: go())()\nA().go()", "`self.go`", "misspelled"),
        ("import random\ndef f(pick): return 2 * pick\nf(random.choice)", "the wrong name", "its own answer"),
        (
            "class A:\n    def __init__(me): pass\n    def go(me): pass\nA().go(1)",
            "too many values",
            "more than you can see",
        ),
    ],
)
def test_an_exception_is_explained_by_its_real_cause(source, said, not_said):
    text = explained(source)
    assert said in text
    assert not_said not in text


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("lines = [[1, 2, 3], [4, 5, 6]\n             [7, 8, 9]]", "no comma"),
        ("return any(all(board[r][c] != mark for c in range(3)) for r in range(3))", "one flat list"),
    ],
)
def test_a_check_gives_that_explanation_and_names_no_other_mistake(body, said):
    result = checked("has_won", f"def has_won(board, mark):\n    {body}")
    assert said in result.explanation
    assert result.mistake is None


@pytest.mark.parametrize(
    ("name", "source", "said"),
    [
        ("other", "other = lambda mark, extra: mark", "The `lambda` does not take"),
        (
            "Player",
            "class Player:\n    def __init__(self, name, extra): self.x=1",
            "name, extra)`, which is too many",
        ),
    ],
)
def test_when_the_check_makes_the_call_the_parameters_are_to_blame(name, source, said):
    assert said in checked(name, source).explanation


def test_the_caller_is_not_blamed_when_there_is_nothing_else_to_say():
    assert explained("def a(n): n[0] = 1\ndef b(): return a(())\nb()") == ""


def test_nothing_is_claimed_of_a_line_that_cannot_be_read():
    with pytest.raises(IndexError) as caught:
        exec("board = [' '] * 9\nboard[0][1]", {})
    assert "flat" not in explanation(caught.value)
