"""A plain sentence under the traceback of any cell. The checker's own explanations supply most of them."""

import ast
import linecache
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from textwrap import wrap
from types import FrameType
from typing import Any

from tictac.checker.explaining.errors import explanation
from tictac.checker.explaining.source import enclosing_while_loop, nodes_on_line
from tictac.checker.explaining.syntax_errors import syntax_explanation
from tictac.checker.loading.statements import parse
from tictac.learner.help.stopping import StoppedError
from tictac.runtime.tracebacks import learners_places
from tictac.views.picture import is_board

WIDTH = 88
LONGEST_START = 50
CALLBACK_ERROR = "application/vnd.tictac.callback-error+json"  # web/js/lab/errors.js shows it.
CALLBACKS_PARAMETER = (
    "A widget calls your function with one value, such as the button that was clicked. "
    "So it needs just one parameter, as in `def on_click(button):`."
)
MOST_PLACES = 5
BOLD, PLAIN = "\x1b[1m", "\x1b[0m"


def switch_on(shell: Any, cells: Callable[[], Sequence[str]]) -> None:
    """`cells` gives the notebook's code, for saying which cell makes a name."""
    # The sentence goes into the traceback itself. As an output of its own, it would come above it on the site.
    show = getattr(shell._showtraceback, "real", shell._showtraceback)

    def with_a_sentence(kind: type, shown: BaseException, report: Any) -> None:
        # For a failed import, Colab hands on an error of its own, and an object that has the lines in `stb`.
        is_wrapped = hasattr(report, "stb")
        error, lines = (sys.exception() or shown, report.stb) if is_wrapped else (shown, report)
        words: list[str] = []
        with suppress(Exception):  # The real error matters more than any of ours.
            is_stopped = isinstance(error, (KeyboardInterrupt, StoppedError)) and bool(learners_places(error))
            if is_stopped:  # Its traceback is of whatever happened to be running.
                words, lines = _where_it_was_stopped(error), []
            elif sentence := sentence_for(error, cells, shell.user_ns.get("In", [""])[-1]):
                words = wrap(f"In plain words: {sentence}", WIDTH)
            if shell.kernel.get_parent()["header"]["msg_type"] == "comm_msg":
                text = "\n".join(words if is_stopped else [*_callbacks_error(error), *words])
                update = {"transient": {"display_id": "tictac-callback"}, "update": True}
                shell.display_pub.publish({CALLBACK_ERROR: {"text": text.strip()}}, {}, **update)
        more = [f"{BOLD}{line}{PLAIN}" for line in words]
        lines = [*lines, *[""] * bool(lines and more), *more]
        if is_wrapped:
            report.stb = lines
        show(kind, shown, report if is_wrapped else lines)

    with_a_sentence.real = show  # type: ignore[attr-defined]
    shell._showtraceback = with_a_sentence


def _place(frame: FrameType, line: int) -> list[str]:
    function = "" if frame.f_code.co_name == "<module>" else f", in {frame.f_code.co_name}"
    return [f"line {line}{function}:", f"    {linecache.getline(frame.f_code.co_filename, line).strip()}"]


def _where_it_was_stopped(error: BaseException) -> list[str]:
    places = learners_places(error)
    where, code = _place(*places[-1])
    sentences = [*getattr(error, "__notes__", [])]
    if loop := next(filter(None, (enclosing_while_loop(frame.f_code, line) for frame, line in reversed(places))), None):
        cure = "Does it ever reach a `break` or a `return`?"
        if not isinstance(loop.test, ast.Constant):
            cure = f"It goes round for as long as `{ast.unparse(loop.test)}` is true. Does anything in it change that?"
        sentences.insert(0, f"It was in the `while` loop that starts on line {loop.lineno}. {cure}")
    return [f"Stopped at {where}", code, *wrap(" ".join([*sentences, "Your variables are kept."]), WIDTH)]


def _callbacks_error(error: BaseException) -> list[str]:
    places = [_place(*each) for each in learners_places(error)[-MOST_PLACES:]]
    lines = [line for where, code in places for line in (f"  {where}", f"  {code}")]
    return ["A callback stopped with an error.", *lines, f"{type(error).__name__}: {error}", ""]


def sentence_for(error: BaseException, cells: Callable[[], Sequence[str]], this_cell: str) -> str:
    if isinstance(error, SyntaxError):
        return syntax_explanation(error.msg, error.text or "")
    if type(error) is NameError and error.name and (advice := _cell_not_run(error.name, cells(), this_cell)):
        return advice
    if type(error) is TypeError and "positional argument" in str(error) and not learners_places(error):
        return CALLBACKS_PARAMETER  # No line of the learner's made the call, so a widget did.
    return _square_for_an_index(error) or (explanation(error) if isinstance(error, Exception) else "")


def _cell_not_run(name: str, cells: Sequence[str], this_cell: str) -> str:
    if any(name in each.binds for each in parse([this_cell]).statements):
        return ""
    texts = [cell.strip() for cell in cells]
    here = texts.index(this_cell.strip()) if this_cell.strip() in texts else len(cells)
    makers = [each.cell - 1 for each in parse(cells).statements if name in each.binds]
    if not makers:
        return ""
    place = max((each for each in makers if each < here), default=makers[0])
    start = texts[place].split("\n")[0]
    start = start if len(start) <= LONGEST_START else start[:LONGEST_START] + "..."
    cell = "the first code cell" if place == 0 else f"a cell {'above' if place < here else 'below'}"
    advice = " After a restart, Run ▸ Run All Above Selected Cell runs them all." if place < here else ""
    return f"`{name}` comes from {cell}, which starts `{start}`. Run that first, and see that it has no error.{advice}"


def _square_for_an_index(error: BaseException) -> str:
    places = learners_places(error)
    if not places or not re.match(r"list (assignment )?index out of range", str(error)):
        return ""
    frame, line = places[-1]
    variables = {**frame.f_globals, **frame.f_locals}
    for node in nodes_on_line(frame.f_code, line):
        if isinstance(node, ast.Subscript) and isinstance(node.value, ast.Name):
            board = variables.get(node.value.id)
            index = (
                variables.get(node.slice.id) if isinstance(node.slice, ast.Name) else getattr(node.slice, "value", None)
            )
            if isinstance(board, list) and is_board(board) and len(board) >= 9 and index == len(board):
                name = node.value.id
                return f"Squares count from 1, but indexes from 0. So square {index} is `{name}[{index} - 1]`."
    return ""
