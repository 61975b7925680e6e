"""How each of the mistakes in shared.py is recognised."""

import ast
import re
from collections.abc import Callable
from typing import Any

from tictac.authoring.mistakes import written
from tictac.checker.cases import Call, Function
from tictac.checker.comparing.equality import as_list, is_whole
from tictac.checker.explaining.diagnosis import (
    SURVEY_CALL_STEPS,
    Adapter,
    Evidence,
    Sign,
    all_of,
    any_of,
    every_miss,
    first_miss,
    fixed_by,
    not_,
    on_result,
)
from tictac.checker.stand_ins import parameters_of
from tictac.game.board import EMPTY
from tictac.runtime.failure import Miss
from tictac.runtime.guard import Guard
from tictac.runtime.reachable import MISSING, Variable
from tictac.views.picture import is_board

OTHER_EMPTIES: list[Any] = ["", None, ".", "-", "_", 0, "  "]
RARE = 20  # Going wrong less than once in so many cases is rare.
MANY_CALLS = 100
WORDS = {"True": True, "False": False, "None": None}


Change = Callable[[Any], Any]


def _each_item(change: Change) -> Change:
    """Applies a change to a value, to everything inside a list, or to the keys of a dict."""

    def changed(value: Any) -> Any:
        if isinstance(value, dict):
            return {change(key): item for key, item in value.items()}
        items = as_list(value)
        return change(value) if items is None else [changed(item) for item in items]

    return changed


def _swapping(pairs: dict[str, Any]) -> Change:
    return _each_item(lambda item: pairs.get(item, item) if isinstance(item, str) else item)


def _reading(change: Change) -> Adapter:
    """A wrapper that changes what the function is given."""
    return lambda function: lambda *args: function(*map(change, args))


def _translated(spelling: dict[str, str]) -> list[Adapter]:
    """Wrappers for a function that spells the marks its own way: when writing them, or when reading them too."""
    there = _reading(_swapping(spelling))
    back = on_result(_swapping({theirs: ours for ours, theirs in spelling.items()}))
    return [back, lambda function: back(there(function))]


def misspells(*spellings: dict[str, str]) -> Sign:
    """It spells the marks in one of these ways: on the board, in its answer, or in its dealings with a helper."""

    def with_helpers(evidence: Evidence, spelling: dict[str, str]) -> bool:
        helpers = {name: on_result(_swapping(spelling))(evidence.names[name]) for name in ("winner", "outcome")}
        ours = _swapping({theirs: ours for ours, theirs in spelling.items()})
        helpers["has_won"] = _reading(ours)(evidence.names["has_won"])
        helpers.pop(evidence.exercise.name, None)
        return evidence.passes_with(helpers)

    misspells = any_of(
        fixed_by(*(adapter for spelling in spellings for adapter in _translated(spelling))),
        lambda evidence: any(with_helpers(evidence, spelling) for spelling in spellings),
    )
    # Where only the odds over many calls are wrong, the spelling is not, and each try would be slow.
    return all_of(first_miss(lambda case, miss: miss.kind != "conduct" or case.calls < MANY_CALLS), misspells)


def expects_another_empty(evidence: Evidence) -> bool:
    """It is right when the free squares hold something else, and not merely because that hides them."""

    def right_with(empty: Any) -> bool:
        return fixed_by(_reading(_swapping({EMPTY: empty})))(evidence)

    # `if not mark` looks for an empty value without naming it. Any other has to be in the code.
    meant = [empty for empty in OTHER_EMPTIES if not empty or written.has_text(re.escape(empty))(evidence)]
    return any(map(right_with, meant)) and not right_with("?")


class _WatchedFunction:
    """Stands in for a function, and notices being tested or compared as if it were its own answer."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self.taken_for_a_value = False

    def __call__(self, *args: Any, **options: Any) -> Any:
        return self.function(*args, **options)

    def __bool__(self) -> bool:
        self.taken_for_a_value = True
        return True

    def __eq__(self, other: object) -> bool:
        self.taken_for_a_value |= not callable(other)
        return self is other

    __hash__ = object.__hash__


def _calls_a_parameter(evidence: Evidence) -> bool:
    given = {each.arg for definition in evidence.definitions for each in definition.args.args}
    return written.has(lambda node: isinstance(node, ast.Call) and ast.unparse(node.func) in given)(evidence)


def leaves_a_function_uncalled(evidence: Evidence) -> bool:
    if evidence.miss.kind == "value" and callable(got := evidence.miss.got):
        # A function that came in as a parameter, and is called elsewhere, is more likely to be the wrong name.
        return not _calls_a_parameter(evidence) or written.uses(got.__name__)(evidence)
    found = {name: evidence.helper(name) for name in evidence.names}
    watched = {name: _WatchedFunction(helper) for name, helper in found.items() if callable(helper)}
    if watched and not evidence.is_deep:
        evidence.observe(evidence.function, [evidence.case], helpers=watched)
    return any(helper.taken_for_a_value for helper in watched.values())


def _numbered(write: Callable[[int], Any]) -> Change:
    """Puts each free square's number in it."""

    def changed(board: Any) -> Any:
        return [write(n) if mark == EMPTY else mark for n, mark in enumerate(board, 1)] if is_board(board) else board

    return changed


