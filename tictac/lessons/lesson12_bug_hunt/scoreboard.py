"""`hunt`: which bugs a test catches, with the wrong line of each one that it does."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tictac.authoring.cases import Function, Miss
from tictac.authoring.display import html, plain, what_happened, working
from tictac.authoring.running import CALL_STEPS, Guard, Reach, is_stub
from tictac.lessons.lesson12_bug_hunt.bugs import BUG_BY, BUGS, RIGHT_AUTHORS, Bug
from tictac.lessons.lesson12_bug_hunt.cases import UNFAIR, RightGame
from tictac.lessons.lesson12_bug_hunt.games import source_with
from tictac.lessons.lesson12_bug_hunt.runs import chase

POINTER = "  # <-- the wrong line"


def hunt(test: Any) -> html.Card:
    """Try a test on the games with bugs: an exercise on those of its task, and any other test on them all."""
    if not callable(test):
        return _note("`hunt` needs a test. Give it the test's name alone, with no quotes, and no brackets after it.")
    name = getattr(test, "__name__", "your test")
    if is_stub(test):
        return _note(f"Write `{name}` first, then run this cell again.")
    bugs = BUGS.get(name, list(BUG_BY.values()))
    with working(f"Hunting {len(bugs)} bugs..."), Guard(Reach(test)) as guard:
        for author in RIGHT_AUTHORS:
            if miss := guard.attempt(RightGame(author).run, test, CALL_STEPS):
                return _unfair(name, author, miss)
        caught = guard.attempt(lambda each: _caught(each, bugs), test, CALL_STEPS)
    if isinstance(caught, Miss):
        return _note(what_happened(caught))
    title = f"{name} caught {len(caught)} of {len(bugs)} bugs."
    # Of all the games, only the catches are worth a row each.
    rows = [_row(bug, bug in caught) for bug in (bugs if name in BUGS else caught)]
    return html.Card(
        "\n".join([title, *(text for text, _ in rows)]),
        html.GREEN if len(caught) == len(bugs) else html.BLUE,
        html.heading(title),
        *(markup for _, markup in rows),
    )


def _note(text: str) -> html.Card:
    return html.Card(plain(text), html.GREY, html.paragraph(text))


def _caught(test: Function, bugs: Sequence[Bug]) -> list[Bug]:
    return [bug for bug in bugs if chase(test, bug, CALL_STEPS).caught]


def _unfair(name: str, author: str, miss: Miss) -> html.Card:
    lines = [f"`{name}` does not pass {author}'s game, which is right. Until it does, no catch counts."]
    lines += filter(None, ["" if miss.fault == UNFAIR else what_happened(miss), miss.wanted])
    text = "\n".join([*map(plain, lines), *(f"{title}\n{code}" for title, code in miss.blocks)])
    return html.Card(text, html.RED, *map(html.paragraph, lines), html.blocks(miss.blocks))


def _row(bug: Bug, is_caught: bool) -> tuple[str, str]:
    """As text, and as HTML."""
    line = f"{'✓ Caught' if is_caught else '✗ Got away'}: {bug.author}'s bug. “{bug.complaint}”"
    if not is_caught:
        return line, html.paragraph(line)
    source = source_with(replace(bug, wrong_line=bug.wrong_line + POINTER))
    function = next(each for each in source.split("\n\n\n") if POINTER in each)
    mend = f"A right game has `{bug.right_line}` there."
    inside = html.preformatted(function.rstrip()) + html.paragraph(mend)
    return f"{line}\n    {bug.wrong_line}", html.folded(line, inside)
