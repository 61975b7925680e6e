"""Cuts a learner's cells into top-level statements, as Python or IPython would read them. Nothing is run."""

import __future__

import ast
import copy
import dis
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from textwrap import dedent
from types import CodeType

from tictac.runtime.reachable import code_within

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
CHECKS = ("check", "referee")
MOST_SYNTAX_ERRORS = 50
PYTHON_CELL_MAGICS = ("%%time", "%%capture", "%%writefile", "%%prun")
# IPython's own kinds of line, each with what it comes to in Python. The first that matches is used.
NOTEBOOK_LINES = [
    (r"^(\s*(?:[\w, ]+=\s*)?)%time\s+(.*)", r"\1\2"),
    (
        r"""^(\s*)%run\s+(?:-\w\s+)*["']?([\w./ -]+?)["']?(?:\s+-.*)?\s*$""",
        r"\1get_ipython().run_line_magic('run', '\2')",
    ),
    (r"^(\s*)(?:[%!?].*|[\w, ]+=\s*[%!].*|[\w.]+\?\??\s*|pip install .*)$", r"\1pass"),
]
RUNS_A_SCRIPT = re.compile(r"get_ipython\(\)\.run_line_magic\('run', '(?:\./)?([\w/ -]+)(?:\.py|\.ipynb)?'\)")
BLOCK_START = re.compile(r"(?!else\b|elif\b|except\b|finally\b|return\b)[\w@]")


@dataclass(eq=False)
class Statement:
    node: ast.stmt
    cell: int  # counted from 1
    lines: list[str]  # the whole cell's
    flags: int = 0  # for `compile`, from any `__future__` import above
    is_a_run: bool = False  # `%run helpers.py`, which is read as `from helpers import *`

    @property
    def filename(self) -> str:
        return f"<cell {self.cell} of {id(self.lines)}>"

    @property
    def line_numbers(self) -> range:
        first = min(node.lineno for node in [self.node, *getattr(self.node, "decorator_list", [])])
        return range(first, (self.node.end_lineno or first) + 1)

    @cached_property
    def source(self) -> str:
        """Python for this statement alone: as the learner wrote it, wherever that is possible."""
        own_lines = self.lines[self.line_numbers.start - 1 : self.line_numbers.stop - 1]
        shares_a_line = own_lines[0][: self.node.col_offset].strip() or ";" in own_lines[-1]
        has_magic = any(re.match(r"\s*([\w, ]+=\s*)?[%!]\w", line) for line in own_lines)
        if self.is_import or has_magic or (shares_a_line and not hasattr(self.node, "body")):
            return ast.unparse(self.node)
        return dedent("\n".join(own_lines))

    @cached_property
    def code(self) -> CodeType | None:
        """None for what cannot stand alone, such as a `break`."""
        try:
            code: CodeType = compile(ast.Module([self.node], []), self.filename, "exec", self.flags, dont_inherit=True)
        except SyntaxError:
            return None
        return code

    @cached_property
    def top_level(self) -> list[ast.AST]:
        """The nodes that are not inside a function, a class or a comprehension."""
        return list(_at_top_level(self.node))

    @cached_property
    def binds(self) -> set[str]:
        """The global names that it gives a value to, or deletes."""
        names = set()
        for node in self.top_level:
            if isinstance(node, DEFINITIONS):
                names.add(node.name)
            elif isinstance(node, ast.alias):
                names.add(node.asname or node.name.split(".")[0])
            elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
                names.add(node.id)
        return names

    @cached_property
    def reads(self) -> set[str]:
        """The global names that it, or a function that it defines, looks up."""
        steps = (step for code in code_within(self.code) for step in dis.get_instructions(code)) if self.code else ()
        return {step.argval for step in steps if step.opname in ("LOAD_NAME", "LOAD_GLOBAL")}

    @cached_property
    def checks(self) -> set[str]:
        """The names that it hands to `check` or `referee`."""
        calls = (node for node in self.top_level if isinstance(node, ast.Call) and node.args)
        given = (call.args[0] for call in calls if getattr(call.func, "id", getattr(call.func, "attr", "")) in CHECKS)
        return {str(getattr(node, "id", getattr(node, "value", ""))) for node in given}

    @property
    def bases(self) -> set[str]:
        """The names that a class inherits from."""
        return {base.id for base in getattr(self.node, "bases", []) if isinstance(base, ast.Name)}

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, DEFINITIONS)

    @property
    def is_a_call(self) -> bool:
        return isinstance(self.node, ast.Expr)

    @property
    def makes_functions(self) -> bool:
        return any(isinstance(node, (*DEFINITIONS, ast.Lambda)) for node in self.top_level)

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, (ast.Import, ast.ImportFrom))

    @property
    def module(self) -> str:
        """For an import, the module's whole name."""
        return (
            self.node.names[0].name if isinstance(self.node, ast.Import) else getattr(self.node, "module", "")
        ) or ""

    @property
    def package(self) -> str:
        return self.module.partition(".")[0]


