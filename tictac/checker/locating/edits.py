"""Small edits to a learner's code, each of which would undo one kind of mistake."""

import ast
import copy
import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from itertools import chain, permutations, product
from typing import Any

from tictac.checker.explaining.source import can_end_without_a_value
from tictac.checker.locating.counters import counter, is_ours
from tictac.checker.locating.ingredients import Ingredients, is_a_docstring, is_constant, names_in, unique

# The kinds of mistake. A learner is told these words, and never the edit.
OPERATOR = "an operator"
VALUE = "a value"
INDEX = "an index"
BOUND = "the limits of a range or a slice"
NAME = "a name"
RETURN = "what happens to this line's result"
NOT = "a test that is the opposite of what it should be"
INDENT = "how far the line is indented"
ARGUMENTS = "the values that are given to a function"
PARAMETERS = "the parameters"
BRACKETS = "brackets"
LACKS = "something that has been left out"
EXTRA = "something that should not be there"
ORDER = "the order of the lines"
TEST = "what it tests"
LOOPED_OVER = "what the loop goes through"
RETURNED = "what it returns"
ELSE = "whether it should run after the `if` above it has run"
REPEATS = "how many times it can run"
WORK = "what that line does"
MISSING_KINDS = NO_RETURN, NO_TEST, NO_LOOP, NO_STEP = "a `return`", "an `if` for another case", "a loop", "a step"
KINDS = {OPERATOR, VALUE, INDEX, BOUND, NAME, RETURN, NOT, INDENT, ARGUMENTS, PARAMETERS, BRACKETS, LACKS, EXTRA, ORDER}
KINDS |= {TEST, LOOPED_OVER, RETURNED, ELSE, REPEATS, WORK, *MISSING_KINDS}

OPERATORS: list[Sequence[type]] = [
    (ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod, ast.Div),
    (ast.And, ast.Or),
    (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE),
    (ast.Is, ast.IsNot, ast.Eq, ast.NotEq),
    (ast.In, ast.NotIn, ast.Eq),
]
PAIRS = [("max", "min"), ("any", "all")]
BLOCKS = (ast.For, ast.While, ast.If, ast.Try, ast.With)
FARTHEST_MOVE = 6  # in statements
LIKELY, POSSIBLE, UNLIKELY = 1, 2, 3  # ranks of edits. Most are unlikely, or worse.

Option = tuple[float, str, Any]  # how unlikely it is, from 0; the kind of mistake; and what to put there


@dataclass(slots=True)
class Edit:
    """Puts `new` in a field of `parent`, or at an index of the list there."""

    rank: float
    kind: str
    line: int
    parent: ast.AST
    field: str
    index: int | None
    new: Any

    @property
    def is_within_a_statement(self) -> bool:
        return not isinstance(self.new, (list, ast.stmt))

    def swap(self) -> None:
        """Make the edit. Doing so again undoes it."""
        if isinstance(self.new, ast.AST):  # Only now, since most edits are never made.
            _placed(self.new, self.line)
        if self.index is None:
            self.new, old = getattr(self.parent, self.field), self.new
            setattr(self.parent, self.field, old)
        else:
            items = getattr(self.parent, self.field)
            items[self.index], self.new = self.new, items[self.index]


