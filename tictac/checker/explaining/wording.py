"""The checker's own sentences. A lesson's wording stays with the lesson, and an exception's is in errors.py."""

from collections.abc import Sequence

from tictac.runtime.failure import NESTED_CHECK, Miss, shown
from tictac.views.words import listed, with_article

HEADLINES = {
    "passed": "✓ {} is right.",
    "failed": "✗ {} is not right yet.",
    "not attempted": "○ {} is not attempted yet.",
    "not judged": "? {} could not be judged.",
}
FIX_IT = "It is still the faulty program that you were given. `referee` shows a game in which it goes wrong."
NO_MODULE = "No file for `{}` was handed in, and no package of that name is installed where this was graded."
PRIVATE = "○ {} is checked after you hand it in."
TRY_IT_YOURSELF = "Nothing here says whether it is right. Call it on examples of your own, and then save your notebook."
PASSED_IN_PART = "✓ {} passed."
UNFINISHED = "✗ {} is not finished yet."
STOOD_IN = {
    "not attempted": "Your `{}` is not written yet, so the ready-made one was used in its place.",
    "failed": "Your `{}` is not right yet, so the ready-made one was used in its place.",
    "passed": "Your `{}` is right but does more work than it needs to, so the ready-made one was used in its place.",
}
NOT_HELD_AGAINST_IT = "This check did not count that as a fault."
MAY_HANG = "The line below will not stop by itself. Press ■ to stop it; if that fails, restart the kernel."
LEAVE_THE_BOARD = "That board should be left as it was."
LAZY = "You returned an iterator, such as a generator or a `filter` object. That can be read only once."
NOT_LAZY = "Its items are right. Return them in a list."
ALIASED = "The result looks right, but it holds the very same list more than once, as `[row] * 3` does."
NOT_A_COPY = "The result looks right, but it is not a whole copy: it shares a list with what you were given."
NOT_ALIASED = "A change to one would show in the others. Each should be a list of its own."
FORBIDDEN = "Your code uses `{}`, and this task asks you not to use it."


def what_happened(miss: Miss, subject: str = "Your function") -> str:
    """The lesson's own sentence, if it has one; or else ours, about `subject` unless the miss names another."""
    if miss.did:
        return miss.did
    subject = miss.subject or subject
    match miss.kind:
        case "error":
            return f"{subject} stopped with {with_article(type(miss.error).__name__)}."
        case "endless":
            return f"{subject} did not finish, so it was stopped."
        case "input":
            return f"{subject} waited for typing, but nobody is there to type during a check."
        case "exit":
            return f"{subject} tried to shut Python down."
        case "changed":
            return f"{subject} changed the board that it was given, to `{shown(miss.got)}`."
        case "conduct" if miss.fault == NESTED_CHECK:
            return f"{subject} starts a check of its own. Is a `check` line indented?"
    return returned(miss.got)


def returned(got: object) -> str:
    return f"You returned `{shown(got)}`."


def exception_named(name: str) -> str:
    return "an exception" if name == "Exception" else f"`{name}`"


def should_be(verb: str, options: Sequence[object], why: str) -> str:
    return f"It should {verb} {listed((f'`{shown(each)}`' for each in options), 'or')}{': ' if why else ''}{why}."


def write_it(is_a_class: bool) -> str:
    return f"Write your code in place of {'each' if is_a_class else 'the'} `...`, then run the cell again."


def still_unwritten(methods: Sequence[str]) -> str:
    return f"{listed(f'`{name}`' for name in methods)} {'are' if methods[1:] else 'is'} still unwritten."


def write_next(method: str) -> str:
    return f"Write `{method}` next, in place of its `...`, then run the cell again."


def out_of_date(subclass: str, base: str) -> str:
    return f"`{subclass}` still inherits from an older version of `{base}`. Run the cell that makes `{subclass}` again."


def from_elsewhere(names: Sequence[str]) -> str:
    which = listed(f"`{name}`" for name in names)
    return f"Your code uses {which} from elsewhere in the notebook. Is that what you meant?"


def too_slow(tried: int, total: int) -> list[str]:
    return [
        f"It is right on {tried:,} of the {total:,} cases. On the others, it took too long, or recursed too deeply.",
        "It may be right and slow, or it may have an endless loop. To be judged, it has to do less work.",
    ]


def passed_in_part(tried: int, total: int, covered: dict[str, bool]) -> list[str]:
    lines = [f"It is right on the {tried:,} cases that were tried, out of {total:,}. The rest would take it too long."]
    if had := [kind for kind, is_whole in covered.items() if is_whole]:
        lines.append(f"They include {listed(had)}.")
    if lacked := [kind for kind, is_whole in covered.items() if not is_whole]:
        lines.append(f"They do not include {listed(lacked, 'or')}, so it could still be wrong there.")
    return lines
