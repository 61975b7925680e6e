"""What an instructor's exercise demands, in words and examples. Nobody fails on a rule that they were not told."""

from collections.abc import Iterator, Sequence
from typing import cast

from tictac.checker.cases import Call, written
from tictac.checker.comparing import behaviour as aspect
from tictac.checker.comparing.behaviour import printed_lines
from tictac.checker.comparing.equality import one_of, same_in_any_order, same_items
from tictac.checker.exercise import Exercise
from tictac.checker.explaining.wording import exception_named
from tictac.views.words import counted, listed, plain

PRIVATE = "This one is checked after you hand it in, so try it on examples of your own."
LONGEST_EXAMPLE, LONGEST_PRINTING = 70, 1_000
SPREAD = (1, 5, 9, 3, 7, 11, 0)  # twelfths of the way through the cases


def rules_text(exercise: Exercise) -> str:
    return "\n".join(f"- {rule}" for rule in _rules(exercise))


def _rules(exercise: Exercise) -> Iterator[str]:
    cases = cast(Sequence[Call], exercise.cases)
    judged, matches = cases[0].returns.judged, cases[0].returns.matches
    kinds = {type(value) for case in cases for value in case.options} if aspect.RESULT in judged else set()
    if via := cases[0].returns.via:
        yield f"The check uses your code as `{via.__name__}` does, below."
    else:
        if matches in (same_items, same_in_any_order):
            yield "The items can come in any order" + (
                ", and so can those of the lists inside." if matches is same_in_any_order else "."
            )
        elif matches is one_of:
            yield "Where several results are right, any one of them will do."
        elif kinds & {set, frozenset}:
            yield "Return a set."
        if list in kinds and aspect.LAZINESS in judged:
            yield "Return a list, and not an iterator such as a `filter` object."
    if aspect.COPYING in judged:
        yield "The result must be a whole copy. It must share no list with what it is given."
    elif aspect.ALIASES in judged:
        yield "Each list inside the result must be a list of its own."
    for name, some in _raising(cases).items():
        example = "" if exercise.private else f", such as `{some[0].code(exercise.name)}`"
        yield f"Some calls must raise {exception_named(name)}{example}."
    if aspect.PRINTING in judged:
        yield "What it prints is checked, letter by letter. Only spaces at the end of a line do not count."
    if aspect.INPUT in judged:
        yield "It must call `input` once for each reply that it needs, and no more. You may choose the prompt."
    if any(case.details.model.arguments for case in cases):
        yield "It must make its change in the very list, set or dictionary that it is given, and not in a copy."
    elif aspect.ARGUMENTS in judged and any(type(arg) in (list, set, dict) for case in cases for arg in case.args):
        yield "It must not change what it is given."
    if exercise.forbidden:
        yield f"Do not use {listed((f'`{name}`' for name in exercise.forbidden), 'or')}, in a helper either."


def _raising(cases: Sequence[Call]) -> dict[str, list[Call]]:
    by_name: dict[str, list[Call]] = {}
    for case in cases:
        for name in case.details.model.raised:
            by_name.setdefault(name, []).append(case)
    return by_name


def effects_of(exercise: Exercise) -> Iterator[str]:
    """For the instructor: what their model demands besides a result, since that may come as a surprise."""
    cases = cast(Sequence[Call], exercise.cases)
    for name, some in _raising(cases).items():
        any_will_do = " Any crash will pass there, unless you raise a class such as ValueError." * (name == "Exception")
        yield plain(f"must raise {exception_named(name)} in {counted(len(some), 'case')}.{any_will_do}")
    if aspect.PRINTING in cases[0].returns.judged:
        yield "must print just what yours does."
    if any(case.details.model.arguments for case in cases):
        yield "must change its argument just as yours does."
    elif aspect.ARGUMENTS not in cases[0].returns.judged:
        yield "is not judged on what it does to its arguments."


def examples(exercise: Exercise) -> str:
    if exercise.private:
        return PRIVATE
    cases = cast(Sequence[Call], exercise.cases)
    chosen = [cases[len(cases) * step // 12] for step in SPREAD]
    rows: dict[str, str] = {}
    for case in [*chosen, *cases[:: len(cases) // 100 + 1]]:
        result = _result(case)
        if (
            result
            and result not in rows
            and len(result) <= LONGEST_EXAMPLE
            and "|" not in _call(exercise, case) + result
        ):
            rows[result] = f"| {_call(exercise, case)} | {result} |"
    parts = ["\n".join(["| Call | Result |", "|---|---|", *rows.values()][:5])] if rows else []
    if not any(each.startswith(("`", "Leaves")) for each in rows):  # Every result is too long for the table.
        shown = (case for case in [*chosen, *cases[:100]] if not case.details.model.raised)
        texts = ((case, _result(case)) for case in shown)
        parts += [f"{_call(exercise, case)}: {text}" for case, text in texts if 0 < len(text) <= LONGEST_PRINTING][:1]
    # Each different line that it can print should be seen somewhere, as far as there is room.
    seen: set[str] = set()
    for case in [*chosen, *cases]:
        text = "\n".join(printed_lines(case.details.model.printed))
        lines = {"".join(filter(str.islower, line)) for line in text.split("\n")}
        if text and not lines <= seen and len(text) <= LONGEST_PRINTING and len(parts) < 5:
            seen |= lines
            parts.append(f"This is printed by {_call(exercise, case)}:\n\n~~~~text\n{text}\n~~~~")
    return "\n\n".join(parts)


def _call(exercise: Exercise, case: Call) -> str:
    typed = (case.details.replies or [])[: case.details.model.asked]
    return f"`{case.code(exercise.name)}`" + f", if you type {listed(f'`{written(each)}`' for each in typed)}" * bool(
        typed
    )


def _result(case: Call) -> str:
    model = case.details.model
    if model.raised:
        return f"Raises {exception_named(model.raised[0])}"
    changed = [after for before, after in zip(case.args, model.arguments or (), strict=False) if before != after]
    if changed:
        return f"Leaves `{written(changed[0])}`"
    return " or ".join(f"`{written(each)}`" for each in case.options) if aspect.RESULT in case.returns.judged else ""
