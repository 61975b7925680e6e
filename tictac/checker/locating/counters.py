"""The guard's step counters, in a syntax tree. Putting them in each edit's bytecode would take ten times as long."""

import ast
import copy
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from tictac.game.board import Board, new_board
from tictac.runtime.steps import ITEMS_PER_STEP, step_counter

LONG_RANGE = 200


class _Exponent:
    """An edit can ask for 7 ** 10_000_000_000, which is one step and takes hours."""

    def __init__(self, exponent: Any) -> None:
        self._exponent = exponent

    def __rpow__(self, base: Any) -> Any:
        if type(base) is type(self._exponent) is int and self._exponent > 0:
            step_counter.spend((base.bit_length() - 1) * self._exponent // ITEMS_PER_STEP if base else 0)
        return base**self._exponent


COUNTERS = {"_steps": step_counter.steps, "_rounds": step_counter.while_rounds, "_Exponent": _Exponent}


def powers_in(tree: ast.AST) -> list[ast.AST]:
    return [node for node in ast.walk(tree) if isinstance(getattr(node, "op", None), ast.Pow)]


@contextmanager
def counting(powers: list[ast.AST]) -> Iterator[None]:
    """For as long as it takes to compile them."""
    with ExitStack() as undo:
        for node in dict.fromkeys(powers):
            exponent = getattr(node, field := "right" if isinstance(node, ast.BinOp) else "value")
            undo.callback(setattr, node, field, exponent)
            name = ast.copy_location(ast.Name("_Exponent", ast.Load()), exponent)
            setattr(node, field, ast.copy_location(ast.Call(name, [exponent], []), exponent))
        yield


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
    return _AddStepCounter().visit(copy.deepcopy(tree))


def without_counters(tree: ast.stmt) -> Any:
    """Nor has it any `pass` that a block can do without."""
    return _RemoveStepCounter().visit(copy.deepcopy(tree))


def is_ours(node: ast.AST) -> bool:
    """Whether it is there only to count steps."""
    return hasattr(node, "counts_steps")


class _AddStepCounter(ast.NodeTransformer):
    def generic_visit(self, node: Any) -> Any:
        super().generic_visit(node)
        if isinstance(node, (ast.FunctionDef, ast.For, ast.While)):
            # An edit can make a loop or a recursion double a list each time. Only the costlier counter notices that.
            node.body.insert(0, self._counter("_rounds", node.lineno))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, self._counter("_steps", node.iter.lineno).value)
        return node

    def _counter(self, name: str, line: int) -> Any:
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
