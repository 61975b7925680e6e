"""The mistakes that lesson 11 knows."""

import ast
import re
from collections.abc import Callable
from typing import Any

from tictac.checking.diagnosis import (
    Evidence,
    Sign,
    Symptom,
    any_of,
    every_miss,
    first_miss,
    from_3x3,
)
from tictac.checking.exercise import Mistake
from tictac.checking.miss import Miss
from tictac.course import written
from tictac.course.common_mistakes import returns_in_first_round
from tictac.course.lessons.widgets.games import Peek, Sight
from tictac.course.lessons.widgets.parts import faces_for
from tictac.game.board import EMPTY
from tictac.game.notation import parse_board
from tictac.game.rules import outcome
from tictac.views.buttons import BUTTON_STYLES
from tictac.views.clicking import NEW_GAME, Click


def _error_says(pattern: str) -> Sign:
    return first_miss(lambda case, miss: miss.error is not None and re.search(pattern, str(miss.error)))


def _number_for_text(wrong_answer: str) -> Mistake:
    nudge = 'A description has to be text, even when it shows a number: `"5"`, and not `5`. `str` makes text.'
    return Mistake("number-for-text", nudge, wrong_answer, _error_says(r"'description' trait .* not the int"))


def _takes_no_button(wrong_answer: str) -> Mistake:
    nudge = (
        "A click always hands its callback one value: the button. "
        "The callback needs a parameter for it, even if it never uses it."
    )
    sign = first_miss(lambda case, miss: miss.got == "refused" and "takes 0 positional" in miss.blocks[-1][1])
    return Mistake("callback-takes-no-button", nudge, wrong_answer, sign)


def _callback_is_none(wrong_answer: str) -> Mistake:
    nudge = (
        "`on_click` needs a function to call later. Brackets after a function's name call it now, and hand over only "
        "what it returns. Are there brackets too many? Or, if that function is meant to make a callback, does it "
        "return it?"
    )
    sign = first_miss(lambda case, miss: miss.got == ("not a function", True))
    return Mistake("callback-is-none", nudge, wrong_answer, sign)


def _late_binding(wrong_answer: str, sign: Sign) -> Mistake:
    nudge = (
        "Whichever button is clicked, the square is the same. A callback looks up its variables when "
        "the click comes, and by then the loop has finished. How can each callback get a variable of its own?"
    )
    return Mistake("late-binding", nudge, wrong_answer, sign)


def _making(item: str, squares: str = "range(1, size * size + 1)") -> str:
    return f"from ipywidgets import Button\ndef make_buttons(size): return [{item} for n in {squares}]"


def _shows(numbers: Callable[[int], Any]) -> Sign:
    """The buttons always show these, given the size."""
    return from_3x3(every_miss(lambda case, miss: miss.got == ("faces", list(map(str, numbers(case.size))))))


_NUMBERED = "Button(description=str(n))"

MAKING = [
    _number_for_text(_making("Button(description=n)")),
    Mistake(
        "description-not-named",
        "A button has many settings, and cannot guess which one your text is meant for.",
        _making("Button(str(n))"),
        _error_says(r"Button.__init__\(\) takes 1 positional argument but 2"),
    ),
    Mistake(
        "no-description",
        "Your buttons are blank. Which line should give each its text? The setting is spelled `description`, and a "
        "widget takes no notice of any that it does not know.",
        _making("Button()"),
        _shows(lambda size: [""] * size * size),
    ),
    Symptom(
        "numbered-from-0",
        "Your buttons are numbered from 0, and squares from 1.",
        _making(_NUMBERED, "range(size * size)"),
        _shows(lambda size: range(size * size)),
        causes=[
            (written.uses("range"), "`range` starts at 0 unless it is told otherwise."),
        ],
    ),
    Symptom(
        "last-square-missing",
        "The last square has no button.",
        _making(_NUMBERED, "range(1, size * size)"),
        _shows(lambda size: range(1, size * size)),
        causes=[
            (written.uses("range"), "`range` stops just before the number that you give it as its end."),
        ],
    ),
    returns_in_first_round(
        """
        from ipywidgets import Button
        def make_buttons(size):
            for square in range(1, size * size + 1):
                return [Button(description=str(square))]
        """,
        any_of(_shows(lambda size: [1]), _shows(lambda size: range(1, size + 1))),
    ),
    Mistake(
        "one-row-only",
        "That is enough for one row. How many squares has the whole board?",
        _making(_NUMBERED, "range(1, size + 1)"),
        _shows(lambda size: range(1, size + 1)),
    ),
    Mistake(
        "one-button-repeated",
        "Putting a button in a list again does not copy it. Each square needs a call to `Button` of its own.",
        _making("button", "range(size * size) for button in [one]") + "\none = Button()",
        first_miss(lambda case, miss: miss.got == ("repeated", None)),
    ),
]


def _refreshing(face: str = "cell_text(board, n)", style: str = "styles[mark]", when: str = "True") -> str:
    return f"""
def refresh_buttons(buttons, board):
    styles = {BUTTON_STYLES}
    for n, (button, mark) in enumerate(zip(buttons, board), 1):
        if {when}:
            button.description, button.button_style = {face}, {style}
"""


