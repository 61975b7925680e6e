"""Given to the learner: a count of a search's calls, and a picture of the boards that it looks at."""

from typing import Any

from tictac.authoring.cases import Function
from tictac.authoring.display import Picture, game_tree, is_board, shown
from tictac.authoring.running import boards_visited, result_and_calls
from tictac.game.board import Board


def count_calls(search: Function, *args: Any) -> int:
    """Run `search(*args)`, and return how many calls of the search that took, the first included."""
    _require_a_function(search, "count_calls")
    return result_and_calls(search, args)[1]


def search_tree(search: Function, board: Board, *args: Any) -> Picture:
    """The game tree of a board, with the parts that `search(board, *args)` never looks at faded out."""
    _require_a_function(search, "search_tree")
    if not is_board(board):
        raise TypeError(f"search_tree needs a board after the function's name, but was given {shown(board)}")
    game_tree(board)  # This refuses a tree that is too big, before a long search is started on it.
    return game_tree(board, visited=boards_visited(search, (list(board), *args)))


def _require_a_function(search: object, asker: str) -> None:
    if not callable(search):
        raise TypeError(f"give the function's name, then a comma, then its arguments: {asker}(plain_minimax, board)")
