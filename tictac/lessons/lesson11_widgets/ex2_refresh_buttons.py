"""Make the buttons show a board, in both their text and their colour."""

import operator
from collections.abc import Callable
from typing import Any

from tictac.authoring import Mistake, domains, exercise
from tictac.authoring.boards import BIGGER_SIZES, every_board, last_moves
from tictac.authoring.cases import Function, Miss, Via, ViaCall, board_source, changed_miss
from tictac.authoring.display import BUTTON_STYLES, faces, make_buttons, refresh_buttons
from tictac.authoring.running import hidden_widgets
from tictac.authoring.signs import Evidence, Sign, every_miss, first_miss
from tictac.game.board import EMPTY, Board, Square, board_size, cell_text
from tictac.game.moves import place_mark
from tictac.lessons.lesson11_widgets.buttons import differing, face_words, faces_for, widgets
from tictac.lessons.lesson11_widgets.mistakes import number_for_text

STRIDE = 97  # Each board follows the one a move before it. One in so many also follows an empty and a full one.

WRONG_FACES = "wrong faces"
WRONG_STYLES = "wrong styles"
REPLACED = "replaced"


def _styles_for(board: Board) -> list[str]:
    return [BUTTON_STYLES[mark] for mark in board]


def _showing_afterwards(refresh_buttons: Function, board: Board, before: Board) -> tuple[list[str], ...] | Miss:
    """The text and the style of buttons that showed `before`, and are now to show `board`."""
    buttons = _buttons_showing(before)
    given, original = list(buttons), list(board)
    refresh_buttons(given, board)
    if board != original:
        miss = changed_miss(original, board)
        start = f"trial = {board_source(original)}"
        miss.code = lambda name: f"{start}; {name}(buttons_for({board_source(before)}), trial); trial"
        return miss
    if given != buttons and faces(buttons) != faces_for(board):
        return _wrong_face(faces(buttons), board, before, REPLACED)
    return faces(buttons), [button.button_style for button in buttons]


def _buttons_showing(board: Board) -> list[Any]:
    """New buttons for each of 5,478 boards would take seconds, so one set is used again."""
    key = (__name__, len(board))
    if key not in hidden_widgets.props:
        hidden_widgets.props[key] = make_buttons(board_size(board))
    buttons: list[Any] = hidden_widgets.props[key]
    for button, face, mark in zip(buttons, faces_for(board), board, strict=True):
        settings = hidden_widgets.trait_values(button)
        settings["description"], settings["button_style"] = face, BUTTON_STYLES[mark]
    return buttons


def _miss(case: ViaCall, got: tuple[list[str], list[str]]) -> Miss:
    (found_faces, found), (wanted_faces, wanted) = got, case.expected
    if found_faces != wanted_faces:
        return _wrong_face(found_faces, case.args[0], case.before, WRONG_FACES)
    square = differing(found, wanted)[0]
    did = f"The button for square {square} has the `button_style` `{found[square - 1]!r}`."
    return _at(square, case.before, did, f"It should be `{wanted[square - 1]!r}`.", found, WRONG_STYLES)


def _wrong_face(found: list[str], board: Board, before: Board, fault: str) -> Miss:
    wanted = faces_for(board)
    square = differing(found, wanted)[0]
    did = f"The button for square {square} shows {face_words(found[square - 1])}."
    return _at(square, before, did, f"It should show `{wanted[square - 1]!r}`.", found, fault)


def _at(square: Square, before: Board, did: str, wanted: str, found: list[str], fault: str) -> Miss:
    mark = before[square - 1]
    earlier = "" if mark == EMPTY else f" Before the call, it was showing `{mark!r}`."
    return Miss("conduct", did + earlier, found, wanted, squares=[square], fault=fault)


def _code(case: ViaCall, name: str) -> str:
    board, before = map(board_source, case.args)
    return f"demo = buttons_for({before}); grid = board_grid(demo); {name}(demo, {board}); grid"


def _a_move_earlier(board: Board) -> Board:
    return place_mark(board, EMPTY, last_moves(board)[-1]) if "X" in board else board


