"""Shows what `check` and the like say, though other lines follow. A notebook shows only its last line's value."""

import ast
from typing import Any

from tictac.views.picture import display

CALLS = {"check", "hint", "locate", "referee", "shuffled", "solution", "watch"}


def switch_on(shell: Any) -> None:
    if not any(isinstance(each, _ShowResults) for each in shell.ast_transformers):
        shell.ast_transformers.append(_ShowResults())


def display_if_ours(value: object) -> None:
    """A learner may have a function of their own by one of these names."""
    if any(kind.__module__.startswith("tictac.") for kind in type(value).__mro__):
        display(value)


class _ShowResults(ast.NodeTransformer):
    def visit_Module(self, cell: ast.Module) -> ast.Module:
        for statement in cell.body[:-1]:
            match statement:
                case ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(ast.Name("tictac"), name))) if name in CALLS:
                    # Through `__import__`, since a name of ours among the notebook's variables could be deleted.
                    shower = ast.parse(f"__import__({__name__!r}, fromlist='_').display_if_ours", mode="eval").body
                    for part in ast.walk(shower):
                        ast.copy_location(part, statement)
                    statement.value = ast.copy_location(ast.Call(shower, [statement.value], []), statement)
        return cell
