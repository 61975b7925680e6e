"""Make the buttons show a board, in both their text and their colour."""

from collections.abc import Callable
from typing import Any

from tictac.authoring import domains, exercise
from tictac.authoring.boards import BIGGER_SIZES, every_board, last_moves
from tictac.checking.cases import Case, Function, Reason, board_source, changed_miss
from tictac.checking.comparing.failure import Miss
from tictac.checking.exercise import Mistake
from tictac.checking.explaining.diagnosis import Evidence, Sign, every_miss, first_miss
from tictac.checking.running import hidden_widgets
from tictac.game.board import EMPTY, Board, Square, cell_text
from tictac.game.moves import place_mark
from tictac.lessons.lesson11_widgets.buttons import differing, face_words, faces_for, widgets
from tictac.lessons.lesson11_widgets.mistakes import number_for_text
from tictac.views.buttons import BUTTON_STYLES, make_buttons, refresh_buttons
from tictac.views.clicking import faces

STRIDE = 97  # Each board follows the one a move before it. One in so many also follows an empty and a full one.

WRONG_FACES = "wrong faces"
WRONG_STYLES = "wrong styles"
REPLACED = "replaced"


def _styles_for(board: Board) -> list[str]:
    return [BUTTON_STYLES[mark] for mark in board]


class Refresh(Case):
    """Buttons that show one board are to show another."""

    board: Board
    calls = 2  # The line to paste is several statements, which cannot go in a loop as one call can.

    def __init__(self, board: Board, before: Board) -> None:
        self.board, self.before = board, before

    def run(self, function: Function) -> Miss | None:
        buttons = self._buttons()
        given, board = list(buttons), list(self.board)
        function(given, board)
        if board != self.board:
            miss = changed_miss(self.board, board)
            miss.code = self._code_showing_the_board
            return miss
        found, wanted = faces(buttons), faces_for(board)
        if found != wanted:
            square = differing(found, wanted)[0]
            did = f"The button for square {square} shows {face_words(found[square - 1])}."
            fault = WRONG_FACES if given == buttons else REPLACED
            return self._miss(did, f"It should show `{wanted[square - 1]!r}`.", square, found, fault)
        found, wanted = [button.button_style for button in buttons], _styles_for(board)
        if found != wanted:
            square = differing(found, wanted)[0]
            did = f"The button for square {square} has the `button_style` `{found[square - 1]!r}`."
            return self._miss(did, f"It should be `{wanted[square - 1]!r}`.", square, found, WRONG_STYLES)
        return None

    def _buttons(self) -> list[Any]:
        """New buttons for each of 5,478 boards would take seconds, so one set is used again."""
        key = (Refresh, len(self.board))
        if key not in hidden_widgets.props:
            hidden_widgets.props[key] = make_buttons(self.size)
        buttons: list[Any] = hidden_widgets.props[key]
        for button, face, mark in zip(buttons, faces_for(self.before), self.before, strict=True):
            settings = hidden_widgets.trait_values(button)
            settings["description"], settings["button_style"] = face, BUTTON_STYLES[mark]
        return buttons

    def _miss(self, did: str, wanted: str, square: Square, found: list[str], fault: str) -> Miss:
        mark = self.before[square - 1]
        earlier = "" if mark == EMPTY else f" Before the call, it was showing `{mark!r}`."
        return Miss("conduct", did + earlier, found, wanted, squares=[square], fault=fault)

    def code(self, name: str) -> str:
        start = f"demo = buttons_for({board_source(self.before)}); grid = board_grid(demo)"
        return f"{start}; {name}(demo, {board_source(self.board)}); grid"

    def _code_showing_the_board(self, name: str) -> str:
        return f"trial = {board_source(self.board)}; {name}(buttons_for({board_source(self.before)}), trial); trial"

    def call(self, name: str) -> str:
        return f"{name}(buttons, {board_source(self.board)})"

    def wanted(self, miss: Miss) -> Reason:
        return "It should make the buttons show this board.", ()


def _a_move_earlier(board: Board) -> Board:
    return place_mark(board, EMPTY, last_moves(board)[-1]) if "X" in board else board


def _cases() -> list[Case]:
    widgets()
    cases: list[Case] = []
    for size in (3, *BIGGER_SIZES):
        boards = [board for board in every_board() if len(board) == size * size]
        empty, full = boards[0], boards[-1]
        cases += [Refresh(board, _a_move_earlier(board)) for board in boards]
        cases += [Refresh(empty, board) for board in boards[1:19]]
        cases += [Refresh(board, before) for board in boards[::STRIDE] for before in (empty, full)]
    return cases


task = exercise(
    refresh_buttons,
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


def _keeps_the_old(case: Refresh, miss: Miss) -> bool:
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
