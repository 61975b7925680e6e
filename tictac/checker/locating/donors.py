"""Edits that turn a wrong answer into a right one that is like it: the donor. A repair may need only a few of them."""

import ast
import keyword
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

from tictac.checker.locating import edits
from tictac.checker.locating.counters import is_ours
from tictac.checker.locating.edits import Edit
from tictac.checker.locating.ingredients import is_a_docstring
from tictac.checker.locating.repair import tokens

MOST_DONORS = 30
_MISSING = {ast.Return: edits.NO_RETURN, ast.If: edits.NO_TEST, ast.For: edits.NO_LOOP, ast.While: edits.NO_LOOP}
_KINDS = {ast.Constant: edits.VALUE, ast.Name: edits.NAME, ast.Attribute: edits.NAME, ast.arguments: edits.PARAMETERS}
_ROLES = {"slice": edits.INDEX, "test": edits.TEST, "iter": edits.LOOPED_OVER, "args": edits.ARGUMENTS}


def nearest(source: str, bank: Sequence[str]) -> list[str]:
    """The right answers that are most like this one. Those that differ only in their names count once."""
    own = _shape(source)
    by_shape = {_shape(each): each for each in reversed(bank)}
    best = sorted(by_shape, key=lambda shape: (-len(shape & own) / len(shape | own), by_shape[shape]))
    return [by_shape[shape] for shape in best[:MOST_DONORS]]


@lru_cache(maxsize=10_000)
def _shape(source: str) -> frozenset[tuple[tuple[str, str], int]]:
    words = tokens("\n".join(line.partition("#")[0] for line in source.split("\n")))
    kept = [
        "" if word.isidentifier() and not keyword.iskeyword(word) and after != "(" else word
        for word, after in pairwise([*words, ""])
    ]
    return frozenset((pair, n) for pair, count in Counter(pairwise(kept)).items() for n in range(count))


def edits_towards(tree: ast.stmt, donor: ast.stmt) -> list[Edit]:
    """Any of them can be made without the others, and each one's rank is its size. Both trees are changed.

    `tree` gets a `pass` wherever a statement may be added, and the donor gets the learner's names.
    """
    _rename(donor, tree)
    vars(donor)["decorator_list"] = vars(tree)["decorator_list"]
    return list(_Diff().edits(tree, donor, tree.lineno, "")) if _can_be_compared(tree, donor) else []


def _rename(donor: ast.AST, like: ast.AST) -> None:
    """Parameters go by their place. Any other variable goes to the one that is used in the most similar way."""
    theirs, own = _uses(donor), _uses(like)
    parameters = ([node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)] for tree in (donor, like))
    names = dict(zip(*parameters, strict=False))
    pairs = sorted(((theirs[one] & own[other]).total(), one, other) for one in theirs for other in own)
    for shared, one, other in reversed(pairs):
        if shared and one not in names and other not in names.values():
            names[one] = other
    names |= {one: f"{one}_2" for one in theirs if one not in names and one in own}
    for node in ast.walk(donor):
        for field in ("id", "arg") if isinstance(node, (ast.Name, ast.arg)) else ():
            if (name := getattr(node, field, "")) in names:
                setattr(node, field, names[name])


