"""Put the parts together into a whole game, with a label and a `New game` button."""

import ast
import re

from tictac.authoring import Mistake, exercise
from tictac.authoring.cases import Miss, Via, ViaCall
from tictac.authoring.display import NEW_GAME, Click, clickable_game
from tictac.authoring.mistakes import written
from tictac.authoring.signs import Evidence, Sign, any_of, first_miss, from_3x3
from tictac.game.notation import parse_board
from tictac.game.rules import outcome
from tictac.lessons.lesson11_widgets.buttons import faces_for, was_in_a_callback
from tictac.lessons.lesson11_widgets.game_cases import CLICKING, WRONG_SIGHT, Game, game_cases, sights
from tictac.lessons.lesson11_widgets.mistakes import callback_is_none, error_says, late_binding, takes_no_button

task = exercise(
    clickable_game,
    via=CLICKING,
    expected=Game.expected,
    cases=game_cases,
    on="by clicking through {cases} games, with a win on every 3×3 and 4×4 line, draws, clicks that should do nothing "
    "and restarts",
    samples=True,
    hints=[
        "It has the same shape as `make_counter`. What is the state here? Which widgets are the view? "
        "Which two kinds of click can change the state?",
        "Start with no callbacks. Make the board, the buttons, a label and the `New game` button. Write a `draw()` "
        "that refreshes the buttons and sets the label, call it once, and return a `VBox` of the widgets.",
        "Add `on_square(square)`, starting with `nonlocal board`. If the game is not over and the move is valid, "
        "place the mark of whoever's turn it is, keep the new board, and draw.",
        "Add `on_restart(button)`. It also starts with `nonlocal board`, and then makes a new board, and draws.",
        "Before the `return`, connect them: `connect_buttons(buttons, on_square)` and `restart.on_click(on_restart)`.",
    ],
)


_GAME = """
from ipywidgets import Button, Label, VBox
def clickable_game(size):
    board = new_board(size)
    buttons, status, restart = make_buttons(size), Label(), Button(description="New game")
    def draw():
        refresh_buttons(buttons, board)
        status.value = status_text(board)
    def on_square(square):
        nonlocal board
        if outcome(board) is None and is_valid_move(board, square):
            board = place_mark(board, whose_turn(board), square)
        draw()
    def on_restart(button):
        nonlocal board; board = new_board(size); draw()
    connect_buttons(buttons, on_square)
    restart.on_click(on_restart)
    draw()
    return VBox([status, board_grid(buttons), restart])
"""


def _game(right: str, wrong: str) -> str:
    return _GAME.replace(right, wrong)


def _shows_after(evidence: Evidence, code: str, *clicks: Click) -> bool:
    """Whether a fresh game's buttons show this board after these clicks, whatever they showed before."""
    via = Via(sights, lambda sight, wanted: wanted in (None, sight.faces), calls=CLICKING.calls)
    case = ViaCall(via, [*[None] * len(clicks), faces_for(parse_board(code))], Game(3, *clicks))
    return evidence.observe(evidence.function, [case])[0].miss is None


def _behaves(*examples: tuple[list[Click], str]) -> Sign:
    """The failure is in what the game shows, and it shows these boards after these clicks."""
    return from_3x3(
        lambda evidence: (
            evidence.miss.fault == WRONG_SIGHT
            and evidence.miss.got.clicks[-1:] in [(clicks[-1],) for clicks, _ in examples]
            and all(_shows_after(evidence, code, *clicks) for clicks, code in examples)
        )
    )


def _misses_the_games_variable(kind: type[NameError]) -> Sign:
    """A callback found no value for a name, and the game's own function has a variable of that name."""

    def sign(evidence: Evidence) -> bool:
        error, code = evidence.miss.error, evidence.function.__code__
        name = re.search(r"(?:^name|local variable) '(\w+)'", str(error)) if type(error) is kind else None
        return name is not None and was_in_a_callback(evidence.miss) and name[1] in code.co_varnames + code.co_cellvars

    return sign


def _heeds_a_click(when_over: bool) -> Sign:
    """The buttons or the label changed at a click that should have been ignored."""

    def sign(case: ViaCall, miss: Miss) -> bool:
        made = len(miss.got.clicks) if miss.fault == WRONG_SIGHT else 0
        if not made or isinstance(case.clicks[made - 1], str) or case.boards[made] != case.boards[made - 1]:
            return False
        return (outcome(case.boards[made]) is not None) == when_over

    return first_miss(sign)


def _label_lags(case: ViaCall, miss: Miss) -> bool:
    if miss.fault != WRONG_SIGHT or case.rival:
        return False
    made = len(miss.got.clicks)
    stale = {"", *case.statuses[:made][-1:]}
    return miss.got.faces == faces_for(case.boards[made]) and set(miss.got.texts) <= stale


