"""`exercise`: from a model answer to an exercise. The answer is the oracle, and its parameters say what to try."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import partial
from inspect import Parameter, signature
from itertools import takewhile
from keyword import iskeyword
from typing import Any, overload

from tictac.authoring import domains
from tictac.authoring.domains import Domain
from tictac.authoring.known import Function, Mistakes
from tictac.authoring.mistakes.shared import FOR_ANSWERS
from tictac.authoring.modelling import Input, choices, modelled_calls
from tictac.checker.cases import BoardCall, Call, Case, Reason, Returns, SizeCall
from tictac.checker.comparing.behaviour import ASPECTS, copied, observe
from tictac.checker.comparing.equality import one_of, same, same_in_any_order, same_items, same_number
from tictac.checker.comparing.via import Via, ViaCall
from tictac.checker.exercise import Exercise, Mistake, SharedMistakes
from tictac.checker.stand_ins import parameters_of
from tictac.runtime.failure import Miss
from tictac.views.picture import is_board
from tictac.views.words import listed

TRAITS = {"searches", "samples", "excused", "returns_squares"}


class Task(Exercise):
    """An exercise as its author holds it. Calling it calls the model answer, so that one model can use another."""

    mistakes: Mistakes
    is_declared_private = False  # An instructor's course then gives it out as a `PrivateExercise`.

    def __call__(self, *args: Any, **options: Any) -> Any:
        return self.reference(*args, **options)

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[Any, ...]:
        return (self.reference,)

    def mistake(self, id: str | Callable[..., Mistake], *args: Any, **options: Any) -> Callable[[Function], Function]:
        """Decorates a wrong answer, with its id and nudge. It may have a `sign` and `causes`: see `Mistake`."""
        return self.mistakes.mistake(id, *args, **options)

    def add(self, *mistakes: Mistake) -> None:
        """For mistakes whose wrong answers come from a template."""
        self.mistakes.extend(mistakes)


@overload
def exercise(model: Function, /, **details: Any) -> Task: ...
@overload
def exercise(**details: Any) -> Callable[[Function], Task]: ...
def exercise(model: Function | None = None, /, **details: Any) -> Any:
    """Declare an exercise, as a decorator or with a model answer from elsewhere. `declare` lists the details."""
    return partial(declare, **details) if model is None else declare(model, **details)


def declare(
    model: Function,
    *,
    hints: Sequence[str] = (),
    on: Domain | str | None = None,  # what it is tried on; or, with `cases`, just the words for that
    any_order: bool | str = False,  # the order of a list does not matter; with "all", nor that of the lists in it
    any_of: Callable[..., Iterable[Any]] | None = None,  # gives all the answers that would do
    matches: Callable[[Any, Any], bool] | None = None,  # any other way to compare an answer with the model's
    why: Callable[..., Reason] | None = None,  # explains the right answer, given the arguments
    wanted: Callable[[Any, Miss], Reason] | None = None,  # These three shape the message, as in `Returns`.
    blocks: Callable[[Any, Miss], list[tuple[str, str]]] | None = None,
    on_empty_board: bool = False,
    expected: Function | None = None,  # a quicker way to the model's answer
    via: Function | Via | None = None,  # is given the answer and a case, and returns the plain data to compare
    case: Callable[..., Case] | None = None,  # a kind of `Call` that judges in its own way
    cases: Callable[[], Iterable[Any]] | Iterable[Any] | None = None,  # if no domain fits: see docs/extending.md
    replies: Sequence[Any] | Function | None = None,  # lists of what `input` returns; or gives them for a case
    forbid: Sequence[str] = (),  # names that an answer may not use
    ignore: Collection[str] = (),  # aspects of the model's behaviour that an answer need not share
    shared: SharedMistakes = FOR_ANSWERS,
    private: bool = False,  # for an instructor's course: only the grader can judge it
    **traits: Any,  # searches, samples, excused and returns_squares, as in `Exercise`
) -> Task:
    if unknown := next(iter(traits.keys() - TRAITS), None):
        near = get_close_matches(unknown, [*TRAITS, *signature(declare).parameters], 1)
        raise TypeError(f"exercise has no keyword {unknown}.{''.join(f' Did you mean {each}?' for each in near)}")
    forbid, ignore = ([each] if isinstance(each, str) else list(each) for each in (forbid, ignore))
    if odd := [name for name in forbid if not str(name).isidentifier() or iskeyword(name)]:
        raise TypeError(f"forbid= takes the names of functions, methods and modules, and {odd[0]!r} is not one.")
    if not set(ignore) <= set(ASPECTS):
        raise TypeError(f"ignore= takes {listed(map(repr, ASPECTS))}.")
    task = Task(model, "", list, "", hints, Mistakes(model.__name__), shared=shared, forbidden=forbid, **traits)
    task.is_declared_private = private
    task.scope = on.scope if isinstance(on, Domain) else on or "on {cases} cases"
    if callable(cases) and via is None:
        task.make_cases = lambda: list(cases())
        return task

    # Ours only return a value, and often take more than their task asks for. So they need not be watched.
    is_ours = model.__module__.startswith("tictac.")
    is_watched = not (is_ours or case or isinstance(via, Via))
    if any_of or any_order:
        matches = one_of if any_of else same_in_any_order if any_order == "all" else same_items
    matches = matches or (same_number if is_watched and not task.returns_squares else same)
    parameters, required = _parameters(task, via, is_watched)
    inputs: Callable[[], Iterable[Any]]
    if cases is not None or not parameters:
        listing = cases if callable(cases) else partial(list, [()] if cases is None else list(cases))
        task.samples = task.samples or not (callable(cases) or cases is None)
        inputs = lambda: map(Input, _as_arguments(listing(), len(parameters), required))  # noqa: E731
    else:
        domain = on if isinstance(on, Domain) else domains.default_for(parameters)
        domain = domain.endgames_first() if task.searches and on is None else domain
        filled = list(takewhile(domains.PARAMETERS.__contains__, _names(domain.convert) or parameters))
        if len(filled) < (len(_names(domain.convert)) or required or 1) or isinstance(on, str):
            raise TypeError(
                f"{task.name} needs cases=, or a domain and parameters from {', '.join(domains.PARAMETERS)}. "
                "With on=domain.map(function), those are the function's parameters."
            )
        task.scope, inputs = domain.scope, partial(_from_domain, domain, filled, len(parameters), required)
    place = parameters.index("board") if "board" in parameters else 0
    returns = Returns(matches, why, place, wanted, blocks, on_empty_board, via=via if callable(via) else None)
    call = BoardCall if "board" in parameters else SizeCall if parameters[-1:] == ["size"] else Call

    def watched_cases() -> Sequence[Case]:
        given = _with_defaults(list(inputs()), required)
        has_boards = call is BoardCall and all(_is_our_board(each.args[place : place + 1]) for each in given)
        if has_boards:
            given = [each._replace(board=each.args[place]) for each in given]
        has_sizes = call is SizeCall and cases is None and on_empty_board and all(each.args for each in given)
        kind = call if has_boards or has_sizes else Call
        given = given if replies is None else list(_with_replies(given, replies))
        return modelled_calls(expected or model, given, returns, kind, any_of, ignore)

    def plain_cases() -> Sequence[Case]:
        make_case = partial(ViaCall, via) if isinstance(via, Via) else partial(case or call, returns)
        use = via.function if isinstance(via, Via) else via
        answer = (
            (lambda *args: choices(any_of(*args))) if any_of else expected or (partial(use, model) if use else model)
        )
        if not is_ours:
            answer = partial(_on_copies, answer)
        lists: dict[str, Any] = {}  # Many cases expect equal lists, and each of a grader's processes holds them all.

        def once(value: Any) -> Any:
            return lists.setdefault(repr(value), value) if type(value) is list else value

        return [make_case(once(answer(*each[0])), *each[0]) for each in inputs()]

    task.make_cases = watched_cases if is_watched else plain_cases
    return task


def _on_copies(answer: Function, *args: Any) -> Any:
    """Every exercise shares the same boards, and a new model answer may well change the one that it is given."""
    return observe(answer, args).value


def _names(function: Function | None) -> list[str]:
    return list(signature(function).parameters) if function else []


def _parameters(task: Task, via: Function | Via | None, has_defaults: bool) -> tuple[list[str], int]:
    """Those that a case fills, and how many of them have no default."""
    if isinstance(via, Via):
        return via.parameters, len(via.parameters)
    if isinstance(task.reference, type) and via is None:
        raise TypeError(f"{task.name} is a class, so it needs via=: a function that uses it, and returns plain data.")
    names = _names(via)[1:] if via else parameters_of(task)
    declared = signature(via or task.reference).parameters
    if odd := [name for name in names if declared[name].kind > Parameter.POSITIONAL_OR_KEYWORD]:
        advice = "Give via= a function that takes the answer and a case, and makes the call."
        raise TypeError(f"A case is a tuple of plain arguments, so it cannot fill the parameter {odd[0]}. {advice}")
    return names, sum(declared[name].default is declared[name].empty or not has_defaults for name in names)


def _as_arguments(cases: Iterable[Any], parameters: int, required: int) -> Iterable[tuple[Any, ...]]:
    """Where one value is enough for a call, a case can be just that value."""
    cases = list(cases)
    if parameters == 1:
        return (each if type(each) is tuple and len(each) == 1 else (each,) for each in cases)
    if required > 1 or all(isinstance(each, (list, tuple)) and len(each) == parameters for each in cases):
        return (tuple(each) if isinstance(each, Iterable) else (each,) for each in cases)
    return (each if type(each) is tuple else (each,) for each in cases)


def _from_domain(domain: Domain, filled: list[str], parameters: int, required: int) -> Iterable[Any]:
    if domain.convert is None:
        return map(Input, domain.arguments(filled))
    given = list(domain.arguments(filled))
    converted = _as_arguments((domain.convert(*map(copied, each)) for each in given), parameters, required)
    boards = (each[filled.index("board")] if "board" in filled else None for each in given)
    return map(Input, converted, boards)


def _is_our_board(args: tuple[Any, ...]) -> bool:
    return (
        bool(args) and type(args[0]) is list and is_board(args[0]) and all(each in ("X", "O", " ") for each in args[0])
    )


def _with_defaults(inputs: list[Input], required: int) -> list[Input]:
    """Each case is also tried without the arguments that have a default."""
    shorter = [each._replace(args=each.args[:count]) for each in inputs for count in range(required, len(each.args))]
    known = {repr(each.args) for each in inputs} if shorter else set()
    return inputs + list({key: each for each in shorter if (key := repr(each.args)) not in known}.values())


def _with_replies(inputs: list[Input], replies: Sequence[Any] | Function) -> Iterator[Input]:
    for given in inputs:
        lists = list(replies(*map(copied, given.args)) if callable(replies) else replies)
        for typed in lists if lists and all(isinstance(each, (list, tuple)) for each in lists) else [lists]:
            yield given._replace(replies=list(map(str, typed)))