def _uses(tree: ast.AST) -> dict[str, Counter[tuple[str, ...]]]:
    nodes = list(ast.walk(tree))
    made = [node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
    uses: dict[str, Counter[tuple[str, ...]]] = {
        name: Counter() for name in [*made, *(node.arg for node in nodes if isinstance(node, ast.arg))]
    }
    for parent in nodes:
        source = getattr(parent, "iter", None) or getattr(parent, "value", None)
        detail = getattr(parent, "attr", None) or getattr(getattr(source, "func", None), "id", type(source).__name__)
        for field, value in ast.iter_fields(parent):
            for node in value if isinstance(value, list) else [value]:
                if isinstance(node, ast.Name) and node.id in uses:
                    uses[node.id].update([(type(parent).__name__, field), (type(parent).__name__, field, str(detail))])
    return uses


class _Diff:
    """A top-down edit distance between two trees, in nodes. Statements are aligned as lines are in a diff."""

    def __init__(self) -> None:
        self._size = cache(self._size_of)
        self._cost = cache(self._cost_of)

    def _size_of(self, node: Any) -> int:
        if not isinstance(node, ast.AST) or is_ours(node) or isinstance(node, (ast.expr_context, ast.Pass)):
            return 0
        return 1 + sum(map(self._size, ast.iter_child_nodes(node)))

    def _cost_of(self, old: Any, new: Any) -> int:
        if not isinstance(old, ast.AST) or not isinstance(new, ast.AST):
            return int(repr(old) != repr(new)) * max(self._size(old), self._size(new), 1)
        whole = max(self._size(old), self._size(new))
        if not _can_be_compared(old, new):
            return whole
        cost = 0
        for field in _fields(old):
            one, other = getattr(old, field), getattr(new, field)
            if _is_a_block(old, field):
                cost += self._aligned(one, other)[0]
            else:
                cost += sum(map(self._cost, one, other)) if isinstance(one, list) else self._cost(one, other)
        return cost

    def _aligned(self, old: list[Any], new: list[Any]) -> tuple[int, tuple[tuple[Any, Any], ...]]:
        """The cost, and the pairs. None stands opposite a statement that only one of the blocks has."""
        new = [each for each in new if self._size(each) and not is_a_docstring(each)]

        @cache
        def rest(i: int, j: int) -> tuple[int, tuple[tuple[Any, Any], ...]]:
            one, other = old[i] if old[i:] else None, new[j] if new[j:] else None
            if one is not None and (not self._size(one) or is_a_docstring(one)):
                moves = [(0, (one, one), i + 1, j)]
            else:
                moves = [(self._cost(one, other), (one, other), i + 1, j + 1)] if one and other else []
                moves += [(self._size(one), (one, None), i + 1, j)] if one else []
                moves += [(self._size(other), (None, other), i, j + 1)] if other else []
            ways = [(cost + rest(*at)[0], (pair, *rest(*at)[1])) for cost, pair, *at in moves]
            return min(ways, key=lambda way: way[0], default=(0, ()))

        return rest(0, 0)

    def edits(self, old: Any, new: Any, line: int, role: str) -> Iterator[Edit]:
        line = getattr(old, "lineno", line)
        for field in _fields(old):
            one, other = getattr(old, field), getattr(new, field)
            if _is_a_block(old, field):
                above = line if field == "body" else max([line, *(each.end_lineno for each in old.body)])
                yield from self._block_edits(old, field, self._aligned(one, other)[1], above)
                continue
            is_a_result = isinstance(old, ast.Return)
            its_role = edits.role_of(old, field) or _ROLES.get(field) or (edits.RETURNED if is_a_result else role)
            for index, pair in (
                enumerate(zip(one, other, strict=True)) if isinstance(one, list) else [(None, (one, other))]
            ):
                yield from self._edits_at(old, field, index, *pair, line, its_role)

    def _edits_at(
        self, parent: Any, field: str, index: int | None, old: Any, new: Any, line: int, role: str
    ) -> Iterator[Edit]:
        if not (cost := self._cost(old, new)):
            return
        if _can_be_compared(old, new):
            yield from self.edits(old, new, line, role)
            return
        is_an_operator = isinstance(old, (ast.operator, ast.cmpop, ast.boolop, ast.unaryop))
        kind = (
            edits.OPERATOR
            if is_an_operator
            else role or (type(old) is type(new) and _KINDS.get(type(old))) or edits.WORK
        )
        yield Edit(cost, kind, getattr(old, "lineno", line), parent, field, index, new)

    def _block_edits(self, parent: Any, field: str, pairs: Sequence[tuple[Any, Any]], line: int) -> Iterator[Edit]:
        setattr(parent, field, [old or ast.copy_location(ast.Pass(), parent) for old, _ in pairs])
        for index, (old, new) in enumerate(pairs):
            if old is None:
                yield Edit(self._size(new), _MISSING.get(type(new), edits.NO_STEP), line, parent, field, index, new)
            elif new is None:
                yield Edit(
                    self._size(old), edits.EXTRA, old.lineno, parent, field, index, ast.copy_location(ast.Pass(), old)
                )
            elif new is not old:
                yield from self._edits_at(parent, field, index, old, new, line, "")
            line = (old.end_lineno or line) if old is not None and not is_ours(old) else line


def _fields(node: ast.AST) -> list[str]:
    return [field for field in node._fields if field not in ("ctx", "returns", "annotation", "type_comment", "kind")]


def _is_a_block(node: ast.AST, field: str) -> bool:
    return field in ("body", "orelse", "finalbody") and isinstance(getattr(node, field), list)


def _can_be_compared(old: Any, new: Any) -> bool:
    """Whether they differ only in their children. If not, one has to take the other's place as a whole."""
    if type(old) is not type(new) or not isinstance(old, ast.AST):
        return False
    for field in _fields(old):
        one, other = getattr(old, field), getattr(new, field)
        if isinstance(one, list) and not _is_a_block(old, field) and len(one) != len(other):
            return False
        if not isinstance(one, (list, ast.AST)) and not isinstance(other, ast.AST) and repr(one) != repr(other):
            return False
    return True
