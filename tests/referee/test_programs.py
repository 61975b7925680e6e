"""Programs in every shape, right and faulty. They are refereed as one class, as `tictac grade --programs` does it."""

import sys
from collections import Counter

import pytest

from tests.support.classes import Graded, ipynb, lay_out
from tests.support.programs import program
from tictac.referee.faults import KINDS

pytestmark = pytest.mark.slow

SHAPES = ["plain", "number_pad", "nombres", "velha", "menu", "centre", "from_zero", "scores", "by_rows", "bigger"]
SHAPES += ["named", "buttons", "frames"]
DRAW = 'print("\\n---+---+---\\n".join(" " + " | ".join(board[start : start + 3]) for start in (0, 3, 6)))'
WIN, NEXT = 'print(mark, "wins!")', '    mark = "O" if mark == "X" else "X"\n'
ASK, TAKE = 'reply = input(f"{mark}, your move: ")', "if reply.isdigit() and reply in board:"
TO_THE_DRAW = '    if moves == 9:\n        print("A draw.")\n        break\n'
DEFINITIONS, GAME = program("plain").split('mark, moves = "X", 0')
GAME = 'mark, moves = "X", 0' + GAME
FRESH = 'board = list("123456789")\n'
RETURNED = program(
    "nombres",
    'print("Felicidades,", nombres[turno % 2])',
    "return nombres[turno % 2]",
    'print("Empate")',
    'return "Empate"',
)
NAMED_SQUARES = {row + column: 3 * r + c + 1 for r, row in enumerate("tmb") for c, column in enumerate("xyz")}
MINIMAX = """
def value(mark):
    if has_won("X") or has_won("O"):
        return -1, None
    best = (-2, None) if any(map(str.isdigit, board)) else (0, None)
    for index in [at for at in range(9) if board[at].isdigit()]:
        board[index] = mark
        best = max(best, (-value("XO"[mark == "X"])[0], index))
        board[index] = str(index + 1)
        if best[0] == 1:
            break
    return best
"""


def drawn(code):
    return program("plain", DRAW, code)


def in_rows(cell):
    return drawn(f"for row in (0, 3, 6): print({cell})")


def typed(form):
    """The plain game, with a move typed as a row and a column."""
    table = f"{{{form}: str(r * 3 + c + 1) for r in range(3) for c in range(3)}}"
    return program("plain", ASK, f"reply = {table}.get(input('Move: '), '')")


