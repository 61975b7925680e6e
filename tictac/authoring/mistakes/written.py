"""Signs in how the code is written. One never names a mistake alone: it confirms the cause that a nudge speaks of."""

import ast
import dis
import re
from collections.abc import Callable, Iterator

from tictac.checker.explaining.diagnosis import Evidence, Sign, any_of
from tictac.checker.explaining.source import IN_PLACE_METHODS, can_end_without_a_value
from tictac.game.board import EMPTY
from tictac.runtime.reachable import code_within

SIZE_COMES_AT = {"new_board": 1, "row_lines": 1, "winning_lines": 1, "earliest_win": 1, "Board": 1, "row_and_column": 2}


def uses(*names: str) -> Sign:
    """The code names one of these functions or methods."""
    return lambda evidence: any(
        name in code.co_names
        for each in evidence.own_functions
        for code in code_within(each.__code__)
        for name in names
    )


def has_constant(test: Callable[[object], object]) -> Sign:
    """A value that passes `test` is written in the code, or in a table that it uses."""

    def sign(evidence: Evidence) -> bool:
        functions = evidence.own_functions
        codes = [code for each in functions for code in code_within(each.__code__)]
        # From Python 3.14, a small number is not among the constants.
        small = [step.arg for code in codes for step in dis.get_instructions(code) if step.opname == "LOAD_SMALL_INT"]
        written = [small, *(code.co_consts for code in codes)]
        tables = [*evidence.reach.variables.values(), *(each.__defaults__ for each in functions)]
        return any(map(test, _values_in([*written, *tables])))

    return sign


def has_text(pattern: str) -> Sign:
    """The code has a string that is just this pattern."""
    return has_constant(lambda value: isinstance(value, str) and re.fullmatch(pattern, value))


def _values_in(value: object, depth: int = 4) -> Iterator[object]:
    yield value
    if isinstance(value, slice):  # From Python 3.14, that can be one constant.
        yield from (value.start, value.stop, value.step)
    if depth and isinstance(value, (dict, list, tuple, set, frozenset)):
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _values_in(item, depth - 1)


def has(test: Callable[[ast.AST], object]) -> Sign:
    """Some part of the code passes `test`."""
    return lambda evidence: any(test(node) for each in evidence.definitions for node in ast.walk(each))


def has_a(*kinds: type[ast.AST]) -> Sign:
    return has(lambda node: isinstance(node, kinds))


def drops_result_of(name: str) -> Sign:
    """A call of this function, or method, is a statement by itself."""
    return has(lambda node: isinstance(node, ast.Expr) and is_call_of(node.value, name))


def sets_attribute(name: str) -> Sign:
    return has(lambda node: isinstance(node, ast.Attribute) and node.attr == name and isinstance(node.ctx, ast.Store))


def is_call_of(node: ast.AST, name: str) -> bool:
    return isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] == name


def _leaves_a_loop(node: ast.AST) -> bool:
    body = node.body if isinstance(node, (ast.For, ast.While)) else []
    return any(isinstance(part, (ast.Return, ast.Break)) for statement in body for part in ast.walk(statement))


def _is_always_true_or(node: ast.AST) -> bool:
    later = node.values[1:] if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.Or) else []
    return any(isinstance(value, ast.Constant) and value.value for value in later)


def _blocks(node: ast.AST) -> list[list[ast.stmt]]:
    return [block for part in ("body", "orelse") if isinstance(block := getattr(node, part, None), list) and block]


def _has_two_ifs_in_a_row(node: ast.AST) -> bool:
    return any(sum(isinstance(statement, ast.If) for statement in block) > 1 for block in _blocks(node))


def _ends_on_a_print(node: ast.AST) -> bool:
    """A `print` with more work after it is only for debugging, and one that reports an exception is no answer."""
    if isinstance(node, ast.ExceptHandler):
        return False
    if isinstance(node, ast.Return):
        return node.value is not None and is_call_of(node.value, "print")
    for block in _blocks(node):
        *_, last = [block[0], *(each for each in block if not isinstance(each, (ast.Break, ast.Return)))]
        hands_back = isinstance(block[-1], ast.Return) and block[-1].value is not None
        if isinstance(last, ast.Expr) and is_call_of(last.value, "print") and not hands_back:
            return True
    return False


def _may_join_lists(node: ast.AST) -> bool:
    """A `+` with a number written beside it is only arithmetic."""
    match node:
        case ast.BinOp(op=ast.Add(), left=one, right=other) | ast.AugAssign(op=ast.Add(), target=one, value=other):
            return not isinstance(one, ast.Constant) and not isinstance(other, ast.Constant)
    return is_call_of(node, "extend")


def _gives_a_second_name(node: ast.AST) -> bool:
    return isinstance(node, ast.Assign) and all(isinstance(side, ast.Name) for side in [*node.targets, node.value])


def _reuses_a_parameter_in_a_loop(node: ast.AST) -> bool:
    parameters = {each.arg for each in node.args.args} if isinstance(node, ast.FunctionDef) else set()
    return any(isinstance(each, ast.For) and ast.unparse(each.target) in parameters for each in ast.walk(node))


