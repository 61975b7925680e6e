"""Remembers the edits that misuse a type, such as `len(size)`. An edit on another line seldom makes one work."""

import ast
from collections.abc import Iterable, Iterator
from typing import Any

from tictac.checker.locating.editable import Change, Editable, Line
from tictac.checker.locating.ingredients import NO_LINE
from tictac.runtime.failure import Miss


class IllTyped:
    def __init__(self, editable: Editable) -> None:
        self._editable = editable
        self._own = {node for tree in editable.trees.values() for node in ast.walk(tree)}
        self._found: set[object] = set()

    def note(self, change: Change, miss: Miss | None, broke: Line | None) -> None:
        """`broke` is where the code raised an error without this change, which has been undone."""
        if miss is not None and type(miss.error) in (TypeError, AttributeError):
            line = self._editable.line_of(miss.error)
            if line and line != broke and (line == self._editable.line_at(change) or line[1] == NO_LINE):
                self._found.add(self._key(change))

    def left_out_of(self, changes: Iterable[Change], edited: Line | None = None) -> Iterator[Change]:
        """On a line that is `edited` already, the types may be others."""
        return (
            each for each in changes if self._editable.line_at(each) == edited or self._key(each) not in self._found
        )

    def _key(self, change: Change) -> object:
        """The same for an edit that is thought of again."""
        edit = change[1]
        return edit.parent, edit.field, edit.index, self._shape(edit.new)

    def _shape(self, new: Any) -> object:
        if type(new) is list:
            return tuple(map(self._shape, new))
        if not isinstance(new, ast.AST):
            return repr(new)
        if new in self._own or getattr(new, "lineno", 0) == NO_LINE:
            return new if new._fields else type(new)
        return type(new), *[self._shape(getattr(new, field, None)) for field in new._fields if field != "ctx"]