def _keeps_the_old(case: Any, miss: Miss) -> bool:
    """Only the free squares are wrong, and they are as they were."""
    kept = [old if new == EMPTY else new for old, new in zip(case.before, case.board, strict=True)]
    return miss.got in [("faces", faces_for(kept)), ("styles", [BUTTON_STYLES[mark] for mark in kept])]


def _leaves_as_it_was(evidence: Evidence, fault: str, look: Callable[[Any], list[str]]) -> bool:
    unchanged = every_miss(lambda case, miss: miss.got == (fault, look(case.before)))
    return unchanged(evidence) and all(case.board == case.before for case in evidence.passes)


REFRESHING = [
    _number_for_text(_refreshing('n if mark == " " else mark')),
    Mistake(
        "makes-new-buttons",
        "You put new buttons in the list, but the ones on the page are still the old ones. "
        "Change the buttons that you are given.",
        """
        from ipywidgets import Button
        def refresh_buttons(buttons, board):
            for index in range(len(board)):
                buttons[index] = Button(description=cell_text(board, index + 1))
        """,
        first_miss(lambda case, miss: miss.got[0] == "replaced"),
    ),
    Mistake(
        "text-never-set",
        "No button's text ever changes. Do you give a value to `.description`, with one `=`, on the buttons that you "
        "are given? A misspelled setting gives no error: it just does nothing.",
        _refreshing("button.description"),
        lambda evidence: _leaves_as_it_was(evidence, "faces", faces_for),
    ),
    Mistake(
        "colour-never-set",
        "The text is right, but no colour ever changes. Do you give a value to `.button_style`, with one `=`? "
        "A misspelled setting gives no error: it just does nothing.",
        _refreshing(style="button.button_style"),
        lambda evidence: _leaves_as_it_was(evidence, "styles", lambda board: [BUTTON_STYLES[mark] for mark in board]),
    ),
    Mistake(
        "free-squares-blank",
        "A free square should show its number. Which ready-made function gives a square's mark or its number?",
        _refreshing("mark"),
        every_miss(lambda case, miss: miss.got == ("faces", [mark.strip() for mark in case.board])),
    ),
    Mistake(
        "old-marks-stay",
        "A button keeps its text and its colour until you change them. The free squares need both set as well, "
        "or a new game would still show the last one.",
        _refreshing(when='mark != " "'),
        every_miss(_keeps_the_old),
    ),
]


def _connecting(callback: str) -> str:
    return f"""
def connect_buttons(buttons, on_square):
    for n, button in enumerate(buttons, 1):
        button.on_click({callback})
"""


def _hears(instead: Callable[[Any, int], object]) -> Sign:
    """Each click is reported as `instead(case, square)`."""
    return from_3x3(every_miss(lambda case, miss: miss.got == ("heard", [instead(case, n) for n in case.clicks])))


def _always_hears_the_last(evidence: Evidence) -> bool:
    """Depending on how the loop counts, it ends on the last square, the last index, or one past the end."""
    return any(_hears(lambda case, square, last=last: last)(evidence) for last in (8, 9, 10))  # type: ignore[misc]


CONNECTING = [
    _late_binding(_connecting("lambda clicked: on_square(n)"), _always_hears_the_last),
    Mistake(
        "called-too-soon",
        "Brackets after `on_square` call it there and then. That call belongs inside a callback, "
        "and it is the callback, without brackets, that goes to `on_click`.",
        _connecting("on_square(n)"),
        first_miss(lambda case, miss: miss.got == ("early", None)),
    ),
    Mistake(
        "button-for-square",
        "A click hands its callback the button, but `on_square` wants a square's number. "
        "It takes a callback of your own to stand between them, and pass on the number.",
        _connecting("on_square"),
        _hears(lambda case, square: "the button itself"),
    ),
    Mistake(
        "index-for-square",
        "It is out by one. Squares are numbered from 1, and list indexes from 0: square 1 is `buttons[0]`.",
        _connecting("lambda clicked: on_square(buttons.index(clicked))"),
        _hears(lambda case, square: square - 1),
    ),
    Mistake(
        "reads-the-description",
        "Your code takes the square from the text on the button. That is only the view, and it changes to X or O. "
        "What never changes is the button's place in the list.",
        _connecting("lambda clicked: on_square(int(clicked.description))"),
        lambda evidence: (
            _error_says(r"invalid literal for int.*'[XO]'")(evidence)
            or _hears(lambda case, square: faces_for(case.board)[square - 1])(evidence)
        ),
    ),
    _takes_no_button(_connecting("lambda: on_square(n)")),
    _callback_is_none(_connecting("None")),
    Mistake(
        "never-connected",
        "No click ever reaches `on_square`. Follow one along: is a callback handed to each button's `on_click(...)`, "
        "and does that callback call `on_square`?",
        _connecting("lambda clicked: on_square"),
        lambda evidence: not evidence.passes and every_miss(lambda case, miss: miss.got == ("heard", []))(evidence),
    ),
]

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
    """Whether a fresh game's buttons show this board after these clicks."""
    miss = evidence.observe(evidence.function, [Peek(3, *clicks)])[0].miss
    return miss is not None and isinstance(miss.got, Sight) and miss.got.faces == faces_for(parse_board(code))


