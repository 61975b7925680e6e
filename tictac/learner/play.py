"""Games that involve a learner's functions. They are guarded here, and handed to the views as plain callables."""

import sys
from collections.abc import Callable, Collection, Mapping
from contextlib import nullcontext
from functools import wraps
from types import MethodType
from typing import Any

from tictac.checker.comparing.trial import CALL_STEPS
from tictac.checker.explaining import wording
from tictac.checker.explaining.errors import explanation
from tictac.checker.stand_ins import is_stub, unwritten_methods
from tictac.course.course import load_course
from tictac.course.published import course_here
from tictac.game.board import Board, Square
from tictac.game.loop import Player, player_name
from tictac.game.notation import require_playable
from tictac.runtime.failure import Miss
from tictac.runtime.guard import Guard
from tictac.runtime.memoizing import Memoizer
from tictac.runtime.reachable import MISSING, Reach, has_own_state, is_library
from tictac.runtime.steps import step_counter
from tictac.views.match import HUMAN, Match, Who
from tictac.views.own_match import CodeError
from tictac.views.words import listed, plain

Function = Callable[..., Any]
SEARCH_STEPS = 10_000_000
OPENING_STEPS = 60_000_000  # A right search from the empty board can take this, if it remembers nothing.


def play(size: int = 3, in_a_row: int | None = None, x: Who = HUMAN, o: Who = "medium") -> Any:
    """The game, as a widget. `x` and `o` are "human", "easy", "medium", "perfect", or a player of your own."""
    from tictac.views.widget import GameWidget

    if problem := unfit_object(x) or unfit_object(o):
        raise ValueError(plain(problem))
    x, o = (guarded(who) if _is_learners(who) else who for who in (x, o))  # type: ignore[arg-type]
    return GameWidget(Match(size, in_a_row, x, o))


def play_mine(size: int = 3, computer: str | None = None) -> Any:
    """A game that runs on the functions in your notebook. `computer` is the mark that it plays, if any."""
    from tictac.views.own_widget import OwnGameWidget

    require_playable(size)
    if computer not in (None, "X", "O"):
        raise ValueError(f'computer must be "X", "O" or None, not {computer!r}')
    course, notebook = load_course(), sys._getframe(1).f_globals

    def find_own() -> dict[str, Function]:
        answers = written_answers(notebook)
        own = {name: guarded(function, name) for name, function in answers.items()}
        for name, function in answers.items():
            reach = Reach(function)
            own[name].helpers = [other for other in answers if other != name and reach.named(other)]  # type: ignore[attr-defined]
        return own

    def failing(names: Collection[str]) -> list[str]:
        judge = course.new_judge()
        answers = {name: function for name, function in written_answers(notebook).items() if name in names}
        return [name for name, each in answers.items() if judge.run(course.exercises[name], each).status == "failed"]

    return OwnGameWidget(find_own, failing, course.reference_names(), size, computer)


def unfit_object(player: Any) -> str | None:
    """Why a class, or an object of one, cannot take part in a game."""
    if isinstance(player, type):
        name = player.__name__
        return f"`{name}` is a class. Make a player from it first, with `{name}(...)`, and give that."
    if not has_own_state(player):
        return None
    answers = [kind for kind in reversed(type(player).__mro__) if kind.__name__ in course_here().exercises]
    if unfinished := [f"`{kind.__name__}`" for kind in answers if unwritten_methods(kind)]:
        return f"Finish {listed(unfinished)} first. Then run the cells from there to here again."
    if not callable(player):
        return f"A `{type(player).__name__}` cannot be asked for a move, because it has no `__call__` method."
    return None


def written_answers(variables: Mapping[str, Any]) -> dict[str, Function]:
    """The functions that have an answer of the learner's own here, right or wrong."""
    references = {name: exercise.reference for name, exercise in load_course().exercises.items()}
    found = {name: variables.get(name) for name, reference in references.items() if not isinstance(reference, type)}
    return {
        name: own for name, own in found.items() if callable(own) and own is not references[name] and not is_stub(own)
    }


def remembering(player: Player) -> Player:
    """The same player, except that its search works out each board only once. It is far quicker."""
    memoizer = _memoized_work(player)

    @wraps(player)
    def quick(board: Board) -> Square:
        with nullcontext() if step_counter.running else memoizer().in_use():  # A guard does its own sharing.
            return player(board)

    return quick


def _memoized_work(function: Function) -> Callable[[], Memoizer]:
    """Gives the same shared work at each call, until the learner changes the code that it came from."""
    shared: Memoizer | None = None

    def current() -> Memoizer:
        nonlocal shared
        if shared is None or not shared.is_up_to_date:
            shared = Memoizer(Reach(function))
        return shared

    return current


def unwritten_helpers(reach: Reach) -> dict[str, Any]:
    """For a real game: the reference in place of each answer that the code uses, but that is not written."""
    used = {
        name: each.reference
        for name, each in course_here().exercises.items()
        if reach.named(name) and each.can_stand_in
    }
    return {name: ours for name, ours in used.items() if (own := reach.value_of(name)) is MISSING or is_stub(own)}


def steps_for_a_move(board: Board) -> int:
    return SEARCH_STEPS if "X" in board else OPENING_STEPS


def guarded(function: Function, name: str | None = None) -> Function:
    """The function, except that it always comes back, and whatever goes wrong in it raises a CodeError."""
    memoizer = _memoized_work(function)
    title = name or player_name(function)

    def call(*args: Any) -> Any:
        reach = Reach(function)
        with Guard(reach, unwritten_helpers(reach), as_played=True, shared=memoizer()) as guard:
            is_a_player = name in (None, "best_move")
            steps = steps_for_a_move(args[0]) if is_a_player else CALL_STEPS
            result = guard.attempt(lambda given: [function(*given)], args, steps)
        if isinstance(result, Miss):
            raise CodeError(describe(title, result))
        return result[0]

    call.__name__ = title
    return call


def describe(name: str, miss: Miss) -> str:
    """A few lines about something that went wrong in a game."""
    lines = [wording.what_happened(miss, f"`{name}`")]
    for title, text in miss.blocks:
        lines += [title, *(f"`{line}`" for line in text.split("\n") if line)]
    return "\n".join([*lines, explanation(miss.error) if miss.error else ""]).strip()


def _is_learners(who: Who) -> bool:
    code = None if isinstance(who, MethodType) else getattr(who, "__code__", None)  # Its object can hold anything.
    return callable(who) and (hasattr(who, "__wrapped__") or code is None or not is_library(code.co_filename))
