"""Make a list of buttons, one for each square, that show the squares' numbers."""

from collections.abc import Callable, Iterable

from tictac.authoring import Mistake, domains, exercise
from tictac.authoring.cases import Function, Miss, Reason, Via, ViaCall, as_list
from tictac.authoring.display import counted, faces, make_buttons, shown, some_of, wording
from tictac.authoring.mistakes import written
from tictac.authoring.mistakes.families import returns_in_first_round
from tictac.authoring.signs import Sign, any_of, every_miss, first_miss, from_3x3
from tictac.game.board import new_board
from tictac.lessons.lesson11_widgets.buttons import CALLS_PER_BUTTON, face_words, faces_for, widgets
from tictac.lessons.lesson11_widgets.mistakes import error_says, number_for_text

ONE_WIDGET = "one widget"
NOT_A_BUTTON = "not a button"
REPEATED = "repeated"
WRONG_FACES = "wrong faces"


def _faces_made(make_buttons: Function, size: int) -> list[str] | Miss:
    got = make_buttons(size)
    buttons = as_list(got)
    if buttons is None and isinstance(got, widgets().Widget):
        return Miss("conduct", f"You returned one {type(got).__name__}, and not a list.", fault=ONE_WIDGET)
    if buttons is None:
        return Miss("value", wording.returned(got), got)
    for item in buttons:
        if not isinstance(item, widgets().Button):
            return Miss("conduct", f"Your list holds `{shown(item)}`, which is not a button.", fault=NOT_A_BUTTON)
    if len(buttons) > 1 and len(set(buttons)) == 1:
        did = f"Your list holds the same button {len(buttons)} times, and it shows {face_words(faces(buttons)[0])}."
        return Miss("conduct", did, fault=REPEATED)
    return faces(buttons)


def _expected(size: int) -> list[str]:
    widgets()
    return faces_for(new_board(size))


def _miss(case: ViaCall, found: list[str]) -> Miss:
    showing = some_of([f"`{face}`" if face else "nothing" for face in found], 10) if any(found) else "nothing"
    did = f"Your list has {counted(len(found), 'button')}{f', showing {showing}' if found else ''}."
    return Miss("conduct", did, found, fault=WRONG_FACES)


def _wanted(case: ViaCall, miss: Miss) -> Reason:
    count = len(case.expected)
    return f"It should return a list of {count} buttons, showing `1` to `{count}` in order.", ()


task = exercise(
    make_buttons,
    on=domains.EACH_SIZE,
    via=Via(
        _faces_made,
        miss=_miss,
        wanted=_wanted,
        code=lambda case, name: f"{name}({case.size})",
        calls=lambda case: CALLS_PER_BUTTON * case.size**2,
    ),
    expected=_expected,
    hints=[
        "How many buttons does the board need, and what are the first and last numbers on them?",
        "Start with an empty list. Loop over `range(1, size * size + 1)`, and append a button for each square.",
        "A description must be text, so each button is `Button(description=str(square))`. "
        "Return the list after the loop.",
    ],
)


def _making(item: str, squares: str = "range(1, size * size + 1)") -> str:
    return f"from ipywidgets import Button\ndef make_buttons(size): return [{item} for n in {squares}]"


def _shows(numbers: Callable[[int], Iterable[object]]) -> Sign:
    """The buttons always show these, given the size."""
    return from_3x3(
        every_miss(lambda case, miss: miss.fault == WRONG_FACES and miss.got == list(map(str, numbers(case.size))))
    )


_NUMBERED = "Button(description=str(n))"


task.add(
    number_for_text(_making("Button(description=n)")),
    Mistake(
        "description-not-named",
        "A button has many settings, and cannot guess which one your text is meant for.",
        _making("Button(str(n))"),
        error_says(r"Button.__init__\(\) takes 1 positional argument but 2"),
    ),
    Mistake(
        "no-description",
        "Your buttons are blank. Which line should give each its text? The setting is spelled `description`, and a "
        "widget ignores any that it does not know.",
        _making("Button()"),
        _shows(lambda size: [""] * size * size),
    ),
    Mistake(
        "numbered-from-0",
        "Your buttons are numbered from 0, and squares from 1.",
        _making(_NUMBERED, "range(size * size)"),
        _shows(lambda size: range(size * size)),
        causes=[
            (written.uses("range"), "`range` starts at 0 unless it is told otherwise."),
        ],
    ),
    Mistake(
        "last-square-missing",
        "The last square has no button.",
        _making(_NUMBERED, "range(1, size * size)"),
        _shows(lambda size: range(1, size * size)),
        causes=[
            (written.uses("range"), "`range` stops just before the number that you give it as its end."),
        ],
    ),
)


@task.mistake(returns_in_first_round, sign=any_of(_shows(lambda size: [1]), _shows(lambda size: range(1, size + 1))))
def _():
    from ipywidgets import Button

    def make_buttons(size):
        for square in range(1, size * size + 1):
            return [Button(description=str(square))]


task.add(
    Mistake(
        "one-row-only",
        "That is enough for one row. How many squares has the whole board?",
        _making(_NUMBERED, "range(1, size + 1)"),
        _shows(lambda size: range(1, size + 1)),
    ),
)


@task.mistake(
    "one-button-repeated",
    "Putting a button in a list again does not copy it. Each square needs a call to `Button` of its own.",
    sign=first_miss(lambda case, miss: miss.fault == REPEATED),
)
def _():
    from ipywidgets import Button

    def make_buttons(size):
        return [Button()] * size * size
