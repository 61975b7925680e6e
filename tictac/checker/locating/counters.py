"""The guard's step counters, in a syntax tree. Putting them in each edit's bytecode would take ten times as long."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tictac.game.board import Board, new_board
from tictac.runtime.steps import ITEMS_PER_STEP, step_counter

LONG_RANGE = 200
_SEQUENCES = (list, str, tuple)
_NO_CODE = {"ctx", "op", "ops", "id", "attr", "name", "names", "arg", "type_comment", "returns"}
_BRANCHES: set[Any] = {*ast.stmt.__subclasses__(), *ast.expr.__subclasses__()}
_BRANCHES |= {ast.Module, ast.comprehension, ast.keyword, ast.ExceptHandler}
_CHILDREN = {kind: sorted({*kind._fields} - _NO_CODE) for kind in _BRANCHES - {ast.Constant}}


class _Operand:
    """An edit can ask for `7 ** 10**10` or `[0] * 10**9`. Each is one step, and would take hours or fill the memory."""

    __slots__ = ("_right",)

    def __init__(self, right: Any) -> None:
        self._right = right

    def __rpow__(self, left: Any) -> Any:
        if type(left) is type(self._right) is int and self._right > 0 and left:
            step_counter.spend((left.bit_length() - 1) * self._right // ITEMS_PER_STEP)
        return left**self._right

    def __rmul__(self, left: Any) -> Any:
        times, items = (left, self._right) if type(left) is int else (self._right, left)
        if type(items) in _SEQUENCES and type(times) is int and times * len(items) > LONG_RANGE:
            step_counter.spend(times * len(items) // ITEMS_PER_STEP)
        return left * self._right

    def __radd__(self, left: Any) -> Any:
        total = left + self._right
        if type(total) in _SEQUENCES and len(total) > LONG_RANGE:
            step_counter.spend(len(total) // ITEMS_PER_STEP)
        return total


COUNTERS = {"_steps": step_counter.steps, "_rounds": step_counter.while_rounds, "_Operand": _Operand}


@contextmanager
def with_sizes_counted(tree: ast.AST) -> Iterator[None]:
    """Only for as long as it takes to compile it, since the edits must see the tree as it was written."""
    places = [(vars(node), "right" if type(node) is ast.BinOp else "value") for node in _operations_in(tree)]
    for fields, name in places:
        wrapper = ast.copy_location(ast.Name("_Operand", ast.Load()), fields[name])
        fields[name] = ast.copy_location(ast.Call(wrapper, [fields[name]], []), wrapper)
    try:
        yield
    finally:
        for fields, name in places:
            fields[name] = fields[name].args[0]


def _operations_in(tree: ast.AST) -> list[ast.AST]:
    """Those that can make a large value. This runs for every edit, and `ast.walk` would be slower than compiling."""
    nodes: list[Any] = [tree]
    for node in nodes:
        for field in _CHILDREN.get(type(node), ()):
            if type(value := getattr(node, field, None)) is list:
                nodes += value
            else:
                nodes.append(value)
    return [node for node in nodes if type(node) in (ast.BinOp, ast.AugAssign) and _may_be_large(node)]


def _may_be_large(node: ast.BinOp | ast.AugAssign) -> bool:
    if type(node.op) is ast.Add:
        return isinstance(node, ast.BinOp) and not isinstance(node.right, ast.Constant)
    return type(node.op) in (ast.Mult, ast.Pow)


def counted_range(*limits: int) -> range:
    """An edit can ask for a list of a billion numbers, which would be made in one step and fill the memory."""
    numbers = range(*limits)
    if len(numbers) > LONG_RANGE:
        step_counter.spend(len(numbers) // ITEMS_PER_STEP)
    return numbers


def counted_new_board(size: int = 3) -> Board:
    counted_range(size * size)
    return new_board(size)


def with_counters(tree: ast.stmt) -> Any:
    return _AddStepCounter().visit(copied(tree))


def without_counters(tree: ast.stmt) -> Any:
    """Nor has it any `pass` that a block can do without."""
    return _RemoveStepCounter().visit(copied(tree))


def copied(node: Any) -> Any:
    """Not `deepcopy`: after a traceback, IPython leaves a link to a whole other tree on nodes that all trees share."""
    if type(node) is list:
        return list(map(copied, node))
    if not isinstance(node, ast.AST):
        return node
    new, kept = type(node).__new__(type(node)), (*node._fields, *node._attributes, "counts_steps")
    vars(new).update({name: copied(value) for name, value in vars(node).items() if name in kept})
    return new


def is_ours(node: ast.AST) -> bool:
    """Whether it is there only to count steps."""
    return hasattr(node, "counts_steps")


class _AddStepCounter(ast.NodeTransformer):
    def generic_visit(self, node: Any) -> Any:
        super().generic_visit(node)
        if isinstance(node, (ast.FunctionDef, ast.For, ast.While)):
            # An edit can make a loop or a recursion double a list each time. Only the costlier counter notices that.
            node.body.insert(0, counter("_rounds", node.lineno))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, counter("_steps", node.iter.lineno).value)
        return node


def counter(name: str, line: int) -> Any:
    statement = ast.increment_lineno(ast.parse(f"None in {name}").body[0], line - 1)
    for part in (part for part in ast.walk(statement) if isinstance(part, (ast.stmt, ast.expr))):
        vars(part)["counts_steps"] = True
    return statement


class _RemoveStepCounter(ast.NodeTransformer):
    def visit(self, node: Any) -> Any:
        if is_ours(node) or isinstance(node, ast.Pass):
            return None
        self.generic_visit(node)
        if getattr(node, "body", None) == []:
            node.body = [ast.copy_location(ast.Pass(), node)]
        return node
