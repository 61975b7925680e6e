"""`cached_minimax`: minimax that keeps each value in a dictionary, so that no board is worked out twice."""

from collections.abc import Callable, Hashable
from typing import Any

from tictac.authoring import Mistake, exercise
from tictac.authoring.cases import UNAIDED_FREE_SQUARES, Case, Function, Miss, board_source, changed_miss, same_number
from tictac.authoring.display import shown
from tictac.authoring.running import result_and_calls
from tictac.authoring.signs import Evidence, all_of, any_of, has_fault
from tictac.game.board import EMPTY, Board
from tictac.game.faster_search import cached_minimax
from tictac.game.moves import whose_turn
from tictac.game.rules import outcome
from tictac.lessons.lesson09_faster_search import search_checks

NOT_STORED, WRONG_ENTRY, OWN_KEYS = "not stored", "wrong entry", "own keys"
NOT_RECALLED, ONE_ENTRY = "not recalled", "one entry"
NEEDS_A_SEARCH = "XOX/.O./.X."  # a draw, with neither a win nor a block to settle it at once


class CachedCall(search_checks.ValueCall):
    """A call with an empty cache, which must then hold the board's value."""

    __slots__ = ("make_key",)

    def __init__(self, board: Board, make_key: Callable[[Board], Hashable] = tuple) -> None:
        super().__init__(board)
        self.make_key = make_key

    @property
    def rest(self) -> str:  # type: ignore[override]
        return f"{{}}, {self.make_key.__name__}"

    def run(self, function: Function) -> Miss | None:
        # Induction: the boards one move on have been checked already, so their values can be in the cache.
        is_early = len(self.board) == 9 and self.board.count(EMPTY) > UNAIDED_FREE_SQUARES
        if is_early and self._run_with(function, self._next_values()) is None:
            return None
        return self._run_with(function, {})

    def _next_values(self) -> dict[Any, Any]:
        known, board, mark = search_checks.values(), self.board, whose_turn(self.board)
        after = [(*board[:index], mark, *board[index + 1 :]) for index in range(9) if board[index] == EMPTY]
        return {position: known[position] for position in after if position in known}

    def _run_with(self, function: Function, cache: dict[Any, Any]) -> Miss | None:
        board = list(self.board)
        got = function(board, cache, self.make_key)
        miss = self.judge(got)
        if board != self.board:
            return changed_miss(self.board, board)
        return miss or self._fault_in(cache, got)

    def _fault_in(self, cache: dict[Any, Any], got: Any) -> Miss | None:
        key = self.make_key(self.board)
        if strays := [other for other in cache if type(other) is not type(key)]:
            did = f"The value is right, but the cache has the key `{shown(strays[0])}`."
            wanted = f"Every key should come from `make_key`, which is `{self.make_key.__name__}` this time."
            return Miss("conduct", did, got, wanted, fault=OWN_KEYS)
        wanted = f"It should hold `{self.expected}` under this board's key."
        if key in cache and not same_number(cache[key], self.expected):
            did = f"The value is right, but the cache holds `{shown(cache[key])}` for this board."
            return Miss("conduct", did, got, wanted, fault=WRONG_ENTRY)
        if key not in cache and outcome(self.board) is None:  # A finished game is quick to score again.
            did = "The value is right, but afterwards the cache that you were given does not have it."
            return Miss("conduct", did, got, wanted, fault=NOT_STORED)
        return None

    def code_showing_conduct(self, name: str) -> str:
        return f"cache = {{}}; {name}({self._arguments()}); cache"

    def _arguments(self) -> str:
        return f"{board_source(self.board)}, cache, {self.make_key.__name__}"


class RepeatedSearch(CachedCall):
    """The same call twice with one cache. The second time, there is nothing to work out."""

    __slots__ = ()

    def run(self, function: Function) -> Miss | None:
        cache: dict[Any, Any] = {}
        function(list(self.board), cache, self.make_key)  # An earlier case has judged this call.
        got, calls = result_and_calls(function, (list(self.board), cache, self.make_key))
        if miss := self.judge(got):
            did = f"The first answer was right. Asked again with the same cache, you returned `{shown(got)}`."
            return Miss("value", did, miss.got)
        did = f"The value is right. But asked again with the same cache, your function took {calls} calls."
        wanted = "The value is in the cache by then, so 1 call is enough."
        return Miss("conduct", did, got, wanted, fault=NOT_RECALLED) if calls > 1 else None

    def call(self, name: str) -> str:
        return f"{name}({self._arguments()})"

    def code(self, name: str) -> str:
        return f"cache = {{}}; {self.call(name)}; {self.call(name)}"

    def code_showing_conduct(self, name: str) -> str:
        return f"cache = {{}}; {self.call(name)}; count_calls({name}, {self._arguments()})"


class FillingCall(CachedCall):
    """A call that has to work out other boards on the way, so the cache must end up with those too."""

    __slots__ = ()

    def run(self, function: Function) -> Miss | None:
        cache: dict[Any, Any] = {}
        if (miss := self._run_with(function, cache)) or len(cache) > 1:
            return miss
        did = "The value is right, but afterwards the cache holds only this one board."
        wanted = "It should also hold the boards that were calculated on the way."
        return Miss("conduct", did, self.expected, wanted, fault=ONE_ENTRY)  # That is what came back.


