"""Small edits to a learner's code, each of which would undo one kind of slip."""

import ast
import copy
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import permutations
from typing import Any

# The kinds of slip. A learner is told these words, and never the edit.
OPERATOR = "an operator"
VALUE = "a value"
INDEX = "an index"
BOUND = "the limits of a range or a slice"
NAME = "a name"
RETURN = "what becomes of this line's result"
NOT = "a test that is the wrong way round"
INDENT = "how far the line is indented"
ARGUMENTS = "the values that are handed to a function"
PARAMETERS = "the parameters"
BRACKETS = "brackets"
LACKS = "something that has been left out"
EXTRA = "something that should not be there"
ORDER = "where the line stands"

OPERATORS: list[Sequence[type]] = [
    (ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod, ast.Div),
    (ast.And, ast.Or),
    (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE),
    (ast.Is, ast.IsNot, ast.Eq, ast.NotEq),
    (ast.In, ast.NotIn, ast.Eq),
]
PAIRS = [("max", "min"), ("any", "all")]
WRAPPERS = ["len", "list", "int", "str", "tuple", "range", "sorted", "set", "sum", "any", "all", "max", "min"]
METHODS = ["copy", "strip", "append", "extend", "count", "index", "join", "isdecimal", "items", "values", "get", "pop"]
BLOCKS = (ast.For, ast.While, ast.If, ast.Try, ast.With)
MOST_NODES = 5  # in a piece of the model answer that may stand in for a name or a number

Option = tuple[int, str, Any]  # how far-fetched it is, from 0; the kind of slip; and what to put there


@dataclass(slots=True)
class Edit:
    """Puts `new` in a field of `parent`, or at an index of the list there."""

    rank: int
    kind: str
    line: int
    parent: ast.AST
    field: str
    index: int | None
    new: Any

    def swap(self) -> None:
        """Make the edit. Doing so again undoes it."""
        if self.index is None:
            self.new, old = getattr(self.parent, self.field), self.new
            setattr(self.parent, self.field, old)
        else:
            items = getattr(self.parent, self.field)
            items[self.index], self.new = self.new, items[self.index]


