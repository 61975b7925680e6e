"""Referees the game in a script or a notebook. This runs the file's code, so the caller confines it."""

import ast
import builtins
import linecache
import sys
from collections.abc import Callable, Mapping, Sequence
from types import FunctionType
from typing import Any

from tictac.checker.loading.loader import Loader
from tictac.checker.loading.statements import Program as Code
from tictac.checker.loading.statements import Statement, parse
from tictac.checker.locating.own_code import OwnCode
from tictac.referee.drivers import tk
from tictac.referee.drivers.candidates import Candidate, Outline
from tictac.referee.drivers.decorations import Blank, supply_decorations
from tictac.referee.drivers.function import PythonProgram, Source, python_program
from tictac.referee.drivers.window import desktop
from tictac.referee.verdict import Verdict, not_played

MOST_CANDIDATES = 4
DRAWING_PACKAGES = {"pygame", "turtle", "kivy", "pyglet", "arcade", "wx", "curses", "customtkinter", "graphics"}
DRAWING_PACKAGES |= {"PyQt5", "PyQt6", "PySide2", "PySide6", "PySimpleGUI", "ipywidgets", "streamlit", "pgzrun"}
CANNOT_SEE = "It draws its game {}, where the referee cannot see it. That is no fault: play it yourself to judge it."


def judge_file(
    cells: Sequence[str],
    is_script: bool,
    modules: Mapping[str, list[str]],
    play: Callable[[PythonProgram], Verdict],
    on_run: Callable[[], object],
) -> Verdict:
    """`modules` has the cells of the learner's other files. `on_run` is called before each run of the game."""
    program = parse(cells, is_script)
    if is_script and program.broken:
        return _unreadable(program, is_script)
    supply_decorations()
    # A call to `referee` is no part of the game, and nor does it count as calling it.
    statements = [each for each in program.statements if not (each.is_a_call and "referee" in each.reads)]
    imported = [each for own in modules.values() for each in parse(own, True).statements]
    outline = Outline(statements, imported)
    nodes = [node for each in [*statements, *imported] for node in ast.walk(each.node)]
    packages = {name.partition(".")[0] for node in nodes for name in _imported_by(node)}
    if has_window := "tkinter" in packages:
        tk.supply_tkinter()
    # A window is built over many cells, and all of it must be made again for each game.
    candidates = [Candidate(statements)] if has_window and not is_script else outline.candidates(is_script)
    verdicts = []
    for candidate in candidates[:MOST_CANDIDATES]:
        loader = Loader(modules, lambda _statement: True)
        with loader.own_modules(program):
            shows_last = not is_script or bool(candidate.where)
            own_parts, code = _prepared(statements, candidate.game, outline, loader, shows_last)
            source = Source(code, shows_last, [desktop.clear] * has_window, [tk.finish] * has_window)
            parts = [*source.before, *own_parts, *source.after]
            roots = map(sys.modules.get, modules)
            is_our_fault = tk.is_our_fault if has_window else lambda error: False
            with python_program(parts, *roots, on_run=on_run, is_our_fault=is_our_fault) as game:
                game.square_names = list(dict.fromkeys(filter(None, map(_nine_names, nodes))))[:MOST_CANDIDATES]
                game.source = source
                verdict = play(game)
        verdict.notes += [candidate.where] if candidate.where else []
        verdict.is_never_called = candidate.is_never_called and is_script
        if verdict.played:
            return verdict
        verdicts.append(verdict)
    if drawing := sorted(packages & DRAWING_PACKAGES):
        return not_played(CANNOT_SEE.format(f"with {drawing[0]}"))
    if desktop.uses_a_canvas:
        return not_played(CANNOT_SEE.format("on a Canvas"))
    if program.broken and (not verdicts or "NameError" in str(verdicts[0].reason)):
        return _unreadable(program, is_script)
    reason = "There is no game in it: nothing asks for a move with `input`. Is it the right file?"
    return verdicts[0] if verdicts else not_played(reason)


def _nine_names(node: ast.AST) -> tuple[str, ...]:
    items = node.keys if isinstance(node, ast.Dict) else node.elts if isinstance(node, (ast.List, ast.Tuple)) else []
    names = tuple(each.value for each in items if isinstance(each, ast.Constant) and isinstance(each.value, str))
    return names if len(set(names)) == len(items) == 9 else ()


def _imported_by(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    return [node.module or ""] if isinstance(node, ast.ImportFrom) else []


def _unreadable(program: Code, is_script: bool) -> Verdict:
    broken = program.broken[0 if is_script else -1]
    place = f"line {broken.line}" + ("" if is_script else f" of code cell {broken.cell}")
    verdict = not_played(f"Python cannot read {place}. Fix that first. The error: `{broken.message}`")
    verdict.blocks = [(f"Line {broken.line}:", broken.text[:200])]
    return verdict


def _prepared(
    statements: list[Statement], game: list[Statement], outline: Outline, loader: Loader, shows_last: bool
) -> tuple[list[Callable[[], object]], OwnCode]:
    """Run what stands above the game, once, and return what to run for each game, and the code that this uses.

    A trial above the game may fail.
    With `shows_last`, the value of the last line counts as printed, as it is in a notebook.
    """
    variables: dict[str, Any] = {"__name__": "__main__", "__file__": "game.py", "get_ipython": Blank()}
    variables["__builtins__"] = builtins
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
    used = outline.used_by(game)
    read = {name for each in used for name in each.reads}
    used |= {each for each in statements[:start] if isinstance(each.node, ast.Assign) and each.binds <= read}
    own = [each for each in statements if each in used and each not in [*game, *failed]] + game
    return list(parts), OwnCode([each for each in own if each.code], {each: each.filename for each in own}, variables)