def _unused_names(definition: ast.AST) -> set[str]:
    """The variables and parameters that are given a value, or filled with items, and never read."""
    nodes = list(ast.walk(definition))
    filled = [node.value for node in nodes if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)]
    filled += [node.value for node in nodes if isinstance(node, ast.Attribute) and node.attr in ("append", "extend")]
    names = [node for node in nodes if isinstance(node, ast.Name)]
    built = {
        ast.unparse(node.targets[0])
        for node in nodes
        if isinstance(node, ast.Assign) and isinstance(node.value, (ast.List, ast.Dict, ast.BinOp, ast.Call))
    }
    read = {each.id for each in names if isinstance(each.ctx, ast.Load) and not (each in filled and each.id in built)}
    made = {each.id for each in names if isinstance(each.ctx, ast.Store)}
    given = {node.arg for node in nodes if isinstance(node, ast.arg)}
    outer = {name for node in nodes if isinstance(node, (ast.Global, ast.Nonlocal)) for name in node.names}
    return {name for name in (made | given) - read - outer - {"self"} if not name.startswith("_")}


def _uses_all_that_it_makes(evidence: Evidence) -> bool:
    """A value that is never read suggests that the wrong name stands in its place, which can mimic any mistake."""
    return bool(evidence.definitions) and not any(map(_unused_names, evidence.definitions))


def _lasting_values(evidence: Evidence) -> list[object]:
    """What the code has that outlives a call."""
    defaults = [value for each in evidence.own_functions for value in each.__defaults__ or ()]
    return [*evidence.reach.variables.values(), *defaults]


def _has_shared_state(evidence: Evidence) -> bool:
    changeable = any(isinstance(value, (list, dict, set)) for value in _lasting_values(evidence))
    return changeable or bool(evidence.reach.assigned)


def _stores_answers(evidence: Evidence) -> bool:
    """A dictionary of answers is meant to last, so the fault is in what goes into it."""
    looks_one_up = has_a(ast.In, ast.NotIn)(evidence) or uses("get")(evidence)
    return looks_one_up and any(isinstance(value, dict) and not value for value in _lasting_values(evidence))


def _takes_a_mark_back(node: ast.AST) -> bool:
    """Whether a function sets one item twice over, or frees a square."""
    steps = ast.walk(node) if isinstance(node, ast.FunctionDef) else ()
    stores = [each for each in steps if isinstance(each, ast.Assign) and isinstance(each.targets[0], ast.Subscript)]
    targets = [ast.unparse(each.targets[0]) for each in stores]
    return len(set(targets)) < len(targets) or any(ast.unparse(each.value) == repr(EMPTY) for each in stores)


def _catches_everything(node: ast.AST) -> bool:
    return isinstance(node, ast.ExceptHandler) and (node.type is None or ast.unparse(node.type) == "Exception")


def _unpacks_three(node: ast.AST) -> bool:
    return isinstance(node, ast.Tuple) and isinstance(node.ctx, ast.Store) and len(node.elts) == 3


def _is_a_small_number(value: object) -> bool:
    return (type(value) is int and 2 <= value <= 10) or (isinstance(value, str) and "123" in value)


def _leaves_out_the_size(node: ast.AST) -> bool:
    """These take the size to be 3 unless they are told it."""
    if not isinstance(node, ast.Call):
        return False
    return len(node.args) + len(node.keywords) < SIZE_COMES_AT.get(ast.unparse(node.func), 0)


def _orders_two_values(node: ast.AST) -> bool:
    return isinstance(node, ast.Compare) and isinstance(node.ops[0], (ast.Lt, ast.LtE, ast.Gt, ast.GtE))


def _uses_what_a_change_returns(node: ast.AST) -> bool:
    parts = () if isinstance(node, ast.Expr) else ast.iter_child_nodes(node)
    return any(is_call_of(part, method) for part in parts for method in IN_PLACE_METHODS)


USES_WHAT_A_CHANGE_RETURNS = has(_uses_what_a_change_returns)
NOTHING_UNUSED: Sign = _uses_all_that_it_makes
SHARED_STATE: Sign = _has_shared_state
STORES_ANSWERS: Sign = _stores_answers
TAKES_A_MARK_BACK = has(_takes_a_mark_back)
FIXES_A_NUMBER = any_of(has_constant(_is_a_small_number), has(_unpacks_three))
LEAVES_OUT_THE_SIZE = has(_leaves_out_the_size)
ORDERS_TWO_VALUES = has(_orders_two_values)
CATCHES_EVERYTHING = has(_catches_everything)
LEAVES_A_LOOP = has(_leaves_a_loop)
ALWAYS_TRUE_OR = has(_is_always_true_or)
TWO_IFS_IN_A_ROW = has(_has_two_ifs_in_a_row)
JOINS_LISTS = has(_may_join_lists)
PRINTS_LAST = has(_ends_on_a_print)
LOOP_REUSES_A_PARAMETER = has(_reuses_a_parameter_in_a_loop)
COMPARES_FOR_NOTHING = has(lambda node: isinstance(node, ast.Expr) and isinstance(node.value, ast.Compare))
GIVES_A_SECOND_NAME = has(_gives_a_second_name)
CAN_RUN_OFF_ITS_END = has(lambda node: isinstance(node, ast.FunctionDef) and can_end_without_a_value(node.body))
