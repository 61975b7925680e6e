"""The clickable game of lesson 11, as the lesson builds it. ipywidgets is imported only when a widget is made."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib import resources
from math import isqrt
from typing import Any

from tictac.game.board import EMPTY, Board, Square, board_size, cell_text, new_board
from tictac.game.moves import is_valid_move, place_mark, whose_turn
from tictac.game.rules import outcome
from tictac.views.clicking import NEW_GAME

Widget = Any

BUTTON_STYLES = {"X": "primary", "O": "warning", EMPTY: ""}


def make_buttons(size: int) -> list[Widget]:
    """A new button for each square, showing the square's number."""
    from ipywidgets import Button

    return [Button(description=str(square)) for square in range(1, size * size + 1)]


def refresh_buttons(buttons: Sequence[Widget], board: Board) -> None:
    """Make the buttons show this board, whatever they showed before."""
    for square, button in enumerate(buttons, start=1):
        button.description = cell_text(board, square)
        button.button_style = BUTTON_STYLES[board[square - 1]]


def connect_buttons(buttons: Sequence[Widget], on_square: Callable[[Square], object]) -> None:
    """From now on, a click on a button calls `on_square` with that button's square."""

    def connect_one(button: Widget, square: Square) -> None:  # Each call has a `square` of its own.
        button.on_click(lambda _button: on_square(square))

    for square, button in enumerate(buttons, start=1):
        connect_one(button, square)


def clickable_game(size: int) -> Widget:
    """A game for two people, as one widget."""
    from ipywidgets import Button, Label, VBox

    board = new_board(size)
    buttons = make_buttons(size)
    status = Label()
    restart = Button(description=NEW_GAME)

    def draw() -> None:
        refresh_buttons(buttons, board)
        status.value = status_text(board)

    def on_square(square: Square) -> None:
        nonlocal board
        if outcome(board) is None and is_valid_move(board, square):
            board = place_mark(board, whose_turn(board), square)
            draw()

    def on_restart(_button: Widget) -> None:
        nonlocal board
        board = new_board(size)
        draw()

    connect_buttons(buttons, on_square)
    restart.on_click(on_restart)
    draw()
    return VBox([status, board_grid(buttons), restart])


def status_text(board: Board) -> str:
    """A few words on how the game stands: "X to move", "O wins" or "It is a draw"."""
    result = outcome(board)
    if result is None:
        return f"{whose_turn(board)} to move"
    return "It is a draw" if result == "draw" else f"{result} wins"


def buttons_for(board: Board) -> list[Widget]:
    """Ready-made buttons that show this board, to try things on."""
    buttons = make_buttons(board_size(board))
    refresh_buttons(buttons, board)
    return buttons


def board_grid(buttons: Sequence[Widget]) -> Widget:
    """A GridBox that lays out a list of buttons as a board, and makes them big and square."""
    from ipywidgets import HTML, GridBox, Layout

    buttons = list(buttons)
    columns = f"repeat({max(isqrt(len(buttons)), 1)}, minmax(0, 72px))"
    style = HTML(_style_sheet(), layout=Layout(display="none"))
    return GridBox([*buttons, style], layout=Layout(grid_template_columns=columns)).add_class("tictac-buttons")


@cache
def _style_sheet() -> str:
    return f"<style>{resources.files('tictac.views').joinpath('buttons.css').read_text(encoding='utf-8')}</style>"
