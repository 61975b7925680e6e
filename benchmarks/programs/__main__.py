"""How often the referee passes a program that misbehaves, or accuses one that does not.

python -m benchmarks.programs [MUTANTS_EACH [SEED]]

Each mutant is one of our right programs with one line changed. oracle.py labels it.
"""

import ast
import copy
import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from benchmarks.checker import report
from benchmarks.programs.oracle import MANUALS, fault_of
from tests.support.programs import program

SWAPS: dict[type, Any] = {ast.Eq: ast.NotEq, ast.Lt: ast.LtE, ast.In: ast.NotIn, ast.And: ast.Or, ast.Add: ast.Sub}
SWAPS |= {new: old for old, new in SWAPS.items()}


def changes(node: Any, names: list[str]) -> Iterator[ast.AST]:
    def but(**fields: Any) -> ast.AST:
        changed = copy.copy(node)
        vars(changed).update(fields)
        return changed  # type: ignore[no-any-return]

    match node:
        case ast.Compare(ops=[first, *rest]) if type(first) in SWAPS:
            yield but(ops=[SWAPS[type(first)](), *rest])
        case ast.BoolOp(op=op) | ast.BinOp(op=op) if type(op) in SWAPS:
            yield but(op=SWAPS[type(op)]())
        case ast.UnaryOp(op=ast.Not(), operand=inner):
            yield inner
        case ast.Constant(value=int(value)) if type(value) is int:
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Constant(value="X" | "O" as mark):
            yield ast.Constant("XO".replace(mark, ""))
        case ast.JoinedStr():
            yield ast.Constant(ast.unparse(node)[2:-1])
        case ast.Name(ctx=ast.Load(), id=name) if name in names:
            yield ast.Name(names[names.index(name) - 1], ast.Load())
        case ast.Break():
            yield ast.Continue()
    if isinstance(node, (ast.Expr, ast.Assign, ast.AugAssign, ast.Break, ast.Continue, ast.Return)):
        yield ast.Pass()


def mutants(source: str) -> dict[str, str]:
    """Each by its changed line."""
    tree, lines, found = ast.parse(source), source.encode().split(b"\n"), {}
    names = list(dict.fromkeys(n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store))
    in_text = {part for node in ast.walk(tree) if isinstance(node, ast.JoinedStr) for part in node.values}
    for node in (each for each in ast.walk(tree) if isinstance(each, (ast.expr, ast.stmt)) and each not in in_text):
        for new in changes(node, names) if node.lineno == node.end_lineno and node.lineno > 1 else ():
            old, text = lines[node.lineno - 1], ast.unparse(new)
            text = f"({text})" if isinstance(new, (ast.BinOp, ast.BoolOp)) else text
            line = old[: node.col_offset] + text.encode() + old[node.end_col_offset :]
            changed = b"\n".join([*lines[: node.lineno - 1], line, *lines[node.lineno :]]).decode()
            try:
                compile(changed, "", "exec")
            except SyntaxError:
                continue
            found[f"line {node.lineno}: {line.decode().strip()}"] = changed
    return found


def verdicts_on(sources: Sequence[str]) -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in").mkdir()
        for number, source in enumerate(sources):
            Path(folder, "in", f"p{number:05}.py").write_text(source, encoding="utf-8")
        grading = [sys.executable, "-m", "tictac", "grade", "in", "--programs", "--out", "out"]
        subprocess.run(grading, cwd=folder, check=True, capture_output=True)
        files = json.loads(Path(folder, "out", "results.json").read_bytes())["submissions"]
    return [each["referee"] for each in sorted(files, key=lambda each: each["file"])]


def main(each: int = 30, seed: int = 0) -> None:
    wrong = [(name, fault) for name in MANUALS if (fault := fault_of(name, program(name)))]
    assert not wrong, wrong
    rng = random.Random(seed)
    chosen = [(name, *pair) for name in MANUALS for pair in rng.sample(sorted(mutants(program(name)).items()), each)]
    names, lines, sources = zip(*chosen, strict=True)
    with ProcessPoolExecutor() as pool:
        faults = list(pool.map(fault_of, names, sources))
    missed = accused = 0
    for name, line, fault, verdict in zip(names, lines, faults, verdicts_on(sources), strict=True):
        if fault and verdict["rules"] == verdict["input"] == "passed":
            missed += 1
            print(f"Missed: {name}, {line}\n    {fault}")
        elif not fault and verdict["faults"]:
            accused += 1
            print(f"Accused: {name}, {line}\n    {verdict['faults'][0]['message']}")
    misbehaving = sum(map(bool, faults))
    print(f"{len(faults)} mutants: {misbehaving} misbehave, and {len(faults) - misbehaving} do not.")
    met = [
        report(f"Of those that misbehave, given every tick ({missed})", 100 * missed / misbehaving, 2, "%"),
        report("Of the others, accused", accused, 0, ""),
    ]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
