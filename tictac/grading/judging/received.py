"""What a student's process sent, rebuilt so that each field has the type that the reports expect.

Anything else raises ValueError, TypeError or KeyError.
"""

import re
import sys
import tempfile
from pathlib import Path
from typing import Any

from cattrs import Converter, override
from cattrs.gen import make_dict_structure_fn

from tictac.checker.locating import edits
from tictac.checker.result import LOCAL_FIELDS, Result
from tictac.referee.faults import KINDS
from tictac.referee.verdict import Verdict
from tictac.views.picture import is_board

LONGEST_TEXT = 10_000
MOST_SQUARES = 100
MOST_PLACES = 50
# An error can name a file of the instructor's Python. A student is shown only the file's own name.
_HOMES = {sys.prefix, sys.base_prefix, tempfile.gettempdir(), str(Path.home()), str(Path(__file__).parents[3])}
_ANY_HOME = "|".join(re.escape(each) for each in sorted(_HOMES, key=len, reverse=True) if each[3:])
_OUR_FOLDERS = re.compile(rf"""(?:{_ANY_HOME})(?:[/\\]+[^/\\\s'"]+)*[/\\]+""")


def text(value: Any, longest: int = LONGEST_TEXT) -> str:
    if not isinstance(value, str):
        raise TypeError("not text")
    return value[:longest].encode(errors="replace").decode()


_converter = Converter(detailed_validation=False)
_converter.register_structure_hook(str, lambda value, _: _OUR_FOLDERS.sub("", text(value)))
_converter.register_structure_hook(int, lambda value, _: int(str(value)))  # Infinity is then a ValueError.
_converter.register_structure_hook(bool, lambda value, _: bool(value))
_omitted: dict[str, Any] = dict.fromkeys([*LOCAL_FIELDS, "offers", "also"], override(omit=True))
_converter.register_structure_hook(Result, make_dict_structure_fn(Result, _converter, **_omitted))


def result(name: str, sent: Any) -> Result:
    rebuilt = _converter.structure(sent | {"name": name}, Result)
    if rebuilt.board is not None:
        rebuilt.board = _board(rebuilt.board)
    rebuilt.also = [result(name, each | {"also": []}) for each in sent["also"]]
    return rebuilt


def verdict(sent: Any) -> Verdict:
    rebuilt = _converter.structure(sent, Verdict)
    if any(fault.id not in KINDS for fault in rebuilt.faults):
        raise ValueError("not a kind of fault")
    for fault in filter(None, [*rebuilt.faults, rebuilt.beaten_by]):
        _board(list(fault.board))
    return rebuilt


def repair(sent: Any) -> tuple[list[tuple[int, str, str]], str | None]:
    places = _converter.structure(sent["places"][:MOST_PLACES], list[tuple[int, str, str]])
    if any(kind not in edits.KINDS or not 0 < number < 10**6 for number, kind, _ in places):
        raise ValueError("not a place of a repair")
    return places, text(sent["source"]) if places else None


def _board(marks: list[str]) -> list[str]:
    if not is_board(marks) or len(marks) > MOST_SQUARES:
        raise ValueError("not a board")
    return [mark[:1] for mark in marks]