def _sets_only_its_own_board(node: ast.AST) -> bool:
    """Whether this is a callback that gives a name a new board, with no `nonlocal`."""
    body = node.body if isinstance(node, ast.FunctionDef) and node.col_offset else []
    names = [each for each in body if isinstance(each, ast.Assign) and isinstance(each.targets[0], ast.Name)]
    makes_one = any(written.is_call_of(each.value, "new_board") for each in names)
    return makes_one and not any(isinstance(each, ast.Nonlocal) for each in body)


_EMPTY = ".../.../..."


task.add(
    Mistake(
        "missing-nonlocal",
        "Giving a name a value inside a callback makes a new variable, which belongs to the callback alone. "
        "Which word tells Python that you mean the one outside it?",
        _game("        nonlocal board\n", ""),
        _misses_the_games_variable(UnboundLocalError),
        says_it_all=True,
    ),
    Mistake(
        "global-for-nonlocal",
        "Your game has a variable of that name, but the callback looks for it outside every function. "
        "Is the callback defined inside `clickable_game`? And does it say `nonlocal`, and not `global`?",
        _game("nonlocal", "global"),
        _misses_the_games_variable(NameError),
    ),
    Mistake(
        "button-for-square",
        "There is a button where a square's number is needed. `on_click` gives its callback the button. "
        "Which of your functions arranges for a callback to get the square?",
        _game("connect_buttons(buttons, on_square)", "for each in buttons: each.on_click(on_square)"),
        error_says(r"'int' and 'Button'|'Button' and 'int'|indices must be .* not Button"),
    ),
    Mistake(
        "waits-for-moves",
        "Your function never gets as far as returning the game.",
        _game("    return", "    while outcome(board) is None: draw()\n    return"),
        lambda evidence: (
            evidence.miss.kind in ("endless", "input")
            and not was_in_a_callback(evidence.miss)
            and evidence.case is evidence.exercise.cases[0]
        ),
        causes=[
            (
                any_of(written.has_a(ast.While), written.uses("input", "ask_move", "play_game")),
                "If it has a loop that waits for moves, take that out: a game of buttons has no main loop, "
                "and each click runs a callback instead.",
            ),
        ],
    ),
    Mistake(
        "list-in-a-box",
        "Each thing in a box has to be a widget, and a list of buttons is not one. Which function makes it into one?",
        _game("board_grid(buttons)", "buttons"),
        error_says(r"'children' trait .* expected a Widget, not the list \[Button"),
    ),
    takes_no_button(_game("on_restart(button)", "on_restart()")),
    callback_is_none(_game("on_click(on_restart)", "on_click(on_restart(restart))")),
    late_binding(
        _game("connect_buttons(buttons, on_square)", "[b.on_click(lambda b: on_square(n)) for n, b in pairs]").replace(
            "    def draw", "    pairs = enumerate(buttons, 1)\n    def draw"
        ),
        _behaves(([1], ".../.../..X"), ([2], ".../.../..X")),
    ),
    Mistake(
        "click-changes-nothing",
        "A click on a free square changes no button. Follow the click: are the buttons connected? Does the callback "
        "get as far as making the move, and keep it? Does it then refresh the buttons from that board?",
        _game("board = place_mark", "place_mark"),
        _behaves(([1], _EMPTY), ([5], _EMPTY)),
    ),
    Mistake(
        "old-board-kept",
        "The game still remembers the old board. Is the `New game` button given a callback, and does that callback "
        "replace the game's own board?",
        _game("nonlocal board; ", ""),
        _behaves(([1, NEW_GAME, 2], "XO./.../..."), ([NEW_GAME], _EMPTY)),
        causes=[
            (written.has(_sets_only_its_own_board), "Without `nonlocal`, it only makes a variable of its own."),
        ],
    ),
    Mistake(
        "view-not-refreshed",
        "The board is new, but the buttons do not show it until the next move. "
        "Whenever the state changes, the view has to be drawn again.",
        _game("; draw()", ""),
        _behaves(([1, NEW_GAME], "X../.../..."), ([1, NEW_GAME, 2], ".X./.../...")),
    ),
    Mistake(
        "plays-on-a-taken-square",
        "People can click any button that they like. Which test should ignore this click, and does it?",
        _game(" and is_valid_move(board, square)", ""),
        _heeds_a_click(when_over=False),
    ),
    Mistake(
        "plays-on-after-a-win",
        "The buttons still work when the game is over. Which test should ignore this click, and does it?",
        _game("outcome(board) is None and ", ""),
        _heeds_a_click(when_over=True),
    ),
    Mistake(
        "label-not-updated",
        "The buttons are right, but no label changes with them. It has to be in the box that you return, and its "
        "`.value` has to be set at the start, and again after each change to the board.",
        _game("        status.value = status_text(board)\n", "").replace("Label()", "Label(status_text(board))"),
        first_miss(_label_lags),
    ),
    Mistake(
        "games-share-state",
        "One game works, but two get mixed up. Is the board, or a widget, `global` or made outside your function? "
        "Each call has to make its own.",
        _game("nonlocal", "global").replace("(size):\n", "(size):\n    global board\n"),
        first_miss(lambda case, miss: case.rival and miss.fault == WRONG_SIGHT),
    ),
)
