"""Lesson 11: a game to click on."""

from tictac.views.buttons import board_grid, buttons_for, status_text
from tictac.views.clicking import click_on

TITLE = "A game to click on"
GIVEN = [board_grid, buttons_for, click_on, status_text]
