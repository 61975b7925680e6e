"""Referees the game in a script or a notebook. This runs the file's code, so the caller confines it."""

import ast
import linecache
import sys
from collections.abc import Callable, Mapping, Sequence
from types import FunctionType
from typing import Any

from tictac.checking.finding.loading import Loader
from tictac.checking.finding.statements import Program, Statement, parse
from tictac.referee.candidates import Outline
from tictac.referee.decorations import Blank, supply_decorations
from tictac.referee.function import python_program
from tictac.referee.judge import judge
from tictac.referee.verdict import Verdict, not_played

MOST_CANDIDATES = 4


def judge_file(
    cells: Sequence[str],
    is_script: bool,
    modules: Mapping[str, list[str]],
    replies: Sequence[str] | None,
    on_run: Callable[[], object],
) -> Verdict:
    """`modules` has the cells of the learner's other files. `on_run` is called before each run of the game."""
    program = parse(cells, is_script)
    if is_script and program.broken:
        return _unreadable(program, is_script)
    supply_decorations()
    # A call to `referee` is no part of the game, and nor does it count as calling it.
    statements = [each for each in program.statements if not (each.is_a_call and "referee" in each.reads)]
    outline = Outline(statements, [each for own in modules.values() for each in parse(own, True).statements])
    verdicts = []
    for candidate in outline.candidates(is_script)[:MOST_CANDIDATES]:
        loader = Loader(modules, lambda _statement: True)
        with loader.own_modules(program):
            parts = _prepared(statements, candidate.game, outline, loader, not is_script or bool(candidate.where))
            with python_program(parts, *map(sys.modules.get, modules), on_run=on_run) as game:
                verdict = judge(game, replies)
        verdict.notes += [candidate.where] if candidate.where else []
        if verdict.played:
            return verdict
        verdicts.append(verdict)
    if program.broken and (not verdicts or "NameError" in str(verdicts[0].reason)):
        return _unreadable(program, is_script)
    reason = "There is no game in it: nothing asks for a move with `input`. Is it the right file?"
    return verdicts[0] if verdicts else not_played(reason)


def _unreadable(program: Program, is_script: bool) -> Verdict:
    broken = program.broken[0 if is_script else -1]
    place = f"line {broken.line}" + ("" if is_script else f" of code cell {broken.cell}")
    verdict = not_played(f"Python cannot read {place}. Mend that first. The error: `{broken.message}`")
    verdict.blocks = [(f"Line {broken.line}:", broken.text[:200])]
    return verdict


def _prepared(
    statements: list[Statement], game: list[Statement], outline: Outline, loader: Loader, shows_last: bool
) -> list[Callable[[], object]]:
    """Run what stands above the game, once, and return what to run for each game. A trial above it may fail.

    With `shows_last`, the value of the last line counts as printed, as it is in a notebook.
    """
    variables: dict[str, Any] = {"__name__": "__main__", "__file__": "game.py", "get_ipython": Blank()}
    start = statements.index(game[0]) if game[0] in statements else len(statements)
    bound = {name for each in [*statements[:start], *game] for name in each.binds}
    # Cells are often run out of order, so what the game needs may stand below it.
    below = [each for each in statements[start:] if each.is_import or (each.is_definition and not each.binds & bound)]
    failed = [each for each in [*statements[:start], *below] if loader.run(each, variables).miss]
    game = [each for each in game if not each.is_import]
    for statement in reversed(failed):  # Those that the game needs, such as one that asks for a name, are part of it.
        lacking = {name for each in outline.used_by(game) for name in each.reads | {"*"}} - variables.keys()
        if statement.binds & lacking - {name for each in game for name in each.binds}:
            game.insert(0, statement)
    for statement in game:
        linecache.cache[statement.filename] = (0, None, [line + "\n" for line in statement.lines], statement.filename)
    parts = [FunctionType(each.code, variables) for each in game if each.code is not None]
    if parts and isinstance(last := game[-1].node, ast.Expr) and shows_last:
        parts[-1] = FunctionType(compile(ast.Expression(last.value), game[-1].filename, "eval"), variables)
    return list(parts)
