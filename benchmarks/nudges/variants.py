"""Right answers with one slip in them, and seeded samples of those."""

import ast
import copy
import hashlib
import random
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from tests.support.answers import Answer
from tests.support.mutants import mutants

MUTANT_SHARE = 0.5  # The rest of a sample is shared equally between the other kinds of slip.
BLOCKS = (ast.For, ast.While, ast.If)


@dataclass(frozen=True)
class Variant:
    answer: Answer
    kind: str
    source: str

    @property
    def key(self) -> str:
        return digest(self.answer.exercise + self.source, 8)


def digest(text: str, length: int) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:length]


def tidied(source: str) -> str:
    """The source as its variants are written, so that the slip is the only difference."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, (ast.FunctionDef, ast.ClassDef)) and ast.get_docstring(node):
            del node.body[0]
    return ast.unparse(tree)


def shuffled_variants(answers: Sequence[Answer]) -> Iterator[Variant]:
    """The variants of one exercise's answers, none twice, in a seeded order. A sample is a stretch of this."""
    pools: dict[str, list[Variant]] = defaultdict(list)
    known = {tidied(answer.source) for answer in answers}
    for answer in answers:
        with warnings.catch_warnings(action="ignore"):  # Python suspects some of the slips as it compiles them.
            changes = [*_slips(answer.source), *(("mutant", each) for each in mutants(answer.source).values())]
        for kind, source in changes:
            if source not in known:
                known.add(source)
                pools[kind].append(Variant(answer, kind, source))
    rng = random.Random(answers[0].exercise)
    while kinds := [kind for kind, pool in pools.items() if pool]:
        others = [kind for kind in kinds if kind != "mutant"]
        is_mutant = pools["mutant"] and (not others or rng.random() < MUTANT_SHARE)
        pool = pools["mutant" if is_mutant else rng.choice(others)]
        yield pool.pop(rng.randrange(len(pool)))


def _slips(source: str) -> Iterator[tuple[str, str]]:
    tree = ast.parse(tidied(source))
    for place, node in enumerate(ast.walk(tree)):
        for kind, make in SLIPS.items():
            for new in make(node):
                changed = copy.deepcopy(tree)
                old = list(ast.walk(changed))[place]
                old.__class__, old.__dict__ = type(new), vars(copy.deepcopy(new))
                text = ast.unparse(ast.fix_missing_locations(changed))
                try:
                    compile(text, "<variant>", "exec")
                except SyntaxError:
                    continue
                yield kind, text


def _but(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _misspelled(node: ast.AST) -> Iterator[ast.AST]:
    def typo(name: str) -> str:
        return name[:-2] + name[-1] if len(name) > 3 else name + name[-1]

    if isinstance(node, ast.Name):
        yield _but(node, id=typo(node.id))
    if isinstance(node, ast.Attribute):
        yield _but(node, attr=typo(node.attr))


def _wrongly_indented(node: ast.AST) -> Iterator[ast.AST]:
    """The statement after a block goes into it, or a block's last statement comes out."""
    body = getattr(node, "body", None)
    if not isinstance(body, list):
        return
    for place, block in enumerate(body):
        if isinstance(block, BLOCKS):
            before, after = body[:place], body[place + 1 :]
            part = "orelse" if block.orelse else "body"
            inner = getattr(block, part)
            if after:
                yield _but(node, body=[*before, _but(block, **{part: [*inner, after[0]]}), *after[1:]])
            if inner[1:]:
                yield _but(node, body=[*before, _but(block, **{part: inner[:-1]}), inner[-1], *after])


def _print_for_return(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, ast.Return) and node.value:
        yield ast.Expr(ast.Call(ast.Name("print"), [node.value], []))


def _result_dropped(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, (ast.Return, ast.Assign)) and isinstance(node.value, ast.Call):
        yield ast.Expr(node.value)


def _wrong_parameters(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, ast.arguments) and not node.defaults:
        yield _but(node, args=[*node.args, ast.arg("extra")])
        if node.args:
            yield _but(node, args=node.args[:-1])


def _wrong_arguments(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, ast.Call) and node.args:
        yield _but(node, args=node.args[:-1])
        if node.args[1:]:
            yield _but(node, args=[*node.args[:-2], node.args[-1], node.args[-2]])


def _call_left_out(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, ast.Call):
        yield node.args[0] if len(node.args) == 1 and isinstance(node.func, ast.Name) else node.func


def _wrong_brackets(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load) and not isinstance(node.slice, ast.Slice):
        yield ast.Call(node.value, [node.slice], [])
    if isinstance(node, ast.Call) and len(node.args) == 1 and not node.keywords:
        yield ast.Subscript(node.func, node.args[0])


def _wrong_variable(node: ast.AST) -> Iterator[ast.AST]:
    """One use of a function's variable becomes the variable that it makes just before."""
    if not isinstance(node, ast.FunctionDef):
        return
    made = [each.id for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)]
    names = list(dict.fromkeys([each.arg for each in node.args.args] + made))
    for place, use in enumerate(ast.walk(node)):
        if isinstance(use, ast.Name) and isinstance(use.ctx, ast.Load) and use.id in names[1:]:
            changed = copy.deepcopy(node)
            vars(list(ast.walk(changed))[place])["id"] = names[names.index(use.id) - 1]
            yield changed


SLIPS: dict[str, Callable[[ast.AST], Iterator[ast.AST]]] = {
    "misspelled name": _misspelled,
    "wrong indent": _wrongly_indented,
    "print for return": _print_for_return,
    "result dropped": _result_dropped,
    "wrong parameters": _wrong_parameters,
    "wrong arguments": _wrong_arguments,
    "call left out": _call_left_out,
    "wrong brackets": _wrong_brackets,
    "wrong variable": _wrong_variable,
}