def _behaves(*examples: tuple[list[Click], str]) -> Sign:
    """The failure is in what the game shows, and it shows these boards after these clicks."""
    return from_3x3(
        lambda evidence: (
            isinstance(evidence.miss.got, Sight)
            and evidence.miss.got.clicks[-1:] in [(clicks[-1],) for clicks, _ in examples]
            and all(_shows_after(evidence, code, *clicks) for clicks, code in examples)
        )
    )


def _misses_the_games_variable(kind: type[NameError]) -> Sign:
    """A callback found no value for a name, and the game's own function has a variable of that name."""

    def sign(evidence: Evidence) -> bool:
        error, code = evidence.miss.error, evidence.function.__code__
        name = re.search(r"(?:^name|local variable) '(\w+)'", str(error)) if type(error) is kind else None
        in_a_callback = "The callback" in evidence.miss.did
        return name is not None and in_a_callback and name[1] in code.co_varnames + code.co_cellvars

    return sign


def _heeds_a_click(when_over: bool) -> Sign:
    """The buttons or the label changed at a click that should have been ignored."""

    def sign(case: Any, miss: Miss) -> bool:
        made = len(miss.got.clicks)
        if not made or isinstance(case.clicks[made - 1], str) or case.boards[made] != case.boards[made - 1]:
            return False
        return (outcome(case.boards[made]) is not None) == when_over

    return first_miss(sign)


def _label_lags(case: Any, miss: Miss) -> bool:
    made = len(miss.got.clicks)
    stale = {"", *case.statuses[:made][-1:]}
    return not case.rival and miss.got.faces == faces_for(case.boards[made]) and set(miss.got.texts) <= stale


def _sets_only_its_own_board(node: ast.AST) -> bool:
    """Whether this is a callback that gives a name a new board, with no `nonlocal`."""
    body = node.body if isinstance(node, ast.FunctionDef) and node.col_offset else []
    names = [each for each in body if isinstance(each, ast.Assign) and isinstance(each.targets[0], ast.Name)]
    makes_one = any(written.is_call_of(each.value, "new_board") for each in names)
    return makes_one and not any(isinstance(each, ast.Nonlocal) for each in body)


_EMPTY = ".../.../..."

PLAYING = [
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
        "A button has turned up where a square's number is needed. `on_click` hands its callback the button. "
        "Which of your functions arranges for a callback to get the square?",
        _game("connect_buttons(buttons, on_square)", "for each in buttons: each.on_click(on_square)"),
        _error_says(r"'int' and 'Button'|'Button' and 'int'|indices must be .* not Button"),
    ),
    Symptom(
        "waits-for-moves",
        "Your function never gets as far as returning the game.",
        _game("    return", "    while outcome(board) is None: draw()\n    return"),
        lambda evidence: (
            evidence.miss.kind in ("endless", "input")
            and evidence.miss.got is None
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
        _error_says(r"'children' trait .* expected a Widget, not the list \[Button"),
    ),
    _takes_no_button(_game("on_restart(button)", "on_restart()")),
    _callback_is_none(_game("on_click(on_restart)", "on_click(on_restart(restart))")),
    _late_binding(
        _game("connect_buttons(buttons, on_square)", "[b.on_click(lambda b: on_square(n)) for n, b in pairs]").replace(
            "    def draw", "    pairs = enumerate(buttons, 1)\n    def draw"
        ),
        _behaves(([1], ".../.../..X"), ([2], ".../.../..X")),
    ),
    Mistake(
        "click-changes-nothing",
        "A click on a free square changes no button. Follow it along: are the buttons connected? Does the callback "
        "get as far as making the move, and keep it? Does it then refresh the buttons from that board?",
        _game("board = place_mark", "place_mark"),
        _behaves(([1], _EMPTY), ([5], _EMPTY)),
    ),
    Symptom(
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
        "People can click any button that they like. Which test should turn this click away, and does it?",
        _game(" and is_valid_move(board, square)", ""),
        _heeds_a_click(when_over=False),
    ),
    Mistake(
        "plays-on-after-a-win",
        "The buttons still work when the game is over. Which test should turn this click away, and does it?",
        _game("outcome(board) is None and ", ""),
        _heeds_a_click(when_over=True),
    ),
    Mistake(
        "label-not-updated",
        "The buttons are right, but no label keeps up with them. It has to be in the box that you return, and its "
        "`.value` has to be set at the start, and again after each change to the board.",
        _game("        status.value = status_text(board)\n", "").replace("Label()", "Label(status_text(board))"),
        first_miss(_label_lags),
    ),
    Mistake(
        "games-share-state",
        "One game works, but two get mixed up. Is the board, or a widget, `global` or made outside your function? "
        "Each call has to make its own.",
        _game("nonlocal", "global").replace("(size):\n", "(size):\n    global board\n"),
        first_miss(lambda case, miss: case.rival and isinstance(miss.got, Sight)),
    ),
]