def _cases() -> list[Case]:
    def ask(search: Function, board: Board) -> Any:
        return search(board, {}, tuple)

    cases = search_checks.search_cases(CachedCall, "{}, tuple", ask, search_checks.MOST_CACHED_CALLS)
    small = [case for case in cases if len(case.board) == 9 and case.board.count(EMPTY) <= UNAIDED_FREE_SQUARES]
    # One board for each player and value. They follow the other small cases, so the plain faults show first.
    unfinished = [case for case in reversed(small) if outcome(case.board) is None]
    boards = {(whose_turn(case.board), case.expected): case.board for case in unfinished}.values()
    extra = [
        kind(board, make_key)
        for kind, make_key in [(RepeatedSearch, tuple), (CachedCall, str), (RepeatedSearch, str)]
        for board in sorted(boards, key=lambda board: board.count(EMPTY))
    ]
    return [*small, *extra, FillingCall(search_checks.shared_board(NEEDS_A_SEARCH)), *cases[len(small) :]]


task = exercise(
    cached_minimax,
    cases=_cases,
    on=search_checks.SCOPE,
    searches=True,
    hints=[
        "Compare `plain_minimax` with `tree_size`. Which lines of `tree_size` are there only for the cache?",
        "Start with `key = make_key(board)`. If that key is in the cache, you have the answer already.",
        "The middle is `plain_minimax`, except that it calls `cached_minimax`, and passes on `cache` and `make_key`.",
        "Do not return the `max` or the `min` at once. Put it in `cache[key]`, and then return that.",
    ],
)


def _caching(
    key: str = "make_key(board)",
    known: str = "key in cache",
    ask: str = "cached_minimax(after, cache, make_key)",
    store: str = "cache[key] = best",
) -> str:
    return f"""
def cached_minimax(board, cache, make_key):
    key = {key}
    if {known}:
        return cache[key]
    if outcome(board) is not None:
        return score(board)
    me = whose_turn(board)
    values = [{ask} for after in [place_mark(board, me, square) for square in free_squares(board)]]
    best = max(values) if me == "X" else min(values)
    {store}
    return best
"""


def _forgets_only_draws(evidence: Evidence) -> bool:
    repeats = [case for case in evidence.exercise.cases if isinstance(case, RepeatedSearch)]
    seen = evidence.observe(evidence.function, repeats)
    return all((each.miss is not None) == (each.case.expected == 0) for each in seen)


def _hands_down_another_cache(evidence: Evidence) -> bool:
    given: list[object] = []

    def noting(board: Board, cache: object = None, *rest: Any, **options: Any) -> Any:
        given.append(cache)
        return evidence.function(board, cache, *rest, **options) if len(given) == 1 else 0

    evidence.observe(noting, [FillingCall(evidence.case.board)], helpers={"cached_minimax": noting})
    return any(cache is not given[0] for cache in given)


def _uses_the_function_as_its_key(evidence: Evidence) -> bool:
    cache: dict[Any, Any] = {}
    evidence.observe(lambda board, _cache, make_key: evidence.function(board, cache, make_key), [evidence.case])
    return tuple in cache


task.add(
    search_checks.calls_plain_minimax(_caching(ask="minimax(after)")),
    Mistake(
        "value-not-stored",
        "The value has to go into the cache that you were given before it is returned, on X's turn and on O's. "
        "Which line puts it there, and is it reached?",
        _caching(store="pass"),
        has_fault(NOT_STORED),
    ),
    Mistake(
        "saves-no-work",
        "Your function writes its answers down, and then searches anyway. Which line should return a known value, "
        "before any move is tried?",
        _caching(known="False"),
        lambda evidence: has_fault(NOT_RECALLED)(evidence) and not _forgets_only_draws(evidence),
    ),
    Mistake(
        "draws-not-recalled",
        "Wins are found in the cache, but draws are not. A draw is worth 0, and `if` treats 0 as false. "
        "Ask whether the key is there, and not what its value is.",
        _caching(known="cache.get(key)"),
        all_of(has_fault(NOT_RECALLED), _forgets_only_draws),
    ),
    Mistake(
        "cache-not-shared",
        "The calls inside your loop are not given the cache that you were given, so they cannot see what "
        "the others have found. One dictionary has to serve them all.",
        _caching(ask="cached_minimax(after, {}, make_key)"),
        all_of(any_of(has_fault(ONE_ENTRY), search_checks.too_many_calls()), _hands_down_another_cache),
    ),
    Mistake(
        "make-key-not-called",
        "Your key is the function `make_key` itself, so every board has the same one. "
        "Which board should go in round brackets after its name?",
        _caching(key="make_key"),
        _uses_the_function_as_its_key,
    ),
    Mistake(
        "make-key-not-used",
        "The caller chooses how keys are made. Call `make_key` on the board to get its key, "
        "and pass `make_key` on to the calls inside your loop.",
        _caching(key="tuple(board)"),
        lambda evidence: has_fault(OWN_KEYS)(evidence) and evidence.case.make_key is str,
    ),
)