class Editor:
    """`known` are the names that the notebook has, and `model` is where to look for values that the task needs."""

    def __init__(self, statement: ast.stmt, known: Sequence[str], model: ast.AST) -> None:
        self._statement, self._known = statement, known
        own = [node for node in ast.walk(statement) if not is_ours(node)]
        nodes: list[Any] = [*own, *ast.walk(model)]
        names = [node for node in own if isinstance(node, ast.Name)]
        made = [node.arg for node in own if isinstance(node, ast.arg)]
        self._variables = _unique(made + [node.id for node in names if isinstance(node.ctx, ast.Store)])
        self._unmade = _unique([node.id for node in names if node.id not in [*self._variables, *known]])
        self._words = {getattr(node, field, None) for node in ast.walk(model) for field in ("id", "arg", "attr")}
        called = [node.func.id for node in nodes if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)]
        self._functions = [name for name in _unique(called + WRAPPERS) if name in known]
        self._attributes = _unique([node.attr for node in nodes if isinstance(node, ast.Attribute)] + METHODS)
        self._texts = _unique(
            ["X", "O", " ", ""] + [n.value for n in nodes if _is_constant(n, str) and len(n.value) < 12]
        )
        self._numbers = _unique([0, 1, 2, 3] + [node.value for node in nodes if _is_constant(node, int, float)])
        pieces = {ast.unparse(node): node for node in nodes if self._is_a_piece(node)}
        self._pieces = copy.deepcopy(list(pieces.values()))  # So that none ends up inside itself.

    def edits(self) -> Iterator[Edit]:
        waiting: list[tuple[ast.AST, int, str]] = [(self._statement, self._statement.lineno, "")]
        while waiting:
            parent, line, part_of = waiting.pop()
            for field, value in ast.iter_fields(parent):
                if field in ("body", "orelse") and isinstance(value, list):
                    for rank, kind, at, block in _rearranged(value):
                        yield Edit(rank, kind, at, parent, field, None, block)
                for index, node in enumerate(value) if isinstance(value, list) else [(None, value)]:
                    if not isinstance(node, ast.AST) or is_ours(node) or _is_a_docstring(node):
                        continue
                    if field in ("annotation", "returns"):
                        continue
                    at, role = getattr(node, "lineno", line), _role(parent, field) or part_of
                    for rank, kind, new in self._options(node, parent, field):
                        kind = role if role and kind in (VALUE, OPERATOR, LACKS, EXTRA) else kind
                        yield Edit(rank, kind, at, parent, field, index, _placed(new, at))
                    waiting.append((node, at, role if isinstance(node, (ast.BinOp, ast.UnaryOp, ast.Slice)) else ""))

    def _options(self, node: Any, parent: ast.AST, field: str) -> Iterator[Option]:
        if isinstance(node, ast.stmt):
            yield from self._for_a_statement(node)
        elif isinstance(node, ast.arguments):
            yield from self._for_parameters(node)
        elif isinstance(node, ast.expr):
            yield from self._for_an_expression(node, is_called=field == "func")
            if isinstance(getattr(node, "ctx", ast.Load()), ast.Load) and field != "func":
                yield from self._round(node, parent, field)
        elif not (isinstance(parent, ast.UnaryOp)):
            others = (kind for family in OPERATORS if type(node) in family for kind in family)
            others = iter(OPERATORS[0]) if isinstance(node, ast.Pow) else others  # type: ignore[assignment]
            yield from ((0, OPERATOR, kind()) for kind in dict.fromkeys(others) if kind is not type(node))

    def _for_a_statement(self, node: ast.stmt) -> Iterator[Option]:
        match node:
            case ast.Expr(ast.Call(ast.Name("print"), [value])):
                yield 0, RETURN, ast.Return(value)
            case ast.Expr(ast.Compare(ast.Name() | ast.Subscript() as left, [ast.Eq()], [value])):
                yield 0, OPERATOR, ast.Assign([_but(left, ctx=ast.Store())], value)
            case ast.Assign([ast.Name() | ast.Subscript() as target], value):
                yield 1, OPERATOR, ast.AugAssign(target, ast.Add(), value)
                yield 2, RETURN, ast.Return(value)
            case ast.AugAssign(target, _, value):
                yield 1, OPERATOR, ast.Assign([target], value)
            case ast.Return(value):
                yield 2, EXTRA, ast.Expr(value) if value else ast.Pass()
                yield from ((1, RETURN, ast.Return(_name(name))) for name in self._variables if value is None)
        if isinstance(node, (ast.Break, ast.Continue, ast.Pass)):
            yield from (
                (1, LACKS if isinstance(node, ast.Pass) else NAME, new) for new in (ast.Break(), ast.Continue())
            )
            values = [*map(ast.Constant, (True, False, None)), *map(_name, self._variables)]
            yield from ((2, RETURN, ast.Return(value)) for value in values)
        if isinstance(node, ast.Expr):
            yield 0, RETURN, ast.Return(node.value)
            for name in self._unmade + self._variables:
                yield int(name not in self._unmade), RETURN, ast.Assign([_name(name, ast.Store())], node.value)
            for attribute in self._attributes[:8] if "self" in self._variables else ():
                yield 2, RETURN, ast.Assign([ast.Attribute(_name("self"), attribute, ast.Store())], node.value)
        if not isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            yield 3, EXTRA, ast.Pass()

    def _for_parameters(self, node: ast.arguments) -> Iterator[Option]:
        args = node.args
        for name in _unique([*self._unmade, *self._known_parameters(), "unused"]):
            yield from (
                (0, PARAMETERS, _but(node, args=new)) for new in ([*args, ast.arg(name)], [ast.arg(name), *args])
            )
            for place in range(len(args)) if name in self._unmade else ():
                yield 1, PARAMETERS, _but(node, args=[*args[:place], ast.arg(name), *args[place + 1 :]])
        yield from ((0, PARAMETERS, _but(node, args=new)) for new in _fewer_or_swapped(args) if not node.defaults)

    def _known_parameters(self) -> list[str]:
        return [name for name in ("board", "size", "mark", "square") if name not in self._variables]

    def _for_an_expression(self, node: ast.expr, is_called: bool) -> Iterator[Option]:
        match node:
            case ast.Constant(value):
                yield from self._for_a_constant(value)
            case ast.Name(name, context):
                yield from self._for_a_name(name, context, is_called)
            case ast.Attribute(owner, attribute, context):
                near = get_close_matches(attribute, [*self._attributes, *dir(list), *dir(str), *dir(dict), "choice"], 3)
                for other in _unique(near + self._attributes):
                    rank = int(attribute in self._words) if other in near else 2
                    yield from [(rank, NAME, _but(node, attr=other))] if other != attribute else []
                yield from [(2, EXTRA, _name(attribute, context))] if ast.unparse(owner) == "self" else []
            case ast.Call(function, args):
                yield from ((1, ARGUMENTS, _but(node, args=new)) for new in _fewer_or_swapped(args))
                for extra in [*map(_name, self._variables), *_constants(1, -1, " ", "X", "O"), *self._pieces]:
                    yield 1 if isinstance(extra, ast.Name) else 3, ARGUMENTS, _but(node, args=[*args, extra])
                if len(args) == 1 and not isinstance(args[0], ast.Starred):
                    yield 1, BRACKETS, ast.Subscript(function, args[0], ast.Load())
                    yield 2, EXTRA, args[0]
                yield from [(2, BRACKETS, function)] if not args else []
            case ast.Subscript(items, ast.Slice() as part):
                for end in ("lower", "upper", "step"):
                    values = [None] if getattr(part, end) else [*map(_name, self._variables), ast.Constant(1)]
                    yield from ((2, BOUND, _but(node, slice=_but(part, **{end: value}))) for value in values)
            case ast.Subscript(items, place, ast.Load()):
                yield 1, BRACKETS, ast.Call(items, place.elts if isinstance(place, ast.Tuple) else [place], [])
            case ast.UnaryOp(operator, operand):
                yield 0, NOT if isinstance(operator, ast.Not) else OPERATOR, operand
            case ast.BinOp(left, _, right):
                yield from ((1, EXTRA, left), (2, EXTRA, right), (2, OPERATOR, _but(node, left=right, right=left)))
            case ast.BoolOp(_, [ast.Compare(left, operators, [_]) as first, ast.Constant() as alone]):
                yield 1, LACKS, _but(node, values=[first, ast.Compare(left, operators, [alone])])  # mark == "X" or "O"
            case ast.List(items, ast.Load()) | ast.Tuple(items, ast.Load()):
                yield from (
                    (2, VALUE, _but(node, elts=new)) for new in _fewer_or_swapped(items[:12]) if len(items) < 13
                )

    def _for_a_constant(self, value: object) -> Iterator[Option]:
        if isinstance(value, str):
            trimmed = [value[:-1], value.upper(), value.lower(), value + " "]
            others: list[tuple[int, object]] = [
                (int(place > 3), text) for place, text in enumerate(self._texts + trimmed)
            ]
            others += [(-1, each) for each in (None, True, False, *range(-1, 10)) if str(each) == value]  # "None"
        elif type(value) in (int, float):
            others = [(0, value + 1), (0, value - 1), (1, -value), *((1, each) for each in self._numbers)]  # type: ignore[operator]
            others += [(2, each) for each in range(4, 10)]
        else:
            others = [(0, True), (0, False), (0, None)]
        others += [(2, None), (2, True), (2, False), (2, "draw")]
        for rank, other in {repr(other): (rank, other) for rank, other in reversed(others)}.values():
            yield from [(rank, VALUE, ast.Constant(other))] if repr(other) != repr(value) else []  # type: ignore[arg-type]
        yield from ((1, VALUE, _name(name)) for name in self._variables)
        yield from ((2, VALUE, piece) for piece in self._pieces)

    def _for_a_name(self, name: str, context: ast.expr_context, is_called: bool) -> Iterator[Option]:
        is_read = isinstance(context, ast.Load)
        others = dict.fromkeys(self._functions if is_called else self._variables, 2 if is_called or not is_read else 1)
        others |= {other: 0 for pair in PAIRS if name in pair for other in pair}
        if is_read and name in self._unmade:
            others |= dict.fromkeys(get_close_matches(name, [*self._variables, *self._known], 4, 0.5), 0)
        if not is_read:  # Of two spellings, the one that the model answer lacks is likelier to be the slip.
            others |= dict.fromkeys(self._unmade, int(name in self._words))
        yield from ((rank, NAME, _name(other, context)) for other, rank in others.items() if other != name)
        if "self" in self._variables and name != "self":
            yield 1, LACKS, ast.Attribute(_name("self"), name, context)
        if is_read and not is_called:
            yield from ((3, NAME, piece) for piece in [*self._pieces, *_constants("X", "O", " ", 1)])

    def _round(self, node: ast.expr, parent: ast.AST, field: str) -> Iterator[Option]:
        """Edits that keep the expression, and put something round it."""
        if isinstance(node, (ast.Slice, ast.Starred, ast.FormattedValue)) or isinstance(parent, ast.JoinedStr):
            return
        if field in ("test", "ifs") or isinstance(parent, (ast.BoolOp, ast.Return)):
            yield int(field != "test" or isinstance(node, ast.Compare)), NOT, ast.UnaryOp(ast.Not(), node)
        if isinstance(node, (ast.Constant, ast.Compare, ast.BoolOp, ast.Lambda, ast.Dict)):
            return
        is_placed = bool(_role(parent, field))
        for operator in (ast.Sub, ast.Add):
            yield 0 if is_placed else 1, LACKS, ast.BinOp(node, operator(), ast.Constant(1))
        yield 2, OPERATOR, ast.UnaryOp(ast.USub(), node)
        for method in ("copy", "strip"):
            yield 1, LACKS, ast.Call(ast.Attribute(node, method, ast.Load()), [], [])
        yield from ((2, LACKS, ast.Call(_name(function), [node], [])) for function in self._functions)
        if isinstance(node, ast.Attribute) or (isinstance(node, ast.Name) and node.id not in self._variables):
            lists = (names for count in range(4) for names in permutations(self._variables[:6], count))
            yield from ((1 + len(names) // 2, BRACKETS, ast.Call(node, [*map(_name, names)], [])) for names in lists)
            yield from ((2, BRACKETS, ast.Call(node, [ast.Constant(text)], [])) for text in self._texts[:8])
            yield from ((3, BRACKETS, ast.Call(node, [piece], [])) for piece in self._pieces)
        for other in [*map(_name, self._variables), ast.Constant(2)]:
            yield from ((3, LACKS, ast.BinOp(node, operator(), other)) for operator in OPERATORS[0][:5])
            yield from ((3, LACKS, ast.BinOp(other, operator(), node)) for operator in OPERATORS[0][1:5:2])

    def _is_a_piece(self, node: ast.AST) -> bool:
        """Whether this is a small expression that could be worked out in the learner's code."""
        if not isinstance(node, (ast.Call, ast.BinOp, ast.Subscript)) or isinstance(getattr(node, "ctx", 0), ast.Store):
            return False
        parts = [each for each in ast.walk(node) if isinstance(each, ast.expr)]
        names = {each.id for each in parts if isinstance(each, ast.Name)}
        return len(parts) <= MOST_NODES and names <= {*self._variables, *self._known}


def _rearranged(block: list[ast.stmt]) -> Iterator[tuple[int, str, int, list[ast.stmt]]]:
    """Each way to move one statement: into the block above it, out of its own, or past its neighbour."""
    for place, statement in enumerate(block):
        before, after = block[:place], block[place + 1 :]
        if is_ours(statement) or _is_a_docstring(statement):
            continue
        if after:
            yield 3, ORDER, after[0].lineno, [*before, after[0], statement, *after[1:]]
        if not isinstance(statement, BLOCKS):
            continue
        if after:
            for moved in _ending_with(statement, after[0]):
                yield 0, INDENT, after[0].lineno, [*before, moved, *after[1:]]
        for shorter, last in _without_its_last(statement):
            yield 0, INDENT, last.lineno, [*before, shorter, last, *after]
        if isinstance(statement, (ast.For, ast.While)):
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


def _role(parent: ast.AST, field: str) -> str:
    if isinstance(parent, ast.Slice) or (field == "args" and getattr(getattr(parent, "func", 0), "id", "") == "range"):
        return BOUND
    return INDEX if field == "slice" else ""


def is_ours(node: ast.AST) -> bool:
    """Whether locating.py put it there, to count steps."""
    return hasattr(node, "counts_steps")


def _is_a_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and _is_constant(node.value, str)


def _is_constant(node: Any, *kinds: type) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) in kinds


def _constants(*values: Any) -> list[ast.expr]:
    return [ast.Constant(value) for value in values]


def _name(name: str, context: ast.expr_context | None = None) -> ast.Name:
    return ast.Name(name, context or ast.Load())


def _but(node: Any, **fields: object) -> Any:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _placed(node: ast.AST, line: int) -> ast.AST:
    """With a position for each new part, as `compile` demands. Those that have one are left alone."""
    if "lineno" in node._attributes and not hasattr(node, "lineno"):
        vars(node).update(lineno=line, end_lineno=line, col_offset=0, end_col_offset=0)
    for child in ast.iter_child_nodes(node):
        if not hasattr(child, "lineno"):
            _placed(child, line)
    return node


def _unique(items: list[Any]) -> list[Any]:
    return list(dict.fromkeys(items))
