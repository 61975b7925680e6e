"""The guard's step counters, in a syntax tree. Putting them in each edit's bytecode would take ten times as long."""

import ast
import copy
from typing import Any

from tictac.game.board import Board, new_board
from tictac.runtime.steps import ITEMS_PER_STEP, step_counter

LONG_RANGE = 200
COUNTERS = {"_steps": step_counter.steps, "_rounds": step_counter.while_rounds}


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