class _CountedFromOne(list[str]):
    def __getitem__(self, index: Any) -> Any:
        return super().__getitem__(index - 1 if is_whole(index) else index)


def index_for_square(evidence: Evidence) -> bool:
    if not evidence.exercise.has_solution and evidence.case.board not in evidence.case.args:
        return False  # An instructor's own board may be numbered in any way.
    parameters = parameters_of(evidence.exercise)
    adapters = [_reading(lambda arg: _CountedFromOne(arg) if is_board(arg) else arg)]
    place = next((place for place, name in enumerate(parameters) if name in ("square", "last_square")), None)
    if place is not None:
        adapters.append(lambda function: lambda *a: function(*a[:place], a[place] - 1, *a[place + 1 :]))
    if evidence.exercise.returns_squares:
        adapters.append(on_result(_each_item(lambda item: item + 1 if is_whole(item) else item)))
    return fixed_by(*adapters)(evidence)


def only_ever_none(evidence: Evidence) -> bool:
    if evidence.case.size > 3 or evidence.miss.kind != "value" or evidence.miss.got is not None:
        return False
    return all(seen.returned is None and (seen.miss is None or seen.miss.kind == "value") for seen in evidence.survey)


def reads_a_global_board(evidence: Evidence) -> bool:
    """Whether it becomes right when each case's board is also put into one of its global variables."""
    if evidence.case.board is None:
        return False
    suspects = [
        variable
        for variable, value in evidence.reach.variables.items()
        if is_board(value) or (value is MISSING and "board" in variable.name and not variable.name.startswith("new"))
    ]
    return any(_is_right_with_board_in(variable, evidence) for variable in suspects)


def _is_right_with_board_in(variable: Variable, evidence: Evidence) -> bool:
    cases = evidence.sample[:200]  # Under the guard, the reference may run only inside an attempt.
    with Guard(evidence.reach, evidence.swaps) as guard:
        for case in cases:
            variable.set(list(case.board or []))
            if guard.attempt(case.run, evidence.function, SURVEY_CALL_STEPS * case.calls) is not None:
                return False
    return True


def returns_an_outer_value(evidence: Evidence) -> bool:
    got = evidence.miss.got if evidence.miss.fault is None else None
    return isinstance(got, (list, dict, set)) and any(got is value for value in evidence.reach.variables.values())


def _from_text(value: Any) -> Any:
    if isinstance(value, str) and value.strip().lstrip("-").isdecimal():
        return int(value)
    return WORDS.get(value, value) if isinstance(value, str) else value


def wants_a_boolean(evidence: Evidence) -> bool:
    return isinstance(evidence.case, Call) and isinstance(evidence.case.expected, bool)


def sometimes_returns_none(evidence: Evidence) -> bool:
    """Whether its only fault is to give None, in an exercise where that is never the answer."""

    def is_none(miss: Miss) -> bool:
        return miss.kind == "value" and miss.got is None

    def follows_from_none(case: Any, miss: Miss) -> bool:  # A search goes on to use its own None.
        return is_none(miss) or (evidence.exercise.searches and isinstance(miss.error, TypeError))

    if not is_none(evidence.miss) or not every_miss(follows_from_none)(evidence):
        return False
    return bool(evidence.passes) and all(seen.returned is not None for seen in evidence.survey if seen.miss is None)


def is_rare(evidence: Evidence) -> bool:
    if isinstance(evidence.function, type):  # Most of a class's cases ask about one method, whatever the others do.
        return False
    return len(evidence.passes) > RARE * len(evidence.misses)


def only_bigger_boards(evidence: Evidence) -> bool:
    """The 3×3 cases come first, so it has passed them all. That must not be down to luck, or to the order."""
    if evidence.case.size == 3:
        return False
    if hasattr(evidence.case, "in_a_row") and all(case.in_a_row < case.size for case, _ in evidence.misses):
        return False  # It copes with any size, until the lines are shorter than that.
    return not is_rare(evidence) if evidence.uses_randomness else evidence.survey[0].miss is not None


def may_have_a_loop(evidence: Evidence) -> bool:
    return not evidence.definitions or written.has_a(ast.While, ast.For, ast.comprehension)(evidence)


def raised(kind: type[BaseException]) -> Sign:
    return first_miss(lambda case, miss: type(miss.error) is kind)


def ended_by(kind: str) -> Sign:
    return first_miss(lambda case, miss: miss.kind == kind)


spells_the_answer = fixed_by(on_result(_each_item(_from_text)))
expects_numbered_squares = all_of(
    not_(written.has_text(EMPTY)),
    any_of(written.has_a(ast.Eq, ast.NotEq), written.uses("isdigit", "isdecimal", "isnumeric", "isinstance")),
    fixed_by(_reading(_numbered(str)), _reading(_numbered(int))),
)


def has_an_unwanted_none(evidence: Evidence) -> bool:
    """The wrong result is None or has one among its items, and the right one does not."""

    def has_none(value: Any) -> bool:
        return value is None or any(item is None for item in as_list(value) or ())

    is_a_call = isinstance(evidence.case, Call) and evidence.miss.kind == "value"
    return is_a_call and has_none(evidence.miss.got) and not has_none(evidence.case.expected)
