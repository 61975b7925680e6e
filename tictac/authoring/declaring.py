"""`exercise`: from a model answer to an exercise. The answer is the oracle, and its parameters say what to try."""

from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from functools import partial
from inspect import signature
from typing import Any, overload

from tictac.authoring import domains
from tictac.authoring.domains import Domain
from tictac.authoring.known import Function, Mistakes
from tictac.authoring.mistakes.shared import FOR_ANSWERS
from tictac.checking.cases import BoardCall, Call, Case, Reason, Returns, SizeCall, ask, written
from tictac.checking.comparing.equality import one_of, same, same_in_any_order
from tictac.checking.comparing.failure import Miss
from tictac.checking.exercise import Exercise, Mistake, SharedMistakes
from tictac.checking.running.stand_ins import parameters_of

TRAITS = {"private", "searches", "samples", "excused", "returns_squares"}


class Task(Exercise):
    """An exercise as its author holds it. Calling it calls the model answer, so that one model can use another."""

    mistakes: Mistakes

    def __call__(self, *args: Any, **options: Any) -> Any:
        return self.reference(*args, **options)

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
    any_order: bool = False,  # the order of a list, and of the lists inside it, does not matter
    any_of: Callable[..., Iterable[Any]] | None = None,  # gives all the answers that would do
    matches: Callable[[Any, Any], bool] = same,  # any other way to compare an answer with the model's
    why: Callable[..., Reason] | None = None,  # explains the right answer, given the arguments
    wanted: Callable[[Any, Miss], Reason] | None = None,  # These three shape the message, as in `Returns`.
    blocks: Callable[[Any, Miss], list[tuple[str, str]]] | None = None,
    on_empty_board: bool = False,
    expected: Function | None = None,  # a quicker way to the model's answer
    case: Callable[..., Case] | None = None,  # a kind of `Call` that judges in its own way
    cases: Callable[[], Sequence[Case]] | Iterable[Any] | None = None,  # if no domain fits: see docs/extending.md
    shared: SharedMistakes = FOR_ANSWERS,
    **traits: Any,  # private, searches, samples, excused and returns_squares, as in `Exercise`
) -> Task:
    if unknown := next(iter(traits.keys() - TRAITS), None):
        near = get_close_matches(unknown, [*TRAITS, *signature(declare).parameters], 1)
        raise TypeError(f"exercise has no keyword {unknown}.{''.join(f' Did you mean {each}?' for each in near)}")
    task = Task(model, "", list, "", hints, Mistakes(model.__name__), shared=shared, **traits)
    task.scope = on.scope if isinstance(on, Domain) else on or "on {cases} cases"
    if callable(cases):
        task.make_cases = cases
        return task

    parameters = parameters_of(task)
    arguments: Callable[[], Iterable[tuple[Any, ...]]]
    if cases is not None:
        is_one_value = len(parameters) == 1
        listed = [each if (type(each) is tuple and len(each) == 1) or not is_one_value else (each,) for each in cases]
        task.samples, arguments = True, lambda: map(tuple, listed)
    elif not parameters or not set(parameters) <= set(domains.PARAMETERS) or isinstance(on, str):
        raise TypeError(f"{task.name} needs cases=, or a domain and parameters from {', '.join(domains.PARAMETERS)}.")
    else:
        domain = on or domains.default_for(parameters)
        domain = domain.endgames_first() if task.searches and on is None else domain
        task.scope, arguments = domain.scope, partial(domain.arguments, parameters)
    matches = one_of if any_of else same_in_any_order if any_order else matches
    returns = Returns(
        matches, why, parameters.index("board") if "board" in parameters else 0, wanted, blocks, on_empty_board
    )
    call = case or (BoardCall if "board" in parameters else SizeCall if parameters[-1:] == ["size"] else Call)
    answer = (lambda *args: frozenset(any_of(*args))) if any_of else expected or model
    if not model.__module__.startswith("tictac."):
        answer = partial(_on_copies, answer, task.name)

    def make_cases() -> list[Case]:
        lists: dict[str, Any] = {}  # Many cases expect equal lists, and each of a grader's processes holds them all.

        def once(value: Any) -> Any:
            return lists.setdefault(repr(value), value) if type(value) is list else value

        return [call(returns, once(answer(*args)), *args) for args in arguments()]

    task.make_cases = make_cases
    return task


def _on_copies(answer: Function, name: str, *args: Any) -> Any:
    """Every exercise shares the same boards, and a new model answer may well change the one that it is given."""
    try:
        return ask(answer, args)[0]
    except Exception as error:
        error.add_note(f"in the call {name}({', '.join(map(written, args))})")
        raise
