"""The case for a function that returns a list of lines."""

from tictac.checking.cases import Reason, Returns, SizeCall
from tictac.checking.comparing.equality import as_groups, same_groups
from tictac.checking.comparing.failure import Miss, shown
from tictac.game.board import new_board

_GROUPS = Returns(same_groups)


class LinesCall(SizeCall):
    """A call that returns lines. The message picks out one line that is missing or does not belong."""

    def __init__(self, expected: list[list[int]], size: int) -> None:
        super().__init__(_GROUPS, expected, size)
        self.board = new_board(size)

    def wanted(self, miss: Miss) -> Reason:
        got = as_groups(miss.got) if miss.kind == "value" else None
        if got is None:
            return f"It should be a list of {len(self.expected)} lists of squares, such as `{self.expected[0]}`.", ()
        missing = [line for line in self.expected if line not in got]
        strays = [line for line in got if line not in self.expected]
        if strays:
            also = f", and `{missing[0]}` is missing" if missing else ""
            return f"`{shown(strays[0])}` does not belong there{also}.", strays[0]
        if missing:
            also = f", along with {len(missing) - 1} more" if missing[1:] else ""
            return f"`{missing[0]}` is missing{also}.", missing[0]
        repeated = next(line for line in got if got.count(line) > 1)
        return f"`{repeated}` should be there only once.", repeated
