"""Give each button a callback that reports its own square."""

from collections.abc import Callable
from typing import Any

from tictac.authoring import Mistake, exercise
from tictac.authoring.cases import Function, Miss, Reason, Via, ViaCall, board_source
from tictac.authoring.display import buttons_for, connect_buttons, counted, listed, shown, some_of
from tictac.authoring.signs import Evidence, Sign, any_of, every_miss, first_miss, from_3x3
from tictac.game.board import EMPTY, Board, Square, board_size, new_board
from tictac.game.notation import parse_board
from tictac.lessons.lesson11_widgets.buttons import CALLS_PER_BUTTON, faces_for, failed_click, widgets
from tictac.lessons.lesson11_widgets.mistakes import callback_is_none, error_says, late_binding, takes_no_button

TOO_SOON = "too soon"
WRONG_CALLS = "wrong calls"


class _TheButton:
    """Stands for a button that `on_square` was given."""

    def __repr__(self) -> str:
        return "<the button itself>"


THE_BUTTON = _TheButton()


def _squares_heard(connect_buttons: Function, board: Board, clicks: list[Square]) -> list[Any] | Miss:
    """What `on_square` is given, when buttons that show a board are connected and then clicked."""
    buttons = buttons_for(board)
    heard: list[Any] = []

    def on_square(square: Any) -> None:  # Not a Recorder: `on_square(square=5)` is right, and `on_square()` not.
        heard.append(square)

    connect_buttons(list(buttons), on_square)
    if heard:
        did = f"`on_square` was called {counted(len(heard), 'time')} before anything was clicked."
        return Miss("conduct", did, wanted="It should be called only by a click.", squares=(), fault=TOO_SOON)
    for square in clicks:
        if miss := failed_click(buttons[square - 1], f"square {square}"):
            return miss
    return [THE_BUTTON if any(item is button for button in buttons) else item for item in heard]


def _clicking(case: ViaCall) -> str:
    return f"Clicking {listed((f'square {square}' for square in case.clicks), 'and then')}"


def _miss(case: ViaCall, heard: list[Any]) -> Miss:
    calls = f"called {some_of([f'`on_square({shown(item)})`' for item in heard], 4)}"
    did = f"{_clicking(case)} {calls if heard else 'did not call `on_square`'}."
    return Miss("conduct", did, heard, fault=WRONG_CALLS)


def _wanted(case: ViaCall, miss: Miss) -> Reason:
    calls = listed((f"`on_square({square})`" for square in case.clicks), "and then")
    return f"{_clicking(case)} should call {calls}.", case.clicks


def _code(case: ViaCall, name: str) -> str:
    start = f"demo = buttons_for({board_source(case.args[0])}); heard = []; {name}(demo, heard.append)"
    return f"{start}; click_on(demo, {', '.join(map(str, case.clicks))}); heard"


def _cases() -> list[tuple[Board, list[Square]]]:
    widgets()
    cases = []
    for played in map(parse_board, ["XOX/XOO/OXX", "XO../..../..../..XO", "XO.../...../...../...../...XO"]):
        empty, last = new_board(board_size(played)), len(played)
        cases += [(empty, [square]) for square in range(1, last + 1)]
        cases += [(empty, [last, 1]), (empty, [2, 2])]
        cases += [(played, [square]) for square, mark in enumerate(played, start=1) if mark != EMPTY]
    return cases


task = exercise(
    connect_buttons,
    via=Via(
        _squares_heard,
        miss=_miss,
        wanted=_wanted,
        code=_code,
        call=lambda case, name: f"{name}(buttons, on_square)",
        calls=lambda case: CALLS_PER_BUTTON * len(case.board),
    ),
    expected=lambda board, clicks: clicks,
    cases=_cases,
    on="by clicking every button of a 3×3, a 4×4 and a 5×5 board",
    hints=[
        "How would you connect just one button, if you knew its square?",
        "Look at `take_orders` above. Write a helper like it, which is given a button, its square and `on_square`.",
        "In the helper, define a callback with one parameter, whose only line is `on_square(square)`. "
        "Give the callback to `button.on_click`, with no brackets after its name.",
        "Then `connect_buttons` is a loop over the squares, which calls the helper with `buttons[square - 1]`, "
        "`square` and `on_square`.",
    ],
)


def _connecting(callback: str) -> str:
    return f"""
def connect_buttons(buttons, on_square):
    for n, button in enumerate(buttons, 1):
        button.on_click({callback})
"""


def _hears(instead: Callable[[ViaCall, Square], object]) -> Sign:
    """Each click is reported as `instead(case, square)`."""

    def fits(case: ViaCall, miss: Miss) -> object:
        return miss.fault == WRONG_CALLS and miss.got == [instead(case, square) for square in case.clicks]

    return from_3x3(every_miss(fits))


def _always_hears(number: int) -> Sign:
    return _hears(lambda case, square: number)


def _hears_nothing(evidence: Evidence) -> bool:
    silent = every_miss(lambda case, miss: miss.fault == WRONG_CALLS and not miss.got)
    return not evidence.passes and silent(evidence)


task.add(
    # Depending on how the loop counts, it ends on the last index, the last square, or one past the end.
    late_binding(_connecting("lambda clicked: on_square(n)"), any_of(*map(_always_hears, (8, 9, 10)))),
    Mistake(
        "called-too-soon",
        "Brackets after `on_square` call it at once. That call belongs inside a callback, "
        "and it is the callback, without brackets, that goes to `on_click`.",
        _connecting("on_square(n)"),
        first_miss(lambda case, miss: miss.fault == TOO_SOON),
    ),
    Mistake(
        "button-for-square",
        "A click gives its callback the button, but `on_square` wants a square's number. "
        "You need a callback of your own between them, which passes on the number.",
        _connecting("on_square"),
        _hears(lambda case, square: THE_BUTTON),
    ),
    Mistake(
        "index-for-square",
        "A number is wrong by 1. Squares are numbered from 1, and list indexes from 0: square 1 is `buttons[0]`.",
        _connecting("lambda clicked: on_square(buttons.index(clicked))"),
        _hears(lambda case, square: square - 1),
    ),
    Mistake(
        "reads-the-description",
        "Your code takes the square from the text on the button. That is only the view, and it changes to X or O. "
        "What never changes is the button's place in the list.",
        _connecting("lambda clicked: on_square(int(clicked.description))"),
        any_of(
            error_says(r"invalid literal for int.*'[XO]'"),
            _hears(lambda case, square: faces_for(case.board)[square - 1]),
        ),
    ),
    takes_no_button(_connecting("lambda: on_square(n)")),
    callback_is_none(_connecting("None")),
    Mistake(
        "never-connected",
        "No click ever reaches `on_square`. Follow one click: is a callback given to each button's `on_click(...)`, "
        "and does that callback call `on_square`?",
        _connecting("lambda clicked: on_square"),
        _hears_nothing,
    ),
)