RIGHT = {name: program(name) for name in SHAPES} | {
    "on one line, from 1": typed('f"{r + 1} {c + 1}"'),
    "with a comma, from 1": typed('f"{r + 1},{c + 1}"'),
    "a small letter and a digit": typed('"abc"[c] + str(r + 1)'),
    "a flat list": drawn("print(board)"),
    "numbers and quoted marks": in_rows("[int(c) if c.isdigit() else c for c in board[row : row + 3]]"),
    "None for a free square": in_rows("[None if c.isdigit() else c for c in board[row : row + 3]]"),
    "nothing for a free square": in_rows("*['' if c.isdigit() else c for c in board[row : row + 3]], sep='|'"),
    "no gaps at all": in_rows("''.join('.' if c.isdigit() else c for c in board[row : row + 3])"),
    "marks 1 and 2": in_rows("[{'X': 1, 'O': 2}.get(c, 0) for c in board[row : row + 3]]"),
    "pictures for marks": in_rows("*[{'X': '❌', 'O': '⭕'}.get(c, '⬜') for c in board[row : row + 3]]"),
    "a guide beside": in_rows(
        "'|'.join(' ' if c.isdigit() else c for c in board[row : row + 3]), '  ', row + 1, row + 2, row + 3"
    ),
    "a guide below": drawn(DRAW + "; print(' 1 | 2 | 3\\n---+---+---\\n 4 | 5 | 6\\n---+---+---\\n 7 | 8 | 9')"),
    "a list of free squares": program(
        "plain", ASK, "reply = input(f'Pick from {[c for c in board if c.isdigit()]}: ')"
    ),
    "no prompt": program("plain", ASK, "reply = input()"),
    "the last move echoed": program(
        "plain", "    moves += 1\n", "    moves += 1\n    print(mark, 'has moved', moves)\n"
    ),
    "taunts by chance": program("plain", ASK, "print(__import__('random').choice(['Hm.', 'Oh!', 'Ha.'])); " + ASK),
    "no last board": program("plain", "    draw()\n    if has", "    if has", NEXT, NEXT + "    draw()\n"),
    "a score": program("plain", WIN, "print('X', int(mark == 'X'), '- O', int(mark == 'O'))"),
    "the winning line starred": program(
        "plain", WIN, "board[:] = ['*' if c == mark else c for c in board]; draw(); print('You win')"
    ),
    "a certain draw called early": program(
        "plain",
        "if moves == 9:",
        "if all({'X', 'O'} <= {board[at] for at in line} for line in LINES):",
    ),
    "the last square filled in": program(
        "plain", "board[ask(mark)] =", "board[ask(mark) if moves < 8 else int(min(board)) - 1] ="
    ),
    "0 to quit": program("plain", ASK, "reply = input('Move, or 0 to quit: ')\n        if reply == '0': quit()"),
    "a bare except": program(
        "plain", ASK, "try: reply = str(int(input('Move: ')))\n        except: print('A number!'); continue"
    ),
    "packages that only decorate": "from colorama import Fore, init\nfrom termcolor import colored\ninit()\n"
    + program("plain", WIN, "print(Fore.RED + colored(mark + ' wins', 'red'))"),
    "scores saved to a file": program("plain", WIN, WIN + "; open('scores.txt', 'a').write(mark)"),
    "a perfect computer": program(
        "plain",
        "\n\ndef ask",
        MINIMAX + "\n\ndef ask",
        "board[ask(mark)]",
        "board[ask(mark) if mark == 'X' else value(mark)[1]]",
    ),
    "who starts next": program("plain", WIN, "print('You win!'); print('XO'[mark == 'X'], 'opens the new game')"),
    "a result that the cell shows": ipynb(RETURNED, "main()"),
    "a result printed by the next cell": ipynb(RETURNED, "result = main()", "print(result)"),
    "nine names that the question lists": program(
        "plain",
        ASK,
        "reply = input('NW, N, NE, W, C, E, SW, S, SE? '); names = 'NW N NE W C E SW S SE'.split()\n"
        "        reply = str(names.index(reply) + 1) if reply in names else ''",
    ),
    "trial cells above": ipynb(
        "from IPython.display import clear_output\n%matplotlib inline",
        DEFINITIONS,
        "ask('X')",
        "board[ask('X')] = 'X'\ndraw()",
        "draw(test_board)",
        "def unfinished(:",
        FRESH + "clear_output()\n" + GAME,
        "has_won('X')",
    ),
    "a notebook whose main is never called": ipynb(program("nombres"), "pedir('Fila')"),
    "names in one cell and moves in the next": ipynb(
        DEFINITIONS, "name = input('Who is X? ')", GAME.replace(WIN, "print(name if mark == 'X' else 'O', 'wins')")
    ),
    "a notebook saved as a script": DEFINITIONS + "ask('X')\nget_ipython().system('ls')\n" + FRESH + GAME,
    "a pause between moves": program("plain", NEXT, NEXT + "    input('Press Enter')\n"),
    "a result that waits for Enter": program("plain", "print(mark,", "input('Over. Hit Enter.'); print(mark,"),
    "the mark asked first": program("plain", "    board[ask", "    mark = input('X or O? ')\n    board[ask"),
    "the mark asked last": program(
        "plain", "board[ask(mark)] = mark", "at = ask(''); mark = board[at] = input('x/o? ')"
    ),
    "Enter for a hint": program(
        "plain", ASK, "reply = input(f'{mark}, a square, or Enter for a hint: ') or min(board)"
    ),
    "names that only the code has": program(
        "plain",
        ASK,
        f"reply = str({NAMED_SQUARES}.get(input(mark)))",
    ),
    "a cursor that moves": program(
        "plain",
        "    moves += 1\n    draw()",
        "    moves += 1\n    print(''.join(f'\\033[{n // 3 * 2 + 1};{n % 3 * 4 + 2}H{c}'"
        " for n, c in enumerate(board) if c == mark), end='\\033[6;1H\\033[J')",
    ),
    "5×5 with four in a row": program("bigger", "SIZE = 4", "SIZE = 5"),
    "4×4 with three in a row": program("bigger", "NEEDED = 4", "NEEDED = 3"),
    "4×4 from 0": program("bigger", "range(1, SIZE + 1)", "range(SIZE)", "]) - 1", "])"),
    "a size that is asked": program("bigger", "SIZE = 4\nNEEDED = 4", "SIZE = NEEDED = int(input('Size? '))"),
    "players in words": program("bigger", "{player} wins", "{['one', 'two'][player - 1]} wins"),
    "one who beats the other": program("scores", "wins, and {waiter} loses", "has beaten {waiter}"),
    "a question that ends the sitting": program(
        "scores", "Another game?", "Quit?", '== "yes"', '!= "yes"', '= "yes"\nw', '= ""\nw'
    ),
    "wins in a row": program(
        "scores",
        "    totals[one_game(blank.copy())] += 1",
        "    last = one_game(blank.copy())\n    totals = {k: (v + 1) * (k == last) for k, v in totals.items()}",
    ),
    "numbered players who swap marks": program(
        "scores",
        *("Square for {mover} (1 to 9)? ", "Player {seats[mover]} ({mover}), move 1-9: "),
        *("{mover} wins, and {waiter} loses.", "Player {seats[mover]} wins."),
        *('{"X": 0, "O": 0, "tie": 0}, ["."] * 9', '{1: 0, 2: 0, 0: 0}, ["."] * 9\nseats = {"X": 1, "O": 2, "tie": 0}'),
        *(
            "[one_game(blank.copy())] += 1",
            '[seats[one_game(blank.copy())]] += 1\n    seats |= {"X": seats["O"], "O": seats["X"]}',
        ),
        *("X {totals['X']}, O {totals['O']}", "Player 1 {totals[1]}, Player 2 {totals[2]}"),
    ),
    "a certain draw, then another game": program(
        "scores", "made < 9:", "any({'X', 'O'} - {cells[n] for n in s} for s in SIDES):"
    ),
    "a window in a notebook": ipynb(*program("buttons").split("\n\n\n")),
}

