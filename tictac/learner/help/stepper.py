"""The page for `watch`. All that it needs is in it, so it still works when the notebook is opened again.

A notebook that is not trusted loses its scripts. The steps are then a plain list, and the tree is unchanged.
"""

import json
from collections.abc import Sequence
from importlib import resources
from itertools import pairwise

from tictac.game.notation import board_code
from tictac.learner.help.tracing import Call, Step, Trace, Value
from tictac.views import html
from tictac.views.picture import picture
from tictac.views.words import plain

TEXT_STEPS = 60
TREE_BOARD_WIDTH = 54


def stepper(trace: Trace, title: str, ending: Sequence[str], offers: Sequence[tuple[str, str]]) -> html.Card:
    """`ending` says how the run came out, and what was wanted."""
    notes = ["The run was long, so only the start of it is here."] if trace.is_cut or trace.lacks_calls else []
    story = _story(trace.steps)
    tree = trace.tree()
    more = ["(and more)"] if story[TEXT_STEPS:] else []
    text = [title, *(_tree_text(tree) if tree else [*story[:TEXT_STEPS], *more]), *map(plain, [*ending, *notes])]
    return html.Card(
        "\n".join([*text, *(f"{label} {code}" for label, code in offers)]),
        html.BLUE,
        html.heading(title),
        *map(html.paragraph, [*ending, *notes]),
        html.paragraph("The calls, each with its value. Open one to see the calls that it made.") if tree else "",
        *(_branch(call, is_open=True) for call in tree),
        _steps(trace.steps, story) if trace.steps else "",
        html.labelled_code(offers),
    )


def _story(steps: Sequence[Step]) -> list[str]:
    """A line of text for each line that ran, with what it changed."""
    lines = []
    for step, after in pairwise([*steps, None]):
        assert step is not None
        indent = "  " * min(step.call.depth - 1, 8)
        if step.happened:
            lines.append(f"{indent}     {plain(step.happened)}.")
        else:
            later = after if after and after.call is step.call else None
            changes = [f"{name} = {_brief(later.values[name])}" for name in sorted(later.changed)] if later else []
            lines.append(f"{indent}{step.line:>3}  {_source(step)}{'    # ' * bool(changes)}{', '.join(changes)}")
    return lines


def _source(step: Step) -> str:
    first, lines = step.call.listing
    return lines[step.line - first] if 0 <= step.line - first < len(lines) else ""


def _brief(value: Value) -> str:
    return board_code(list(value.board)) if value.board else value.text


def _steps(steps: Sequence[Step], story: list[str]) -> str:
    pieces: dict[str, int] = {}  # The same boards and listings come up again and again.

    def stored(text: str) -> int:
        return pieces.setdefault(text, len(pieces))

    def drawn(value: Value) -> str:
        return picture(list(value.board), value.read).html if value.board else html.code(value.text)

    rows = [
        {
            "listing": stored(json.dumps(step.call.listing)),
            "line": step.line,
            "says": stored(html.inline(_caption(step))),
            "values": [[name, stored(drawn(value)), name in step.changed] for name, value in step.values.items()],
        }
        for step in steps
    ]
    data = json.dumps({"steps": rows, "pieces": list(pieces)}).replace("<", "\\u003c")
    script = (resources.files("tictac") / "web" / "js" / "stepper.js").read_text(encoding="utf-8")
    as_a_list = html.folded("Every step, as a list", html.preformatted("\n".join(story)))
    return f"<div>{as_a_list}<script>{{\nconst data = {data};\n{script}}}</script></div>"


def _caption(step: Step) -> str:
    call = step.call
    where = f"In `{call.name}`" + (f", {call.depth} calls deep" if call.depth > 1 else "")
    read = sorted({square for value in step.values.values() for square in value.read})
    just_read = f" Just read, and framed: {', '.join(map(str, read))}." if read else ""
    return f"{where}: {step.happened.replace('It', 'it', 1) or f'line {step.line} runs next'}.{just_read}"


def _branch(call: Call, is_open: bool = False) -> str:
    board = next((value.board for value in call.given.values() if value.board), None)
    image = (
        picture(list(board), labels={}).html.replace("max-width:100%", f"width:{TREE_BOARD_WIDTH}px") if board else ""
    )
    label = image.replace("vertical-align:top", "vertical-align:middle") + html.inline(_outcome(call, bool(board)))
    inside = "".join(map(_branch, call.calls)) + (html.paragraph("(and more calls)") if call.is_cut else "")
    if not inside:
        return f'<div style="margin-left:17px">{label}</div>'
    edge = "margin-left:24px;padding-left:8px;border-left:1px solid rgba(128,128,128,0.5)"
    summary = f'<summary style="cursor:pointer">{label}</summary>'
    return f'<details{" open" * is_open}>{summary}<div style="{edge}">{inside}</div></details>'


def _outcome(call: Call, without_board: bool = False) -> str:
    given = ", ".join("board" if value.board and without_board else _brief(value)[:30] for value in call.given.values())
    return f"`{call.name}({given})` " + ("did not return" if call.result is None else f"returns `{call.result}`")


def _tree_text(calls: Sequence[Call], depth: int = 0) -> list[str]:
    lines = []
    for call in calls:
        lines.append("    " * depth + plain(_outcome(call)))
        lines += _tree_text(call.calls, depth + 1)
    return lines[:TEXT_STEPS]