class Editor:
    """With `likely_only`, it saves the time that it takes to think of the unlikely edits."""

    def __init__(self, statement: ast.stmt, ingredients: Ingredients, likely_only: bool = False) -> None:
        self._statement, self._has = statement, ingredients
        self._rank_limit = UNLIKELY if likely_only else math.inf

    def edits(self) -> Iterator[Edit]:
        waiting: list[tuple[ast.AST, int, str]] = [(self._statement, self._statement.lineno, "")]
        while waiting:
            parent, line, part_of = waiting.pop()
            for field, value in ast.iter_fields(parent):
                if field in ("body", "orelse") and isinstance(value, list):
                    added = self._with_one_more(parent) if isinstance(parent, ast.FunctionDef) else ()
                    blocks = chain(_rearranged(value), added, self._with_a_spare(parent, value))
                    yield from (Edit(rank, kind, at, parent, field, None, block) for rank, kind, at, block in blocks)
                for index, node in enumerate(value) if isinstance(value, list) else [(None, value)]:
                    if not isinstance(node, ast.AST) or is_ours(node) or is_a_docstring(node):
                        continue
                    if field in ("annotation", "returns"):
                        continue
                    at, role = getattr(node, "lineno", line), role_of(parent, field) or part_of
                    for rank, kind, new in self._options(node, parent, field):
                        if rank < self._rank_limit:
                            kind = role if role and kind in (VALUE, OPERATOR, LACKS, EXTRA) else kind
                            yield Edit(rank, kind, at, parent, field, index, new)
                    waiting.append((node, at, role if isinstance(node, (ast.BinOp, ast.UnaryOp, ast.Slice)) else ""))

    def _with_one_more(self, function: ast.FunctionDef) -> Iterator[tuple[int, str, int, list[ast.stmt]]]:
        """The function with a `return` at its end, a case of its own for an empty argument, or a `nonlocal`."""
        body, last = function.body, function.end_lineno or function.lineno
        start = 1 + any(map(is_a_docstring, body[1:2]))
        is_inner = function is not self._statement and isinstance(self._statement, ast.FunctionDef)
        outside: list[Any] = [
            each for each in getattr(self._statement, "body", ()) if is_inner and type(each) is ast.Assign
        ]
        for name in sorted(names_in(function, ast.Store) & names_in(ast.Module(outside, []), ast.Store)):
            outer = _placed(ast.Nonlocal([name]), function.lineno)
            yield -1, NO_STEP, function.lineno, [*body[:start], outer, *body[start:]]
        plain = [*_constants(False, True, 0), ast.List([], ast.Load())]
        for value in (
            [*map(_name, self._has.variables), *plain, *self._has.pieces] if can_end_without_a_value(body) else ()
        ):
            yield 1, NO_RETURN, last, [*body, _placed(ast.Return(value), last)]
        for name, value in product([each.arg for each in function.args.args][:4], [*plain, ast.Constant(None)]):
            case = ast.If(ast.UnaryOp(ast.Not(), _name(name)), [ast.Return(value)], [])
            yield 2, NO_TEST, function.lineno, [*body[:start], _placed(case, function.lineno), *body[start:]]

    def _with_a_spare(self, parent: Any, block: list[Any]) -> Iterator[tuple[int, str, int, list[ast.stmt]]]:
        for place, above in enumerate([parent, *block] if block else ()):
            below = block[place] if place < len(block) else None
            if below and (is_ours(below) or isinstance(below, ast.Pass)):
                continue
            line = parent.lineno if above is parent or is_ours(above) else above.end_lineno
            needed = names_in(below) if below and self._has.unset else set()
            for rank, new, first_values in self._spare:
                is_a_jump = isinstance(new, (ast.Break, ast.Continue, ast.Return))
                rank += 1 if isinstance(above, ast.Pass) or needed & first_values else 2 if is_a_jump else 4
                if not (below and is_a_jump) and rank < min(self._rank_limit, 5):
                    # In `return f(x)`, it may be only the call that is needed.
                    kind = NO_RETURN if isinstance(new, ast.Return) and type(new.value) is not ast.Call else NO_STEP
                    yield rank, kind, line, [*block[:place], new, *block[place:]]

    @cached_property
    def _spare(self) -> list[tuple[int, ast.stmt, set[str]]]:
        """Each with the names that it gives a first value to."""

        def names_set(node: ast.stmt) -> set[str]:
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                return {each.name for each in node.names}
            return names_in(node, ast.Store) - names_in(node, ast.Load) if isinstance(node, ast.Assign) else set()

        unset = {*self._has.unset}
        return [(rank, node, unset and unset & names_set(node)) for rank, node in self._has.statements]

    def _options(self, node: Any, parent: ast.AST, field: str) -> Iterator[Option]:
        if isinstance(node, ast.stmt):
            yield from self._for_a_statement(node)
        elif isinstance(node, ast.arguments):
            yield from self._for_parameters(node)
        elif isinstance(node, ast.expr):
            yield from self._for_an_expression(node, is_called=field == "func")
            if isinstance(getattr(node, "ctx", ast.Load()), ast.Load) and field != "func":
                yield from self._wrapping(node, parent, field)
                yield from self._replacing(node, parent, field)
        elif not (isinstance(parent, ast.UnaryOp)):
            others = (kind for family in OPERATORS if type(node) in family for kind in family)
            others = iter(OPERATORS[0]) if isinstance(node, ast.Pow) else others  # type: ignore[assignment]
            yield from ((0, OPERATOR, kind()) for kind in dict.fromkeys(others) if kind is not type(node))

    def _for_a_statement(self, node: ast.stmt) -> Iterator[Option]:
        match node:
            case ast.Expr(ast.Call(ast.Name("print"), [value])):
                yield 0, RETURN, ast.Return(value)
            case ast.Expr(ast.Compare(ast.Name() | ast.Subscript() | ast.Attribute() as left, [ast.Eq()], [value])):
                yield 0, OPERATOR, ast.Assign([_but(left, ctx=ast.Store())], value)
            case ast.Assign([ast.Name() | ast.Subscript() as target], value):
                yield 1, OPERATOR, ast.AugAssign(target, ast.Add(), value)
                yield 2, RETURN, ast.Return(value)
            case ast.AugAssign(target, _, value):
                yield 1, OPERATOR, ast.Assign([target], value)
            case ast.If(test, body, []):
                yield 2, REPEATS, ast.While(test, [counter("_rounds", node.lineno), *body], [])
            case ast.Return(value):
                yield 2, EXTRA, ast.Expr(value) if value else ast.Pass()
                yield from ((1, RETURN, ast.Return(_name(name))) for name in self._has.variables if value is None)
        if isinstance(node, (ast.Break, ast.Continue, ast.Pass)):
            yield from (
                (1, LACKS if isinstance(node, ast.Pass) else NAME, new) for new in (ast.Break(), ast.Continue())
            )
            values = [*map(ast.Constant, (True, False, None)), *map(_name, self._has.variables)]
            yield from ((2, RETURN, ast.Return(value)) for value in values)
        if isinstance(node, ast.Expr):
            yield 0, RETURN, ast.Return(node.value)
            for name in self._has.unmade + self._has.variables:
                yield int(name not in self._has.unmade), RETURN, ast.Assign([_name(name, ast.Store())], node.value)
            for attribute in self._has.attributes[:8] if "self" in self._has.variables else ():
                yield 2, RETURN, ast.Assign([ast.Attribute(_name("self"), attribute, ast.Store())], node.value)
        if not isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            yield 3, EXTRA, ast.Pass()

    def _for_parameters(self, node: ast.arguments) -> Iterator[Option]:
        args = node.args
        for name in unique([*self._has.unmade, *self._known_parameters(), "unused"]):
            yield from (
                (0, PARAMETERS, _but(node, args=new)) for new in ([*args, ast.arg(name)], [ast.arg(name), *args])
            )
            for place in range(len(args)) if name in self._has.unmade else ():
                yield 1, PARAMETERS, _but(node, args=[*args[:place], ast.arg(name), *args[place + 1 :]])
        yield from ((0, PARAMETERS, _but(node, args=new)) for new in _fewer_or_swapped(args) if not node.defaults)

    def _known_parameters(self) -> list[str]:
        return [name for name in ("board", "size", "mark", "square") if name not in self._has.variables]

    def _for_an_expression(self, node: ast.expr, is_called: bool) -> Iterator[Option]:
        match node:
            case ast.Constant(value):
                yield from self._for_a_constant(value)
            case ast.Name(name, context):
                yield from self._for_a_name(name, context, is_called)
            case ast.Attribute(owner, attribute, context):
                near = get_close_matches(
                    attribute, [*self._has.attributes, *dir(list), *dir(str), *dir(dict), "choice"], 3
                )
                for other in unique(near + self._has.attributes):
                    rank = int(attribute in self._has.words) if other in near else 2
                    yield from [(rank, NAME, _but(node, attr=other))] if other != attribute else []
                yield from [(2, EXTRA, _name(attribute, context))] if ast.unparse(owner) == "self" else []
            case ast.Call(function, args):
                yield from ((1, ARGUMENTS, _but(node, args=new)) for new in _fewer_or_swapped(args))
                more = [*self._has.held, *_constants(1, -1, " ", "X", "O", ""), *self._has.pieces]
                for extra in [*map(_name, self._has.variables), *more]:
                    rank = 1 if isinstance(extra, (ast.Name, ast.Attribute)) else 3 if args else 2
                    yield rank, ARGUMENTS, _but(node, args=[*args, extra])
                if len(args) == 1 and not isinstance(args[0], ast.Starred):
                    yield 1, BRACKETS, ast.Subscript(function, args[0], ast.Load())
                    yield 2, EXTRA, args[0]
                yield from [(2, BRACKETS, function)] if not args else []
            case ast.Subscript(items, ast.Slice() as part):
                for end in ("lower", "upper", "step"):
                    values = [None] if getattr(part, end) else [*map(_name, self._has.variables), ast.Constant(1)]
                    yield from ((2, BOUND, _but(node, slice=_but(part, **{end: value}))) for value in values)
            case ast.Subscript(items, place, ast.Load()):
                yield 1, BRACKETS, ast.Call(items, place.elts if isinstance(place, ast.Tuple) else [place], [])
            case ast.UnaryOp(operator, operand):
                yield 0, NOT if isinstance(operator, ast.Not) else OPERATOR, operand
            case ast.BinOp(left, _, right):
                yield from ((1, EXTRA, left), (2, EXTRA, right), (2, OPERATOR, _but(node, left=right, right=left)))
                if isinstance(right, ast.BinOp):  # `a - b // c` for `(a - b) // c`
                    yield 1, BRACKETS, _but(right, left=_but(node, right=right.left))
                if isinstance(left, ast.BinOp):
                    yield 1, BRACKETS, _but(left, right=_but(node, left=left.right))
            case ast.BoolOp(_, [ast.Compare(left, operators, [_]) as first, ast.Constant() as alone]):
                yield 1, LACKS, _but(node, values=[first, ast.Compare(left, operators, [alone])])  # mark == "X" or "O"
            case ast.List(items, ast.Load()) | ast.Tuple(items, ast.Load()):
                yield from (
                    (2, VALUE, _but(node, elts=new)) for new in _fewer_or_swapped(items[:12]) if len(items) < 13
                )
                yield from self._for_a_table(node, items)

    def _for_a_table(self, node: ast.expr, items: list[Any]) -> Iterator[Option]:
        for row in self._has.rows if items else ():
            if len(items) == len(row) and all(is_constant(each, int) for each in items):
                yield 2, VALUE, _but(node, elts=_constants(*row))
            elif len(getattr(items[0], "elts", ())) == len(row):
                yield (
                    1,
                    LACKS,
                    _but(node, elts=[*items, _but(items[0], elts=[_placed(each, 1) for each in _constants(*row)])]),
                )

    def _for_a_constant(self, value: object) -> Iterator[Option]:
        if isinstance(value, str):
            trimmed = [value[:-1], value.upper(), value.lower(), value + " "]
            others: list[tuple[float, object]] = [
                (int(place > 3), text) for place, text in enumerate(self._has.texts + trimmed)
            ]
            with suppress(SyntaxError):  # Its `f` may have been left out.
                yield from [(0, LACKS, ast.parse(f"f{value!r}", mode="eval").body)] if "{" in value else []
            others += [(-1, each) for each in (None, True, False, *range(-1, 10)) if str(each) == value]  # "None"
        elif type(value) in (int, float):
            # Two lines can often make up for each other. The one that then has a number from 0 to 9 is the likelier.
            others = [(0.5 * (each not in range(10)), each) for each in (value + 1, value - 1)]  # type: ignore[operator]
            others += [(1, -value), *((1, each) for each in self._has.numbers)]  # type: ignore[operator]
            others += [(2, each) for each in range(4, 10)]
        else:
            others = [(0, True), (0, False), (0, None)]
        others += [(2, None), (2, True), (2, False), (2, "draw")]
        for rank, other in {repr(other): (rank, other) for rank, other in reversed(others)}.values():
            yield from [(rank, VALUE, ast.Constant(other))] if repr(other) != repr(value) else []  # type: ignore[arg-type]
        yield from ((1, VALUE, _name(name)) for name in self._has.variables)
        yield from ((2, VALUE, piece) for piece in self._has.pieces)

    def _for_a_name(self, name: str, context: ast.expr_context, is_called: bool) -> Iterator[Option]:
        is_read = isinstance(context, ast.Load)
        others: dict[str, float] = dict.fromkeys(
            self._has.functions if is_called else self._has.variables, 2 if is_called or not is_read else 1
        )
        others |= {other: 0 for pair in PAIRS if name in pair for other in pair}
        if is_read and name in self._has.unmade:
            every = [*self._has.variables, *self._has.inner_functions, *self._has.known]
            for rank, likeness, names in [(1, 0.5, every if is_called else self._has.variables), (0, 0.7, every)]:
                others |= dict.fromkeys(get_close_matches(name, names, 4, likeness), rank)
        if not is_read:  # Of two spellings, the one that the model answer lacks is likelier to be the mistake.
            others |= dict.fromkeys(self._has.unmade, int(name in self._has.words))
        others |= {other: 0.5 for other in sorted(self._has.unused) if is_read and others.get(other, 1)}
        yield from ((rank, NAME, _name(other, context)) for other, rank in others.items() if other != name)
        if "self" in self._has.variables and name != "self":
            yield int(name not in self._has.unmade), LACKS, ast.Attribute(_name("self"), name, context)
        if is_read and not is_called:
            yield from ((3, NAME, piece) for piece in [*self._has.pieces, *_constants("X", "O", " ", 1)])

    def _wrapping(self, node: ast.expr, parent: ast.AST, field: str) -> Iterator[Option]:
        """Edits that keep the expression, and put something around it."""
        if isinstance(node, (ast.Slice, ast.Starred, ast.FormattedValue)) or isinstance(parent, ast.JoinedStr):
            return
        if field in ("test", "ifs") or isinstance(parent, (ast.BoolOp, ast.Return)):
            yield int(field != "test" or isinstance(node, ast.Compare)), NOT, ast.UnaryOp(ast.Not(), node)
        for name in self._has.variables if is_constant(node, int) and role_of(parent, field) else ():
            rank = 2 if name in self._has.unused else 3
            yield from ((rank, LACKS, ast.BinOp(_name(name), kind(), node)) for kind in (ast.Sub, ast.Add, ast.Mod))
        if isinstance(node, (ast.Constant, ast.Compare, ast.BoolOp, ast.Lambda, ast.Dict)):
            return
        is_placed = bool(role_of(parent, field))
        for operator in (ast.Sub, ast.Add):
            yield 0 if is_placed else 1, LACKS, ast.BinOp(node, operator(), ast.Constant(1))
        yield 2, OPERATOR, ast.UnaryOp(ast.USub(), node)
        if isinstance(node, ast.Name) and node.id in self._has.variables:
            yield 3, LACKS, ast.BinOp(ast.Constant(1), ast.Sub(), node)
            yield from ((3, LACKS, ast.Call(_name(function), [node], [])) for function in self._has.rarer_functions)
        for method in ("copy", "strip"):
            yield 1, LACKS, ast.Call(ast.Attribute(node, method, ast.Load()), [], [])
        yield from ((2, LACKS, ast.Call(_name(function), [node], [])) for function in self._has.functions)
        if isinstance(node, ast.Attribute) or (isinstance(node, ast.Name) and node.id not in self._has.variables):
            is_data = any(getattr(node, "attr", "") == each.attr for each in self._has.held)
            counts = range(2 if is_data else 4)  # What `self` holds is seldom a function of several arguments.
            lists = (args for count in counts for args in permutations(self._has.operands, count))
            calls = [(max(len(args), 1), [*args]) for args in lists]
            calls += [(2, [each]) for each in _constants(*self._has.texts[:8])]
            calls += [(3, [each]) for each in self._has.pieces]
            does_nothing = isinstance(parent, ast.Expr)
            yield from ((rank - does_nothing, BRACKETS, ast.Call(node, args, [])) for rank, args in calls)
        for other in [*map(_name, self._has.variables), ast.Constant(2)] if self._rank_limit > UNLIKELY else ():
            yield from ((3, LACKS, ast.BinOp(node, operator(), other)) for operator in OPERATORS[0][:5])
            yield from ((3, LACKS, ast.BinOp(other, operator(), node)) for operator in OPERATORS[0][1:5:2])

    def _replacing(self, node: ast.expr, parent: ast.AST, field: str) -> Iterator[Option]:
        """Edits that put a whole other expression in its place."""
        if field == "test":
            is_fixed = isinstance(node, ast.Constant) and not isinstance(parent, ast.While)
            yield from ((rank + (1 if is_fixed else 3), TEST, new) for rank, new in self._has.tests)
        elif field == "value" and isinstance(parent, (ast.Return, ast.Assign)):
            kind = RETURNED if isinstance(parent, ast.Return) else WORK
            yield from ((rank + 4, kind, new) for rank, new in self._has.expressions)
        elif isinstance(node, ast.Constant) and self._has.unused:
            yield from ((rank + 4, VALUE, new) for rank, new in self._has.expressions if rank < 1)