# On the ninth move, each of these gives the wrong result.
LINE_LEFT_OUT, FALSE_LINE = {"missed-win", "wrong-result"}, {"early-end", "wrong-result"}
FAULTY = {
    "a line left out": (program("plain", ", (2, 4, 6)", ""), LINE_LEFT_OUT),
    "a column left out": (program("number_pad", '"258", ', ""), LINE_LEFT_OUT),
    "a win announced, and played on": (program("plain", WIN + "\n        break", WIN), {"missed-win"}),
    "the computer's win never noticed": (program("centre", ' and not has_won("X")', ""), {"missed-win"}),
    "a line that is none": (program("plain", "(2, 4, 6)", "(2, 4, 6), (1, 2, 3)"), FALSE_LINE),
    "a false line, then Play again": (program("number_pad", '"357"', '"357", "349"'), FALSE_LINE),
    "a false line, then a new game": (program("menu", "(2, 7, 2)", "(2, 7, 2), (1, 4, 1)"), FALSE_LINE),
    "eight moves": (program("nombres", "turno < 9", "turno < 8"), {"early-end"}),
    "a draw that never ends": (program("plain", TO_THE_DRAW, ""), {"missed-draw"}),
    "a draw announced, and played on": (program("velha", 'sys.exit("Deu', 'print("Deu'), {"missed-draw"}),
    "ten moves": (program("nombres", "turno < 9", "turno < 10"), {"missed-draw"}),
    "the loser's mark": (program("plain", WIN, 'print("XO"[mark == "X"], "wins!")'), {"wrong-result"}),
    "the loser's mark, and a score": (
        program(
            "plain",
            WIN,
            "print('XO'[mark == 'X'], 'wins'); print('Score: X', int(mark == 'X'), 'O', int(mark == 'O'))",
        ),
        {"wrong-result"},
    ),
    "a board that is made again": (
        program("plain", "    board[ask", '    board[:] = "123456789"\n    board[ask'),
        {"wrong-turn", "bad-input-accepted"},
    ),
    "the loser's number": (program("number_pad", "{player} has", "{3 - player} has"), {"wrong-result"}),
    "the same name whoever won": (program("nombres", 's,", nombres[turno % 2]', 's,", nombres[0]'), {"wrong-result"}),
    "the same mark whoever won": (program("menu", "is {self.turn}", "is O"), {"wrong-result"}),
    "a ninth-move win called a draw": (
        program("plain", "if has_won(mark)", "if moves < 9 and has_won(mark)"),
        {"wrong-result"},
    ),
    "a ninth-move win also called a draw": (
        program("plain", WIN, WIN + "\n        if moves == 9: print('A draw.')"),
        {"wrong-result"},
    ),
    "a draw called a win": (program("centre", '"Tie!"', '"I won."'), {"wrong-result"}),
    "nothing said at all": (program("plain", WIN, "pass", 'print("A draw.")', "pass"), {"no-result"}),
    "the turn never passes": (program("velha", 'vez = "O" if', 'vez = "X" if'), {"wrong-turn"}),
    "one mark moves twice": (program("nombres", '= "xo"[turno % 2]', '= "xoxooxoxo"[turno]'), {"wrong-turn"}),
    "O lands a square out": (program("plain", "board[ask(mark)]", "board[ask(mark) - (mark == 'O')]"), {"wrong-turn"}),
    "the numbers lie": (
        program(
            "plain", "return int(reply) - 1", "return 9 - int(reply)", "reply in board", "str(10 - int(reply)) in board"
        ),
        {"wrong-turn"},
    ),
    "the computer overwrites": (program("centre", "choice(free())", "choice(range(1, 10))"), {"computer-illegal"}),
    "the computer passes": (
        program(
            "centre",
            '    board[choice(free()) - 1] = "X"',
            '    board[choice(free()) - 1 if len(free()) > 5 else 4] = "X"',
        ),
        {"computer-illegal"},
    ),
    "the menu's computer overwrites": (
        program("menu", "random.choice(free)", "random.randrange(9)", '"1", "2"', '"1",'),
        {"computer-illegal"},
    ),
    "an error at a draw": (program("plain", '"A draw."', "a_draw"), {"crash"}),
    "an error at a win": (program("nombres", '"Felicidades,", nombres[turno % 2]', "nombres[turno]"), {"crash"}),
    "an endless loop on a full board": (
        program(
            "velha",
            'if "." not in casas.values():\n        sys.exit',
            'while "." not in casas.values():\n        print',
        ),
        {"crash"},
    ),
    "int of anything": (program("plain", TAKE, "if str(int(reply)) in board:"), {"bad-input-crash"}),
    "a key that is not there": (program("number_pad", "board.get(key)", "board[key]"), {"bad-input-crash"}),
    "no test of the range": (program("nombres", "1 <= numero <= 3", "1 <= numero"), {"bad-input-crash"}),
    "asked again only once": (program("number_pad", "while board.get", "if board.get"), {"bad-input-accepted"}),
    "a negative row": (program("nombres", "1 <= numero <= 3", "-2 <= numero <= 3"), {"bad-input-accepted"}),
    "a taken square overwritten": (
        program("velha", 'casas.get(casa) != "."', "casa not in casas"),
        {"bad-input-accepted"},
    ),
    "a taken square costs the turn": (
        program("nombres", "            continue", "            turno += 1\n            continue"),
        {"bad-input-accepted"},
    ),
    "a slip uses up one of nine turns": (
        program("nombres", "while turno < 9:", "for _ in range(9):"),
        {"bad-input-accepted"},
    ),
    "only O's typing is unchecked": (
        program("plain", TAKE, "if mark == 'O': int(reply)\n        " + TAKE),
        {"bad-input-crash"},
    ),
    "the computer moves after a slip": (
        program("centre", "        continue", '        board[choice(free()) - 1] = "X"\n        continue'),
        {"bad-input-accepted"},
    ),
    "a forgotten f": (program("scores", 'f"{mover} wins', '"{mover} wins'), {"no-result"}),
    "winner and loser swapped": (
        program("scores", "{mover} wins, and {waiter}", "{waiter} wins, and {mover}"),
        {"wrong-result"},
    ),
    "always player 1": (program("scores", 'f"{mover} wins, and {waiter} loses."', '"Player 1 wins!"'), {"no-result"}),
    "only the score at a win": (
        program("scores", 'print(f"{mover} wins, and {waiter} loses.")', "pass"),
        {"no-result"},
    ),
    "a tie that O wins": (program("scores", "That is a tie.", "O wins!"), {"wrong-result"}),
    "You win, to nobody in particular": (program("velha", "Vez de {vez}", ""), {"no-result"}),
    "You win, whoever won": (program("by_rows", "The computer wins.", "You win."), {"wrong-result"}),
    "the two results swapped": (program("by_rows", 'wins." if turn % 2', 'wins." if not turn % 2'), {"wrong-result"}),
    "always player two": (program("bigger", 'f"Player {player} wins!"', '"player two wins!"'), {"wrong-result"}),
    "the score swapped": (program("scores", "return mover", "return waiter"), {"wrong-tally"}),
    "a score that starts again": (
        program("scores", "    totals[one", "    totals = dict.fromkeys(totals, 0)\n    totals[one"),
        {"wrong-tally"},
    ),
    "a football score swapped": (
        program("scores", "X {totals['X']}, O {totals['O']}", "X {totals['O']} - {totals['X']} O"),
        {"wrong-tally"},
    ),
    "a table of scores swapped": (
        program("scores", "Points so far: X {totals['X']}, O {totals['O']}", "X O\\n{totals['O']} {totals['X']}"),
        {"wrong-tally"},
    ),
    "a tie that scores": (program("scores", 'return "tie"', "return waiter"), {"wrong-tally"}),
    "Quit? on a board that is not cleared": (
        program(
            "scores", "blank.copy()", "blank", "Another game?", "Quit?", '== "yes"', '!= "yes"', '= "yes"\nw', '= ""\nw'
        ),
        {"second-game"},
    ),
    "a window's score never moves": (program("frames", "+= 1", "+= 0"), {"wrong-tally"}),
    "a board that is not cleared": (program("scores", "blank.copy()", "blank"), {"second-game"}),
    "no plays again": (program("scores", 'answer == "yes"', 'answer != "quit"'), {"second-game"}),
    "yes ends it": (program("number_pad", '!= "y"', '!= "y" or True'), {"second-game"}),
    "an error at yes": (program("number_pad", "        break", "        break\n    del draw"), {"second-game"}),
    "a count of moves that is kept": (
        program(
            "scores",
            '    mover, waiter, made = "X", "O", 0',
            '    global made\n    mover, waiter = "X", "O"',
            'answer = "yes"\n',
            'answer, made = "yes", 0\n',
        ),
        {"second-game"},
    ),
    "Reset leaves the buttons disabled": (program("frames", "state=NORMAL", "text=''"), {"second-game"}),
    "two digits": (
        program("scores", "typed not in list(DIGITS)", "not typed or typed not in DIGITS"),
        {"bad-input-crash"},
    ),
    "a range from 0": (program("scores", "(1 to 9)", "(0 to 8)"), {"misleading-prompt"}),
    "a range for the column from 0": (program("by_rows", "(1-3)", "(0-2)"), {"misleading-prompt"}),
    "a third bad reply costs the turn": (
        program(
            "plain",
            "    while True:\n        reply",
            "    for _ in range(3):\n        reply",
            "board[ask(mark)] = mark",
            "if (at := ask(mark)) is not None: board[at] = mark",
        ),
        {"bad-input-accepted"},
    ),
    "4×4 with no rising diagonal": (program("bigger", ", (1, -1)]", "]"), LINE_LEFT_OUT),
    "5×5 with a line that wraps": (
        program("bigger", "SIZE = 4", "SIZE = 5", "0 <= c < SIZE", "c < SIZE"),
        {"early-end", "wrong-result"},
    ),
    "right only on 3×3": (
        program(
            "bigger",
            "SIZE = 4\nNEEDED = 4",
            "SIZE = NEEDED = int(input('Size? '))",
            "moves == SIZE * SIZE",
            "moves == 9",
        ),
        {"early-end"},
    ),
    "a mark on another button": (program("buttons", "clicked(index))", "clicked(min(index, 7)))"), {"wrong-turn"}),
    "a window whose turn never changes": (program("buttons", '"O" if turn == "X" else "X"', '"X"'), {"wrong-turn"}),
    "a window with no draw": (program("frames", 'self.news.set("It is a draw.")', "return False"), {"missed-draw"}),
    "a finished window that takes clicks": (program("frames", 'square["state"] = DISABLED', "pass"), {"missed-win"}),
    "a taken button": (
        program("buttons", '    if buttons[index]["text"]:\n        return\n', ""),
        {"bad-input-accepted"},
    ),
}
NOT_JUDGED = {
    "the loser, in unknown words": program("plain", WIN, "print('XO'[mark == 'X'], 'yn colli')"),
    "colours that it never explained": program("plain", WIN, "print('Red' if mark == 'X' else 'Blue', 'wins')"),
}

