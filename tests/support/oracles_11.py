"""Oracles for lesson 11. They use ordinary widgets and `button.click()`, and none of the checker's ways of looking."""

import random

import tictac

STYLES = {"X": "primary", "O": "warning", " ": ""}


def _buttons(count):
    from ipywidgets import Button

    return [Button(description="?", button_style="danger") for _ in range(count)]


def _inside(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from _inside(child)


def _texts(board):
    return [mark.strip() or str(index + 1) for index, mark in enumerate(board)]


def _makes_buttons(function):
    return all([button.description for button in function(size)] == _texts(" " * size * size) for size in (3, 4, 6, 11))


def _refreshes(function):
    rng = random.Random(11)
    for size in (3, 4, 6):
        buttons = _buttons(size * size)
        for _ in range(40):
            board = rng.choices("XO ", k=size * size)
            function(buttons, list(board))
            found = [(button.description.strip(), button.button_style) for button in buttons]
            if found != list(zip(_texts(board), map(STYLES.get, board), strict=True)):
                return False
    return True


def _connects(function):
    for count in (9, 36):
        buttons, heard = _buttons(count), []
        function(buttons, heard.append)
        clicks = [*range(count, 0, -1), 1, 1]
        for square in clicks:
            buttons[square - 1].click()
        if heard != clicks:
            return False
    return True


def _plays(function):
    rng = random.Random(12)
    for size in (3, 4):
        parts = list(_inside(function(size)))
        named = {part.description.strip().lower(): part for part in parts if hasattr(part, "click")}
        restart = next((button for name, button in named.items() if "new game" in name), None)
        board = [" "] * size * size
        if restart is None or not set(_texts(board)) <= named.keys():
            return False
        squares = [named[text] for text in _texts(board)]
        for _ in range(600):
            words = [getattr(part, "value", None) for part in parts]
            if [b.description.strip() for b in squares] != _texts(board) or tictac.status_text(board) not in words:
                return False
            if rng.random() < 0.03:
                restart.click()
                board = [" "] * size * size
                continue
            index = rng.randrange(size * size)
            squares[index].click()
            if board[index] == " " and tictac.outcome(board) is None:
                board[index] = tictac.whose_turn(board)
    return True


ORACLES = {
    "make_buttons": _makes_buttons,
    "refresh_buttons": _refreshes,
    "connect_buttons": _connects,
    "clickable_game": _plays,
}
