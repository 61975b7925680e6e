"""Finds the game in a script or a notebook, and referees it. This runs the file's code, so the caller confines it."""

import ast
import linecache
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import FunctionType, ModuleType
from typing import Any

from tictac.checking.finding.loading import Loader
from tictac.checking.finding.statements import Program, Statement, parse
from tictac.referee.function import display, python_program
from tictac.referee.judge import judge
from tictac.referee.verdict import Verdict, not_played

WAYS_TO_ASK = {"input", "stdin", "getpass"}
# These only decorate, and are often not installed where a class is graded.
DECORATIONS = [
    "IPython.display",
    "google.colab.output",
    "colorama",
    "termcolor",
    "replit",
    "pyfiglet",
    "art",
    "winsound",
]
LEAST_SHARE = 0.6  # of the code that the biggest candidate uses. What uses less is a trial, or an early draft.
MOST_CANDIDATES = 4
KITS_OWN = {"check", "referee", "ready", "hint", "solution", "progress"}


@dataclass
class Candidate:
    """Statements that may be the game."""

    game: list[Statement]
    where: str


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
    _supply_decorations()
    verdicts = []
    for candidate in _candidates(program, is_script, modules)[:MOST_CANDIDATES]:
        loader = Loader(modules, lambda _statement: True)
        with loader.own_modules(program):
            parts = _prepared(program, candidate, loader)
            with python_program(parts, *(sys.modules.get(name) for name in modules), on_run=on_run) as game:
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


def _candidates(program: Program, is_script: bool, modules: Mapping[str, list[str]]) -> list[Candidate]:
    """The likeliest first: a script as a whole, or else the last cell that plays, or a function that nothing calls."""
    statements = [
        each for each in program.statements if not (each.is_a_call and each.reads & KITS_OWN - _defined(program))
    ]
    own = [each for cells in modules.values() for each in parse(cells, True).statements]
    definitions: dict[str, list[Statement]] = {}
    for statement in [*statements, *own]:
        for name in statement.binds if statement.is_definition else ():
            definitions.setdefault(name, []).append(statement)

    def used_by(game: Sequence[Statement]) -> set[Statement]:
        used, waiting = set(game), list(game)
        while waiting:
            found = {each for name in _mentioned(waiting.pop()) for each in definitions.get(name, [])[-1:]} - used
            used |= found
            waiting += found
        return used

    def asks(statement: Statement) -> bool:
        return any(_mentioned(each) & WAYS_TO_ASK or each.package == "tictac" for each in used_by([statement]))

    actions = [each for each in statements if not each.is_definition and not each.is_import]
    askers = [each for each in actions if asks(each)]
    found: list[tuple[int, Candidate]] = []
    for last in {each.cell: each for each in askers}.values():
        game = [each for each in statements if each.cell == last.cell]
        where = "" if is_script else f"The game is in code cell {last.cell}."
        found.append((len(statements) if is_script else statements.index(last), Candidate(game, where)))
    for place, statement in enumerate(statements):
        if _needs_no_arguments(statement) and asks(statement):
            (name,) = statement.binds
            if statement is definitions[name][-1] and all(
                name not in _mentioned(e) for e in statements if e is not statement
            ):
                call = parse([f"{name}()"]).statements
                found.append((place, Candidate(call, f"Nothing calls `{name}`, so the referee did.")))

    def size(candidate: Candidate) -> int:
        played = [each for each in candidate.game if not each.is_definition]
        return sum(len(each.line_numbers) for each in used_by(played))

    biggest = max((size(candidate) for _, candidate in found), default=0)
    found.sort(key=lambda pair: -pair[0])
    candidates = [candidate for _, candidate in found if size(candidate) >= biggest * LEAST_SHARE]
    if len(askers) > 1 and is_script:  # A notebook that was saved as a script has its trials above the game.
        after = statements.index(askers[-2]) + 1
        candidates.append(Candidate(statements[after:], f"The game starts at line {askers[-1].node.lineno}."))
    elif len({each.cell for each in askers}) > 1:  # The names may be asked for in one cell, and the moves in the next.
        candidates.insert(1, Candidate(statements[statements.index(askers[0]) :], "The cells were run in order."))
    return candidates or ([Candidate(statements, "")] if actions and is_script else [])


def _defined(program: Program) -> set[str]:
    return {name for each in program.statements if each.is_definition for name in each.binds}


def _mentioned(statement: Statement) -> set[str]:
    return statement.reads | {node.attr for node in ast.walk(statement.node) if isinstance(node, ast.Attribute)}


def _needs_no_arguments(statement: Statement) -> bool:
    node = statement.node
    return isinstance(node, ast.FunctionDef) and len(node.args.posonlyargs + node.args.args) == len(node.args.defaults)


def _prepared(program: Program, candidate: Candidate, loader: Loader) -> list[Callable[[], object]]:
    """Run what stands above the game, once. A trial that fails or waits for typing costs only itself."""
    variables: dict[str, Any] = {"__name__": "__main__", "__file__": "game.py", "get_ipython": Blank()}
    statements, game = program.statements, candidate.game
    start = statements.index(game[0]) if game[0] in statements else len(statements)
    above = [each for each in statements[:start] if not each.reads & KITS_OWN - _defined(program) or each.is_definition]
    bound = {name for each in [*above, *game] for name in each.binds}
    # Cells are often run out of order, so what the game needs may stand below it.
    below = [each for each in statements[start:] if each.is_definition and each.binds.isdisjoint(bound)]
    imports = [each for each in statements if each.is_import]
    failed = {each for each in imports if loader.run(each, variables).miss}
    for statement in [*above, *below]:
        loader.run(statement, variables)
    # An import that failed is run again, so that its error is the one that is shown.
    needed = [each for each in failed if each not in game and any(each.binds & s.reads for s in statements)]
    return list(_parts([*needed, *(each for each in game if not each.is_import or each in failed)], variables))


def _parts(statements: Sequence[Statement], variables: dict[str, Any]) -> Iterator[Callable[[], object]]:
    for statement in statements:
        linecache.cache[statement.filename] = (0, None, [line + "\n" for line in statement.lines], statement.filename)
        if statement.code is not None:
            yield FunctionType(statement.code, variables)


class Blank(str):
    """A colour, a font or a sound: as text it is nothing, and as a function it gives back the text that it is given."""

    def __call__(self, *args: object, **_options: object) -> object:
        return args[0] if args and isinstance(args[0], str) else self

    def __getattr__(self, name: str) -> "Blank":
        if name.startswith("__"):
            raise AttributeError(name)
        return self


def _supply_decorations() -> None:
    printers = {"display": display, "cprint": _print_first, "tprint": _print_first}
    for path in DECORATIONS:
        parts = path.split(".")
        for depth in range(1, len(parts) + 1):
            module = sys.modules[".".join(parts[:depth])] = ModuleType(".".join(parts[:depth]))
            vars(module).update(printers, __getattr__=Blank().__getattr__, __path__=[])
            vars(module).update(dict.fromkeys(["Fore", "Back", "Style", "init", "colored", "clear_output"], Blank()))
            if depth > 1:
                setattr(sys.modules[".".join(parts[: depth - 1])], parts[depth - 1], module)


def _print_first(text: object = "", *_styles: object, end: str = "\n", **_options: object) -> None:
    print(text, end=end)