def _cases() -> list[tuple[Board, Board]]:
    widgets()
    cases = []
    for size in (3, *BIGGER_SIZES):
        boards = [board for board in every_board() if len(board) == size * size]
        empty, full = boards[0], boards[-1]
        cases += [(board, _a_move_earlier(board)) for board in boards]
        cases += [(empty, board) for board in boards[1:19]]
        cases += [(board, before) for board in boards[::STRIDE] for before in (empty, full)]
    return cases


task = exercise(
    refresh_buttons,
    via=Via(
        _showing_afterwards,
        matches=operator.eq,
        miss=_miss,
        wanted=lambda case, miss: ("It should make the buttons show this board.", ()),
        code=_code,
        call=lambda case, name: f"{name}(buttons, {board_source(case.board)})",
        calls=lambda case: 2,  # The line to paste is several statements, which cannot go in a loop as one call can.
    ),
    expected=lambda board, before: (faces_for(board), _styles_for(board)),
    cases=_cases,
    on=domains.POSITIONS.and_bigger(),
    hints=[
        "Think about one square first. Which button is square 5's, and which two of its settings have to be right?",
        "Loop over the squares. The button is `buttons[square - 1]`, and its mark is `board[square - 1]`.",
        "Set both settings on every button, the free ones too. The description is `cell_text(board, square)`.",
        'A dictionary can pick the colour: with `styles = {"X": "primary", "O": "warning", " ": ""}`, '
        "set `button.button_style = styles[board[square - 1]]`.",
    ],
)


def _refreshing(face: str = "cell_text(board, n)", style: str = "styles[mark]", when: str = "True") -> str:
    return f"""
def refresh_buttons(buttons, board):
    styles = {BUTTON_STYLES}
    for n, (button, mark) in enumerate(zip(buttons, board), 1):
        if {when}:
            button.description, button.button_style = {face}, {style}
"""


def _keeps_the_old(case: ViaCall, miss: Miss) -> bool:
    """Only the free squares are wrong, and they are as they were."""
    kept = [old if new == EMPTY else new for old, new in zip(case.before, case.board, strict=True)]
    return (miss.fault, miss.got) in [(WRONG_FACES, faces_for(kept)), (WRONG_STYLES, _styles_for(kept))]


def _leaves_as_it_was(fault: str, look: Callable[[Board], list[str]]) -> Sign:
    def sign(evidence: Evidence) -> bool:
        unchanged = every_miss(lambda case, miss: miss.fault == fault and miss.got == look(case.before))
        return unchanged(evidence) and all(case.board == case.before for case in evidence.passes)

    return sign


task.add(number_for_text(_refreshing('n if mark == " " else mark')))


@task.mistake(
    "makes-new-buttons",
    "You put new buttons in the list, but the ones on the page are still the old ones. "
    "Change the buttons that you are given.",
    sign=first_miss(lambda case, miss: miss.fault == REPLACED),
)
def _():
    from ipywidgets import Button

    def refresh_buttons(buttons, board):
        for index in range(len(board)):
            buttons[index] = Button(description=cell_text(board, index + 1))


task.add(
    Mistake(
        "text-never-set",
        "No button's text ever changes. Do you give a value to `.description`, with one `=`, on the buttons that you "
        "are given? A misspelled setting gives no error: it just does nothing.",
        _refreshing("button.description"),
        _leaves_as_it_was(WRONG_FACES, faces_for),
    ),
    Mistake(
        "colour-never-set",
        "The text is right, but no colour ever changes. Do you give a value to `.button_style`, with one `=`? "
        "A misspelled setting gives no error: it just does nothing.",
        _refreshing(style="button.button_style"),
        _leaves_as_it_was(WRONG_STYLES, _styles_for),
    ),
    Mistake(
        "free-squares-blank",
        "A free square should show its number. Which ready-made function gives a square's mark or its number?",
        _refreshing("mark"),
        every_miss(lambda case, miss: miss.fault == WRONG_FACES and miss.got == [mark.strip() for mark in case.board]),
    ),
    Mistake(
        "old-marks-stay",
        "A button keeps its text and its colour until you change them. The free squares need both set as well, "
        "or a new game would still show the last one.",
        _refreshing(when='mark != " "'),
        every_miss(_keeps_the_old),
    ),
)
