"""What edits are made of: the names, values, expressions and statements of the learner's code and of the model."""

import ast
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import product
from string import Template
from typing import Any

from tictac.checker.locating.counters import copied, is_ours

WRAPPERS = ["len", "list", "int", "str", "tuple", "range", "sorted", "set", "sum", "any", "all", "max", "min"]
METHODS = ["copy", "strip", "append", "extend", "count", "index", "join", "isdecimal", "items", "values", "get", "pop"]
RARER_WRAPPERS = ["board_size", "free_squares", "rows", "winner", "outcome", "whose_turn", "other", "enumerate"]
# Not just any name: importing a file of the learner's would run it.
MODULES = {"collections", "copy", "functools", "itertools", "math", "operator", "random", "re", "string", "time"}
COMPARISONS = ["==", "<", "in"]
USUAL_TESTS = ["{}", "not {}", "{} is None", "{} is not None", *(f"{{}} == '{mark}'" for mark in " XO")]
MOST_NODES = 5  # in a piece, which may stand in for any name or number
MOST_CHARACTERS = 120  # in a template
MOST_VARIABLES = 10  # that are tried in each place of a template
NO_LINE = 1_000_000  # The line number of an ingredient. It is on none of the learner's lines.

_EXPRESSIONS = (ast.Call, ast.BinOp, ast.Subscript, ast.Compare, ast.IfExp, ast.ListComp, ast.DictComp)
_STATEMENTS = (ast.Expr, ast.Assign, ast.AugAssign, ast.Return)

Ranked = tuple[int, Any]  # how unlikely it is, from 0; and a node


class Variables:
    """`known` are the names that the notebook has, and `shared` are global variables."""

    def __init__(self, statement: ast.stmt, known: Collection[str], shared: Sequence[str] = ()) -> None:
        self._own = own = [node for node in ast.walk(statement) if not is_ours(node)]
        names = [node for node in own if isinstance(node, ast.Name)]
        parameters = [node.arg for node in own if isinstance(node, ast.arg)]
        self._stored = unique([*(node.id for node in names if isinstance(node.ctx, ast.Store)), *shared])
        self.variables = unique([*parameters, *self._stored])
        inner = [node for node in own[1:] if isinstance(node, ast.FunctionDef) and type(statement) is ast.FunctionDef]
        self.inner_functions = [node.name for node in inner]
        made = {*self.variables, *self.inner_functions}
        self.unmade = unique([node.id for node in names if node.id not in made and node.id not in known])
        self.unset = unique([*self.unmade, *_read_first(own, {*self._stored} - {*parameters, *shared})])
        read = {node.id for node in names if isinstance(node.ctx, ast.Load)}
        self.unused = {*self.variables} - {*read, *shared, "self", "_"} if hasattr(statement, "body") else set()


