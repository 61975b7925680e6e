"""Words and pictures for an exercise's messages, and the widgets that lessons 11 and 13 build on."""

from tictac.checker.explaining import wording
from tictac.checker.explaining.wording import returned, what_happened
from tictac.runtime.failure import shown
from tictac.views import html
from tictac.views.buttons import (
    BUTTON_STYLES,
    board_grid,
    buttons_for,
    clickable_game,
    connect_buttons,
    make_buttons,
    refresh_buttons,
    status_text,
)
from tictac.views.charts import game_tree
from tictac.views.clicking import NEW_GAME, Click, Screen, callbacks, click_on, faces
from tictac.views.learning import bead_picture, learning_curve
from tictac.views.picture import Picture, is_board
from tictac.views.words import counted, listed, plain, some_of, squares_named
from tictac.views.working import working

__all__ = [
    "BUTTON_STYLES",
    "NEW_GAME",
    "Click",
    "Picture",
    "Screen",
    "bead_picture",
    "board_grid",
    "buttons_for",
    "callbacks",
    "click_on",
    "clickable_game",
    "connect_buttons",
    "counted",
    "faces",
    "game_tree",
    "html",
    "is_board",
    "learning_curve",
    "listed",
    "make_buttons",
    "plain",
    "refresh_buttons",
    "returned",
    "shown",
    "some_of",
    "squares_named",
    "status_text",
    "what_happened",
    "wording",
    "working",
]
