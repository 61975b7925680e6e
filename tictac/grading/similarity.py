"""Finds pairs of programs, or long answers, that are alike. It is for a person to read, and changes no score."""

import ast
import io
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import accumulate, combinations
from typing import Any

from tictac.checker.loading.statements import parse
from tictac.course import files
from tictac.course.course import Course
from tictac.grading.gradebook import Alike, Gradebook, Row
from tictac.grading.judging.worker import without_numbers

WHOLE = "the whole program"
RUN = 20  # A fingerprint is of so many characters, once each name is a letter and spaces and comments are gone.
SHORTEST = 700  # characters. Shorter code is often alike by chance.
FEWEST_SHARED = 150  # fingerprints
LEAST_SHARE, LEAST_SHARE_OF_AN_ANSWER = 0.55, 0.8  # One function can be written in fewer ways.
MOST_HOLDERS = 12  # More students than this have it from a lecture or a book.
MOST_PAIRS = 50
LONGEST = 100_000


def alike_pairs(book: Gradebook, course: Course) -> list[Alike]:
    """The most alike come first, and each pair of students just once."""
    rows = {tuple(row.student.files): row for row in reversed(book.rows) if row.files}  # A group counts once.
    texts: defaultdict[str, list[tuple[Row, str]]] = defaultdict(list)
    for row in reversed(rows.values()):
        for what, text in _texts(row):
            if len(text) >= SHORTEST:
                texts[what].append((row, text[:LONGEST]))
    given = cache(lambda: _Code(*_given_code(book, course)).fingerprint.hashes)
    found = [pair for what, its in texts.items() if its[1:] for pair in _pairs(what, its, given(), len(rows))]
    found.sort(key=lambda pair: (pair.what != WHOLE, -pair.share))
    firsts = {tuple(pair.students): pair for pair in reversed(found)}
    return sorted(firsts.values(), key=lambda pair: (-pair.share, pair.students))[:MOST_PAIRS]


def _texts(row: Row) -> Iterator[tuple[str, str]]:
    yield WHOLE, "\n".join(line for each in row.files for line in without_numbers(each.code))
    for lesson in row.lessons:
        for name in (column.name for column in lesson.exercises if column.kind == "exercise"):
            if answer := row.grades[name].answer:
                yield name, "\n".join(without_numbers(answer.code))


def _given_code(book: Gradebook, course: Course) -> list[str]:
    """The starter files, and the lessons with our model answers, which anybody can read."""
    notebooks = [files.SOLUTIONS / f"{lesson.name}.ipynb" for lesson in book.lessons]
    cells = [cell for path in notebooks if path.is_file() for cell in files.code_cells(path)]
    own_cells = (cell for lesson in course.own_lessons for cell in lesson.notebook["cells"])
    cells += ["".join(cell["source"]) for cell in own_cells if cell["cell_type"] == "code"]
    return [*cells, *(course.own.starter.values() if course.own else ())]


class _Code:
    """Its statements in a standard form, one to a line, and their fingerprints."""

    def __init__(self, *texts: str) -> None:
        from copydetect import CodeFingerprint  # Not at the top: it takes most of a second to load.

        self._statements: list[tuple[str, range]] = []  # each with the lines that it was written on
        for statement in parse(texts, is_script=True).statements:
            with suppress(RecursionError):
                self._add(_Standardise().visit(statement.node))
        standard = "\n".join([*(text for text, _ in self._statements), "pass " * RUN])  # It cannot take less.
        self.fingerprint = CodeFingerprint("", RUN, 1, language="python", fp=io.StringIO(standard))

    def _add(self, node: Any) -> None:
        inner = [each for each in ast.iter_child_nodes(node) if isinstance(each, (ast.stmt, ast.ExceptHandler))]
        is_a_remark = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if not (is_a_remark or isinstance(node, (ast.Import, ast.ImportFrom, ast.Pass))):
            last = max(inner[0].lineno - 1, node.lineno) if inner else node.end_lineno
            self._statements.append((ast.unparse(node).partition("\n")[0], range(node.lineno, last + 1)))
        for each in inner:
            self._add(each)

    def lines_in(self, starts: Any, ends: Any) -> set[int]:
        """The numbers of the lines whose statements have their middle in one of these slices of the standard form."""
        lengths = [len(text) + 1 for text, _ in self._statements]
        middles = (end - length // 2 for end, length in zip(accumulate(lengths), lengths, strict=True))
        pairs = zip(middles, self._statements, strict=True)
        return {line for at, (_, lines) in pairs if ((starts <= at) & (at < ends)).any() for line in lines}


class _Standardise(ast.NodeTransformer):
    """Undoes what is easiest to change, and what copydetect does not undo itself."""

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        return ast.Constant("") if isinstance(node.value, str) else node

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Name("v", node.ctx)  # A variable may have the name of a built-in, which copydetect would keep.

    def visit_Call(self, node: ast.Call) -> ast.AST:
        function = node.func
        self.generic_visit(node)
        node.func = function if isinstance(function, ast.Name) else node.func
        return node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        return ast.Constant("")

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        if all(isinstance(each, ast.Eq) for each in node.ops):
            node.left, *node.comparators = sorted([node.left, *node.comparators], key=ast.dump)
        return node


def _pairs(what: str, texts: Sequence[tuple[Row, str]], given: set[int], students: int) -> Iterator[Alike]:
    by_text = {text: _Code(text) for text in {text for _, text in texts}}
    codes = [by_text[text] for _, text in texts]
    holders: defaultdict[int, list[int]] = defaultdict(list)
    for place, code in enumerate(codes):
        for each in code.fingerprint.hashes - given:
            holders[each].append(place)
    most = max(2, min(students // 2, MOST_HOLDERS))
    rare = {each for each, places in holders.items() if len(places) <= most}
    for code in by_text.values():
        code.fingerprint.hashes &= rare
    for pair, count in Counter(pair for each in rare for pair in combinations(holders[each], 2)).items():
        one, other = (texts[place][0].student for place in pair)
        share = count / min(len(codes[place].fingerprint.hashes) for place in pair)
        least = LEAST_SHARE if what == WHOLE else LEAST_SHARE_OF_AN_ANSWER
        if count >= FEWEST_SHARED and share >= least and set(one.files).isdisjoint(other.files):
            sides = [(texts[place][1], codes[place]) for place in pair]
            yield Alike([one.name, other.name], what, share, list(_marked(sides)))


def _marked(sides: list[tuple[str, _Code]]) -> Iterator[list[tuple[str, bool]]]:
    from copydetect import compare_files

    *_, slices = compare_files(*(code.fingerprint for _, code in sides))
    for (text, code), (starts, ends) in zip(sides, slices, strict=True):
        shared = code.lines_in(starts, ends)
        yield [(line, number in shared) for number, line in enumerate(text.split("\n"), start=1)]
