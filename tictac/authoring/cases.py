"""For an exercise that needs more than a domain: kinds of case, ways to compare, and the `Miss` that a case returns."""

from tictac.checker.cases import (
    BoardCall,
    Call,
    Case,
    Function,
    Reason,
    Returns,
    SizeCall,
    board_source,
    changed_miss,
    written,
)
from tictac.checker.comparing.equality import (
    as_groups,
    as_list,
    is_whole,
    materialized,
    one_of,
    same,
    same_groups,
    same_number,
    same_text,
    tidy_lines,
)
from tictac.checker.comparing.induction import UNAIDED_FREE_SQUARES, WiderCall
from tictac.checker.comparing.via import Via, ViaCall
from tictac.checker.explaining.object_errors import object_error
from tictac.runtime.failure import Miss
from tictac.runtime.tracebacks import error_miss, with_place

__all__ = [
    "UNAIDED_FREE_SQUARES",
    "BoardCall",
    "Call",
    "Case",
    "Function",
    "Miss",
    "Reason",
    "Returns",
    "SizeCall",
    "Via",
    "ViaCall",
    "WiderCall",
    "as_groups",
    "as_list",
    "board_source",
    "changed_miss",
    "error_miss",
    "is_whole",
    "materialized",
    "object_error",
    "one_of",
    "same",
    "same_groups",
    "same_number",
    "same_text",
    "tidy_lines",
    "with_place",
    "written",
]
