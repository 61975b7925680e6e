"""Lesson 09: minimax's answers for less work."""

from tictac.game.faster_search import mirrored, squares_ahead
from tictac.lessons.lesson09_faster_search.counting import count_calls, search_tree

TITLE = "A faster search"
GIVEN = [count_calls, search_tree, mirrored, squares_ahead]
