"""What a student's process sent, rebuilt field by field so that each has the type that the reports expect.

Anything else raises ValueError, TypeError or KeyError.
"""

from typing import Any

from tictac.checking.explaining.wording import HEADLINES
from tictac.checking.result import Result
from tictac.referee.faults import KINDS
from tictac.referee.verdict import GROUPS, STANDINGS, Fault, Verdict
from tictac.views.picture import is_board

LONGEST_TEXT = 10_000


def text(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError("not text")
    return value[:LONGEST_TEXT].encode(errors="replace").decode()


def result(name: str, sent: Any) -> Result:
    return Result(
        name,
        _one_of(sent["status"], HEADLINES),
        None if sent["mistake"] is None else text(sent["mistake"]),
        cases=int(str(sent["cases"])),
        exhaustive=bool(sent["exhaustive"]),
        board=None if sent["board"] is None else _board(sent["board"]),
        squares=_squares(sent["squares"]),
        labels=None if sent["labels"] is None else _texts(sent["labels"]),
        blocks=_blocks(sent["blocks"]),
        may_hang=bool(sent["may_hang"]),
        stood_in=_texts(sent["stood_in"]),
        lines=_texts(sent["lines"]),
        notes=_texts(sent["notes"]),
        call=text(sent["call"]),
        printed=text(sent["printed"]),
        explanation=text(sent["explanation"]),
        nudge=text(sent["nudge"]),
        try_it=text(sent["try_it"]),
        title=text(sent["title"]),
        also=[result(name, each | {"also": []}) for each in sent["also"]],
    )


def verdict(sent: Any) -> Verdict:
    return Verdict(
        played=bool(sent["played"]),
        reason=None if sent["reason"] is None else text(sent["reason"]),
        opponent=_one_of(sent["opponent"], (None, "human", "computer")),
        games=int(str(sent["games"])),
        exhaustive=bool(sent["exhaustive"]),
        rules=_one_of(sent["rules"], STANDINGS),
        input=_one_of(sent["input"], STANDINGS),
        faults=[_fault(each, KINDS) for each in sent["faults"]],
        opening=_texts(sent["opening"]),
        doubts={group: text(sent["doubts"][group]) for group in GROUPS if group in sent["doubts"]},
        sure_stages=int(str(sent["sure_stages"])),
        beaten_by=None if sent["beaten_by"] is None else _fault(sent["beaten_by"], [""]),
        blocks=_blocks(sent["blocks"]),
        notes=_texts(sent["notes"]),
    )


def _fault(sent: Any, ids: Any) -> Fault:
    return Fault(
        _one_of(sent["id"], ids),
        _texts(sent["replies"]),
        text(sent["message"]),
        "".join(_board(list(sent["board"]))),
        _squares(sent["squares"]),
        _texts(sent["labels"]),
        _blocks(sent["blocks"]),
        text(sent["explanation"]),
    )


def _one_of(value: Any, allowed: Any) -> Any:
    if value not in allowed:
        raise ValueError("not one of the values that there are")
    return value


def _texts(values: Any) -> list[str]:
    return list(map(text, values))


def _board(sent: Any) -> list[str]:
    if not is_board(sent) or len(sent) > 100:
        raise ValueError("not a board")
    return [text(mark)[:1] for mark in sent]


def _squares(sent: Any) -> list[int]:
    return [square for square in sent if type(square) is int and 1 <= square <= 100]


def _blocks(sent: Any) -> list[tuple[str, str]]:
    return [(text(title), text(lines)) for title, lines in sent]