PASSWORD = program("nombres", "def main():", "def main():\n    assert input('Clave: ') == 'pez'")
NOT_PLAYED = {
    "no game": ("def double(n):\n    return 2 * n\n", "There is no game in it"),
    "a syntax error": (program("plain", "def draw():", "def draw()"), "Python cannot read line 7"),
    "an error at the start": (program("plain", '"X", 0', '"X", zero'), "NameError"),
    "a missing package": ("import no_such_package\nno_such_package.start()\n" + program("plain"), "no_such_package"),
    "an error at any move": (program("nombres", "return numero - 1", "return str(numero)"), "when a move was typed"),
    "no board": (drawn("pass"), "the whole board is printed"),
    "a password": (PASSWORD, "their answers as replies"),
    "a square that is refused": (program("plain", "reply in board", "reply in board[:8]"), "but not `9`"),
    "4 rows of 5": (
        program(
            "bigger",
            '["."] * SIZE',
            '["."] * 5',
            "range(1, SIZE + 1)",
            "range(1, 6)",
            "if board[row]",
            "if row > 3 or board[row]",
        ),
        "not square",
    ),
    "four in a row that fall": (
        program(
            "bigger", ".split()", ".split() + ['1']", "int(parts[0]) - 1, int(parts[1]) - 1", "3, int(parts[0]) - 1"
        ),
        "another game",
    ),
    "pygame": ("import pygame\npygame.init()\nwhile True:\n    pygame.event.get()", "with pygame"),
    "a Canvas": ("from tkinter import *\nroot = Tk()\nCanvas(root).pack()\nroot.mainloop()", "on a Canvas"),
    "more of Tk than is here": (
        program("buttons", "start()\nwindow", "status.clipboard_clear()\nstart()\nwindow"),
        "does not have here",
    ),
    "a loop": ("while True:\n    pass\ninput()", "kept running"),
    "a flood": ("while True:\n    print('x' * 100_000)\ninput()", "kept running"),
    "Python killed": ("import os\nos.abort()\ninput()", "made Python itself stop"),
}
if sys.platform == "linux":  # Elsewhere nothing limits memory, and this would take the machine's.
    NOT_PLAYED["all the memory"] = ("hoard = [bytearray(2**28) for _ in range(99)]\ninput()", "MemoryError")


