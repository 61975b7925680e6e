"""The message for a function that returns a list of lines."""

from typing import Any

from tictac.authoring.cases import Miss, Reason, as_groups
from tictac.authoring.display import shown


def which_line(call: Any, miss: Miss) -> Reason:
    """Picks out one line that is missing or does not belong."""
    got = as_groups(miss.got) if miss.kind == "value" else None
    if got is None:
        return f"It should be a list of {len(call.expected)} lists of squares, such as `{call.expected[0]}`.", ()
    missing = [line for line in call.expected if line not in got]
    strays = [line for line in got if line not in call.expected]
    if strays:
        also = f", and `{missing[0]}` is missing" if missing else ""
        return f"`{shown(strays[0])}` does not belong there{also}.", strays[0]
    if missing:
        also = f", along with {len(missing) - 1} more" if missing[1:] else ""
        return f"`{missing[0]}` is missing{also}.", missing[0]
    repeated = next(line for line in got if got.count(line) > 1)
    return f"`{repeated}` should be there only once.", repeated