def _rearranged(block: list[ast.stmt]) -> Iterator[tuple[int, str, int, list[ast.stmt]]]:
    """Each way to move one statement: into the block above it, out of its own, or further down."""
    for place, statement in enumerate(block):
        before, after = block[:place], block[place + 1 :]
        if is_ours(statement) or is_a_docstring(statement):
            continue
        for far in range(1, min(len(after), FARTHEST_MOVE) + 1):
            line = statement.lineno if far > 1 else after[0].lineno
            yield 3, ORDER, line, [*before, *after[:far], statement, *after[far:]]
        if not isinstance(statement, BLOCKS):
            continue
        if after:
            for moved in _ending_with(statement, after[0]):
                yield 0, INDENT, after[0].lineno, [*before, moved, *after[1:]]
        if isinstance(statement, ast.If) and not statement.orelse and after and isinstance(after[0], ast.If):
            yield 1, ELSE, after[0].lineno, [*before, _but(statement, orelse=after[:1]), *after[1:]]
        for shorter, last in _without_its_last(statement):
            yield 0, INDENT, last.lineno, [*before, shorter, last, *after]
        if isinstance(statement, (ast.For, ast.While)) and statement.body[1:]:
            counter, first, *rest = statement.body
            if rest:
                yield 1, ORDER, first.lineno, [*before, first, _but(statement, body=[counter, *rest]), *after]
            if before and not is_ours(before[-1]):
                inside = _but(statement, body=[counter, before[-1], first, *rest])
                yield 1, ORDER, before[-1].lineno, [*before[:-1], inside, *after]