@pytest.fixture(scope="module")
def verdicts(tmp_path_factory):
    sources = RIGHT | NOT_JUDGED | {name: case[0] for name, case in (FAULTY | NOT_PLAYED).items()}
    names = {name: f"s{number}.{'ipynb' if sources[name][0] == '{' else 'py'}" for number, name in enumerate(sources)}
    folder = lay_out(tmp_path_factory.mktemp("programs"), {f"in/{names[name]}": sources[name] for name in sources})
    files = Graded(folder / "out", folder / "in", "--programs").files
    by_name = {label.rpartition("/")[2]: entry["referee"] for label, entry in files.items()}
    return {name: by_name[file] for name, file in names.items()}


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_program_passes(verdicts, name):
    verdict = verdicts[name]
    assert (verdict["rules"], verdict["input"], verdict["faults"]) == ("passed", "passed", []), verdict


@pytest.mark.parametrize("name", FAULTY)
def test_a_faulty_program_is_accused_of_its_own_fault_and_no_other(verdicts, name):
    verdict = verdicts[name]
    assert {fault["id"] for fault in verdict["faults"]} == FAULTY[name][1], verdict
    assert {group for group in ("rules", "input") if verdict[group] == "failed"} == {
        KINDS[id].group for id in FAULTY[name][1]
    }