class Ingredients(Variables):
    """`model` is where to look for what the task needs.

    `spare` are templates of statements that may be added. In those, `$old` stands for a variable that is set, `$new`
    for a name that is used before it has a value, `$module` for one that is a module's, and any other
    word for any variable.
    `rows` are lists of numbers that a table may need.
    """

    def __init__(
        self,
        statement: ast.stmt,
        known: Sequence[str],
        model: ast.AST,
        shared: Sequence[str] = (),
        spare: Sequence[str] = (),
        rows: Sequence[Sequence[int]] = (),
    ) -> None:
        super().__init__(statement, known, shared)
        self.known, self.rows, self._spare = known, rows, spare
        self._nodes: list[Any] = [*self._own, *ast.walk(model)]
        self._usable, nodes = {*self.variables, *self.inner_functions, *known, *self.unmade}, self._nodes
        self.words = {getattr(node, field, None) for node in ast.walk(model) for field in ("id", "arg", "attr")}
        called = [node.func.id for node in nodes if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)]
        self.functions = [name for name in unique(called + WRAPPERS) if name in known] + sorted(self.unused)
        self.rarer_functions = [name for name in RARER_WRAPPERS if name in known and name not in self.functions]
        self.attributes = unique([node.attr for node in nodes if isinstance(node, ast.Attribute)] + METHODS)
        texts = [node.value for node in nodes if is_constant(node, str) and len(node.value) < 12]
        self.texts = unique(["X", "O", " ", "", *texts])
        self.numbers = unique([0, 1, 2, 3] + [node.value for node in nodes if is_constant(node, int, float)])

    @cached_property
    def pieces(self) -> list[ast.expr]:
        """Small expressions that could be worked out in the learner's code."""
        small = (node for node in self._loaded(ast.Call, ast.BinOp, ast.Subscript) if _size(node) <= MOST_NODES)
        lengths = [f"len({name})" for name in self.variables[:MOST_VARIABLES] if name != "self"]
        found = [self._parsed(text).value for text in unique([*map(source_of, small), *lengths])]
        return [each for each in found if names_in(each) <= self._usable - {*self.unmade}]

    @cached_property
    def operands(self) -> list[ast.expr]:
        """The first few variables, and what `self` holds."""
        return [self._parsed(text).value for text in self.variables[:6]] + [*self.held[:2]]

    @cached_property
    def held(self) -> list[ast.Attribute]:
        """The attributes of `self` that the class sets or declares."""
        stored = (each for each in self._own if isinstance(each, ast.Attribute) and isinstance(each.ctx, ast.Store))
        names = [each.attr for each in stored if getattr(each.value, "id", "") == "self"]
        names += [getattr(each.target, "id", "") for each in self._own if isinstance(each, ast.AnnAssign)]
        return [self._parsed(f"self.{name}").value for name in unique(names)[:6] if name and "self" in self.variables]

    @cached_property
    def expressions(self) -> list[Ranked]:
        return [(rank, node.value) for rank, node in self._filled(self._expression_templates)]

    @cached_property
    def tests(self) -> list[Ranked]:
        texts = [source_of(node.test) for node in self._nodes if isinstance(node, (ast.If, ast.While, ast.IfExp))]
        texts += [text.replace(old, new) for text in texts for old, new in [("'X'", "'O'"), ("'O'", "'X'")]]
        forms = [*(f"{{}} {each} $other" for each in COMPARISONS), *USUAL_TESTS]
        found = self._filled([*map(self._template, texts), *(form.format("$one") for form in forms)])
        sides = [source_of(each).replace("$", "$$") for each in self.pieces]
        longer = self._filled(form.format(side) for side in sides for form in forms)
        return [(rank + extra, node.value) for extra, some in enumerate([found, longer]) for rank, node in some]

    @cached_property
    def statements(self) -> list[Ranked]:
        whole = [source_of(node) for node in self._nodes if isinstance(node, _STATEMENTS) and not is_a_docstring(node)]
        stored = [self._template(source_of(node.value)) for node in self._nodes if isinstance(node, ast.Assign)]
        built = [f"$new = {each}" for each in [*stored, *self._expression_templates] if self.unset]
        built += [f"return {each}" for each in self._expression_templates]
        built += [f"self.{name} = $any" for name in self._attributes_lacking]
        return self._filled([*self._spare, *map(self._template, whole), *built])

    @property
    def _attributes_lacking(self) -> list[str]:
        """Those of `self` that the learner or the model uses, and that the learner's code never sets."""
        attributes = [node for node in self._nodes if type(node) is ast.Attribute and ast.unparse(node.value) == "self"]
        made = {node.attr for node in attributes if isinstance(node.ctx, ast.Store) and id(node) in self._ids}
        made |= {node.name for node in self._own if isinstance(node, ast.FunctionDef)}
        methods = [node.name for node in self._nodes if isinstance(node, ast.FunctionDef)]
        return [name for name in unique([*(node.attr for node in attributes), *methods]) if name not in made]

    def rank_change(self, node: ast.AST) -> int:
        """A variable that nothing reads was probably meant to be read. So what reads it is likelier."""
        return -1 if self.unused and not self.unused.isdisjoint(names_in(node, ast.Load)) else 0

    @cached_property
    def _expression_templates(self) -> list[str]:
        """Those that there are, and each of their calls with any variables as its arguments."""
        calls = (node for node in self._loaded(ast.Call) if isinstance(node.func, ast.Name) and len(node.args) == 2)
        others = [f"{node.func.id}($_1, $_2)" for node in calls if node.func.id not in self._variables_of_both]
        return unique([*(self._template(source_of(node)) for node in self._loaded(*_EXPRESSIONS)), *others])

    def _loaded(self, *kinds: type) -> Iterator[Any]:
        found = (node for node in self._nodes if isinstance(node, kinds))
        return (node for node in found if isinstance(getattr(node, "ctx", ast.Load()), ast.Load))

    def _template(self, text: str) -> str:
        return _with_holes(text, self._variables_of_both)

    @cached_property
    def _variables_of_both(self) -> frozenset[str]:
        stored = (node.id for node in self._nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
        return frozenset([*stored, *(node.arg for node in self._nodes if isinstance(node, ast.arg))]) - {"self"}

    def _filled(self, templates: Iterable[str]) -> list[Ranked]:
        """Those that could run here, each ranked by how many of its variables were changed."""
        ranks: dict[str, int] = {}
        for template in map(Template, unique([each for each in templates if 0 < len(each) <= MOST_CHARACTERS])):
            for rank, names in self._fillings(template.get_identifiers()):
                text = template.safe_substitute(names)
                ranks[text] = min(rank, ranks.get(text, rank))
        parsed = ((rank, self._parsed(text)) for text, rank in ranks.items() if _free_names(text) <= self._usable)
        return [(rank + self.rank_change(node), node) for rank, node in parsed]

    def _fillings(self, holes: list[str]) -> Iterator[tuple[int, dict[str, str]]]:
        """A hole keeps its variable if the learner has one of that name. At most two do not, or else one is changed."""
        variables = [name for name in [*self.variables[:MOST_VARIABLES], *self.unmade] if name != "self"]
        kept = {hole: hole[1:] for hole in holes if hole[0] == "_" and hole[1:] in {*self.variables, *self.unmade}}
        free = [hole for hole in holes if hole not in kept]
        special = {"old": self._stored, "new": self.unset, "module": [each for each in self.unset if each in MODULES]}
        choices = [special.get(hole, variables) for hole in free]
        changed = sum(hole[0] == "_" for hole in free)
        for names in product(*choices) if len({*free} - {"new"}) < 3 else ():
            filling = kept | dict(zip(free, names, strict=True))
            yield changed, filling
            yield from ((1, filling | {hole: name}) for hole in kept if not changed for name in variables)

    def _parsed(self, text: str) -> Any:
        node = _statement(text)
        # An earlier edit may have put it in the code. It must not end up inside itself.
        return copied(node) if not self._ids.isdisjoint([id(node), id(getattr(node, "value", 0))]) else node

    @cached_property
    def _ids(self) -> set[int]:
        return set(map(id, self._own))


def templates_from(trees: Iterable[ast.AST]) -> list[str]:
    """Their simple statements, just as they are."""
    nodes = (node for tree in trees for node in ast.walk(tree) if isinstance(node, _STATEMENTS))
    return [ast.unparse(node).replace("$", "$$") for node in nodes if not is_a_docstring(node)]


def source_of(node: ast.AST) -> str:
    return ast.unparse(node).replace(" if None in _steps", "")


def names_in(node: ast.AST, context: type = ast.expr_context) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, context)}


