"""Lesson 11: a game to click on."""

from tictac.authoring.display import board_grid, buttons_for, click_on, status_text

TITLE = "A game to click on"
GIVEN = [board_grid, buttons_for, click_on, status_text]