def _last_part(block: Any) -> str:
    return "orelse" if getattr(block, "orelse", None) else "body"


def _ending_with(block: Any, new: ast.stmt) -> Iterator[ast.stmt]:
    """The block with a statement added at its end, at each depth."""
    part = _last_part(block)
    *most, last = getattr(block, part)
    yield _but(block, **{part: [*most, last, new]})
    for inner in _ending_with(last, new) if isinstance(last, BLOCKS) else ():
        yield _but(block, **{part: [*most, inner]})


def _without_its_last(block: Any) -> Iterator[tuple[ast.stmt, ast.stmt]]:
    """The block without its last statement, at each depth; and that statement."""
    part = _last_part(block)
    *most, last = getattr(block, part)
    if most or part == "orelse":
        yield _but(block, **{part: most}), last
    for inner, taken in _without_its_last(last) if isinstance(last, BLOCKS) else ():
        yield _but(block, **{part: [*most, inner]}), taken


def _fewer_or_swapped(items: list[Any]) -> Iterator[list[Any]]:
    for place in range(len(items)):
        yield [*items[:place], *items[place + 1 :]]
        if place:
            yield [*items[: place - 1], items[place], items[place - 1], *items[place + 1 :]]


def role_of(parent: ast.AST, field: str) -> str:
    if isinstance(parent, ast.Slice) or (field == "args" and getattr(getattr(parent, "func", 0), "id", "") == "range"):
        return BOUND
    return INDEX if field == "slice" else ""


def _constants(*values: Any) -> list[ast.expr]:
    return [ast.Constant(value) for value in values]


def _name(name: str, context: ast.expr_context | None = None) -> ast.Name:
    return ast.Name(name, context or ast.Load())


def _but(node: Any, **fields: object) -> Any:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _placed(node: Any, line: int) -> Any:
    """With a position for each new part, as `compile` demands. Those that have one are left alone."""
    if "lineno" in node._attributes and not hasattr(node, "lineno"):
        vars(node).update(lineno=line, end_lineno=line, col_offset=0, end_col_offset=0)
    for child in ast.iter_child_nodes(node):
        if not hasattr(child, "lineno"):
            _placed(child, line)
    return node