def is_a_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and is_constant(node.value, str)


def is_constant(node: Any, *kinds: type) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) in kinds


def unique(items: Iterable[Any]) -> list[Any]:
    return list(dict.fromkeys(items))


def _size(node: ast.AST) -> int:
    return sum(isinstance(each, ast.expr) for each in ast.walk(node))


def _read_first(nodes: list[Any], variables: set[str]) -> list[str]:
    """Those that are used on or above the first line that sets them."""
    added_to = {id(node.target) for node in nodes if isinstance(node, ast.AugAssign)}
    uses = [node for node in nodes if isinstance(node, ast.Name) and node.id in variables]
    order = sorted(
        (each.lineno, isinstance(each.ctx, ast.Store) and id(each) not in added_to, each.id) for each in uses
    )
    is_set_first = {name: is_set for _, is_set, name in reversed(order)}
    return sorted({name for name, is_set in is_set_first.items() if not is_set} - _inner_names(nodes))


def _inner_names(nodes: Iterable[Any]) -> set[str]:
    """Those of comprehensions and lambdas."""
    made = (
        getattr(node, "target", None) or node.args for node in nodes if type(node) in (ast.comprehension, ast.Lambda)
    )
    return {getattr(each, "id", "") or getattr(each, "arg", "") for part in made for each in ast.walk(part)}


@lru_cache(maxsize=20_000)
def _statement(text: str) -> Any:
    statement = ast.parse(text).body[0]
    for node in (each for each in ast.walk(statement) if "lineno" in each._attributes):
        vars(node).update(lineno=NO_LINE, end_lineno=NO_LINE, col_offset=0, end_col_offset=0)
    return statement


@lru_cache(maxsize=20_000)
def _free_names(text: str) -> frozenset[str]:
    statement = ast.parse(text)
    return frozenset(names_in(statement) - _inner_names(ast.walk(statement)))


@lru_cache(maxsize=5_000)
def _with_holes(text: str, variables: frozenset[str]) -> str:
    """A template, with `${_name}` for each of the variables. It is empty if the text is no Python by itself."""
    try:
        tree = ast.parse(text)
    except SyntaxError:
        return ""
    holes = {name for name in variables & _free_names(text) if name.isascii()}
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id in holes:
            node.id = f"${{_{node.id}}}"
    return "" if "$" in text else ast.unparse(tree)