@pytest.mark.parametrize("name", NOT_PLAYED)
def test_a_program_that_cannot_be_played_is_told_why(verdicts, name):
    verdict = verdicts[name]
    assert (verdict["played"], verdict["rules"], verdict["input"], verdict["faults"]) == (
        False,
        *["not judged"] * 2,
        [],
    )
    assert NOT_PLAYED[name][1] in verdict["reason"]


@pytest.mark.parametrize("name", NOT_JUDGED)
def test_where_it_cannot_tell_the_endings_are_side_by_side(verdicts, name):
    verdict = verdicts[name]
    assert (verdict["rules"], verdict["faults"]) == ("not judged", [])
    assert [title for title, _ in verdict["blocks"]] == ["When X has won:", "When O has won:", "After a draw:"]


def test_a_bigger_board_is_said_to_be_so(verdicts):
    names = ["bigger", "5×5 with four in a row", "4×4 with three in a row"]
    found = [[verdicts[name][key] for key in ("size", "in_a_row", "exhaustive")] for name in names]
    assert found == [[4, 4, False], [5, 4, False], [4, 3, False]]
    assert "5×5" in verdicts["a size that is asked"]["notes"][-1]


def test_each_fault_is_found_in_two_shapes(verdicts):
    shapes = {(fault["id"], FAULTY[name][0][:40]) for name in FAULTY for fault in verdicts[name]["faults"]}
    counts = Counter(id for id, _ in shapes)
    assert [id for id in KINDS if counts[id] < 2] == []


@pytest.mark.parametrize(
    ("name", "moves"),
    [("a line left out", 5), ("a line that is none", 5), ("a draw that never ends", 9), ("int of anything", 1)],
)
def test_the_transcript_is_the_shortest(verdicts, name, moves):
    assert len(verdicts[name]["faults"][0]["replies"]) == moves


def test_two_people_are_chosen_from_a_menu_and_played_through_every_position(verdicts):
    assert [verdicts["menu"][key] for key in ("opening", "opponent", "exhaustive")] == [["2"], "human", True]


def test_a_game_that_beats_the_computer_is_told_but_is_no_fault(verdicts):
    assert verdicts["centre"]["opponent"] == verdicts["a perfect computer"]["opponent"] == "computer"
    assert len(verdicts["centre"]["beaten_by"]["replies"]) == 3
    assert verdicts["a perfect computer"]["beaten_by"] is None