@dataclass
class Broken:
    """Code that Python cannot read."""

    cell: int
    source: str
    first_line: int
    line: int
    text: str
    message: str
    position: int  # how many statements come before it

    def defines(self, name: str) -> bool:
        return re.search(rf"(?m)^\s*(?i:def|class)\s+{name}\b|^{name}\s*=", self.source) is not None

    def checks(self, name: str) -> bool:
        return re.search(rf"(?m)^\s*(check|referee)\(['\"]?{name}['\"]?\)", self.source) is not None


@dataclass
class Program:
    """One file's code."""

    statements: list[Statement] = field(default_factory=list)
    broken: list[Broken] = field(default_factory=list)


def parse(cells: Sequence[str], is_script: bool = False, is_main: bool = True) -> Program:
    """A syntax error costs the cell that has it; in a script, only the top-level block."""
    program = Program()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for number, text in enumerate(cells, start=1):
            _add_cell(program, number, re.split(r"\r\n|\r|\n", text), is_script, is_main)
    flags = 0
    for statement in program.statements:
        if statement.module == "__future__" and "annotations" in statement.binds:
            flags = __future__.annotations.compiler_flag
        statement.flags = flags
    return program


def _add_cell(program: Program, number: int, lines: list[str], is_script: bool, is_main: bool) -> None:
    opening = next((line.strip() for line in lines if line.strip()), "")
    if opening.startswith("%%") and not opening.startswith(PYTHON_CELL_MAGICS):
        return  # The cell is in some other language.
    readable, errors = dedent("\n".join(lines)).split("\n") if "".join(lines)[:1].isspace() else list(lines), []
    tree = ast.Module([], [])
    for tries in range(2 * MOST_SYNTAX_ERRORS):
        try:
            tree = _tree("\n".join(readable))
            break
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            line = min(getattr(error, "lineno", None) or 1, len(lines))
            # Only where Python stumbles, since a line in brackets may start with % too. With very many, all at once.
            places = [line - 1] if tries < MOST_SYNTAX_ERRORS else range(len(lines))
            if changes := {place: new for place in places if (new := _as_python(readable[place])) != readable[place]}:
                readable = [changes.get(place, text) for place, text in enumerate(readable)]
                continue
            message = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
            opened = re.search(r"indented block .* on line (\d+)", message)
            start, end = _block_round(readable, int(opened[1]) if opened else line) if is_script else (0, len(lines))
            errors.append((start, "\n".join(lines[start:end]), line, message))
            readable[start:end] = [""] * (end - start)
    nodes = [part for node in tree.body for part in _parts(node, is_main)]
    for start, source, line, message in sorted(errors):
        position = len(program.statements) + sum(node.lineno <= start for node in nodes)
        program.broken.append(Broken(number, source, start + 1, line, lines[line - 1].strip(), message, position))
    for node in nodes:
        if isinstance(node, ast.Expr) and (run := RUNS_A_SCRIPT.fullmatch(readable[node.lineno - 1].strip())):
            star = ast.ImportFrom(run[1].replace("/", "."), [ast.copy_location(ast.alias("*"), node)], 0)
            program.statements.append(Statement(ast.copy_location(star, node), number, lines, is_a_run=True))
        else:
            program.statements.append(Statement(node, number, lines))


def _as_python(line: str) -> str:
    return next((re.sub(pattern, python, line) for pattern, python in NOTEBOOK_LINES if re.match(pattern, line)), line)


def _tree(source: str) -> ast.Module:
    tree = ast.parse(source)
    # A stray `return` is found only by compiling. IPython lets a `__future__` import stand anywhere.
    if definitions := [node for node in tree.body if isinstance(node, (*DEFINITIONS, ast.Return))]:
        others = [node for node in tree.body if hasattr(node, "body") and not isinstance(node, DEFINITIONS)]
        whole = ast.Module(definitions + others, [])
        compile(whole, "<cell>", "exec", flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    return tree


def _block_round(lines: list[str], line: int) -> tuple[int, int]:
    starts = [index for index, text in enumerate(lines) if BLOCK_START.match(text)]
    start = max((index for index in starts if index < line), default=0)
    return start, min((index for index in starts if index >= line), default=len(lines))


def _parts(node: ast.stmt, is_main: bool) -> list[ast.stmt]:
    """A statement, cut up where its pieces can succeed or be needed separately."""
    if isinstance(node, ast.If) and _always_holds(node.test, is_main):
        return [part for inner in node.body for part in _parts(inner, is_main)]
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        singles = [copy.copy(node) for _ in node.names]
        for single, alias in zip(singles, node.names, strict=True):
            single.names = [alias]
        return list(singles)
    return [node]


def _always_holds(test: ast.expr, is_main: bool) -> bool:
    match test:
        case ast.Call(ast.Name("ready")) | ast.BoolOp(values=[ast.Call(ast.Name("ready")), *_]):
            return True
        case ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]):
            return is_main
    return False


def _at_top_level(node: ast.AST) -> Iterator[ast.AST]:
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, (*DEFINITIONS, *COMPREHENSIONS, ast.Lambda)):
            waiting += ast.iter_child_nodes(node)
