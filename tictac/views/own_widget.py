"""The widget for a game on the learner's own code, with a panel that says which parts are theirs."""

from collections.abc import Callable, Collection
from functools import partial
from html import escape
from typing import Any

import ipywidgets

from tictac.views import html
from tictac.views.controls import Grid, Panel, Status, board_and_side, button, menu, row, tally_html
from tictac.views.own_match import CodeError, Functions, OwnMatch
from tictac.views.words import listed

OPPONENTS = [("two people", ""), ("you, then the computer", "O"), ("the computer, then you", "X")]
SIZES = (3, 4, 5)


class OwnGameWidget(Panel):
    """`find_own` is called at each new game, so that it picks up the learner's latest code.

    A function that it finds may have `.helpers`: the names of the learner's other answers that it calls.
    `failing` says which of some answers fail their check.
    """

    def __init__(
        self,
        find_own: Callable[[], Functions],
        failing: Callable[[Collection[str]], list[str]],
        reference: Functions,
        size: int,
        computer: str | None,
    ) -> None:
        self._find_own = find_own
        self._failing = failing
        self._reference = reference
        self._outcomes: list[Any] = []
        self._broken = False
        self.opponent = menu("Players", OPPONENTS, computer or "", self.new_game)
        self.size = menu("Board", [(f"{n}×{n}", n) for n in sorted({*SIZES, size})], size, self.new_game)
        self.grid = Grid(self._click)
        self.status = Status()
        self.details = ipywidgets.HTML()
        top = row(self.opponent, self.size, button("New game", self.new_game))
        super().__init__(top, board_and_side(self.grid, [self.status, self.details]))
        self.new_game()

    def new_game(self) -> None:
        self.match = OwnMatch(self._find_own(), self._reference, self.size.value, self.opponent.value)
        self._broken = False
        self._handle(self.match.start)

    def _click(self, square: int) -> None:
        if not self._broken and self.match.outcome is None:
            self._handle(partial(self.match.click, square))

    def _handle(self, action: Callable[[], None]) -> None:
        match = self.match
        faults: list[CodeError] = []

        def tried(step: Callable[[], Any]) -> Any:
            try:
                return step()
            except CodeError as fault:
                faults.append(fault)
                return None

        tried(action)
        if match.outcome is not None:
            self._outcomes.append(match.outcome)
        text = tried(match.text)
        counts = tried(lambda: match.tally(self._outcomes))
        self._broken = bool(faults)
        self.grid.show(
            match.board,
            {"last": match.moves[-1:], "winning": match.winning_squares()},
            is_open=match.outcome is None and not self._broken,
        )
        if faults:
            self.status.show("The game has stopped", self._advice(faults))
        else:
            self.status.show(self._headline(), match.news)
        self.details.value = "".join(
            [
                *(html.card(html.RED, *map(html.paragraph, str(fault).split("\n"))) for fault in faults),
                "" if text is None else html.blocks([("Your `board_text` says:", text[:2000])]),
                "" if counts is None else tally_html(counts),
                self._credits(),
            ]
        )

    def _headline(self) -> str:
        outcome = self.match.outcome
        return (
            f"{self.match.turn} to move"
            if outcome is None
            else "It's a draw"
            if outcome == "draw"
            else f"{outcome} wins"
        )

    def _advice(self, faults: list[CodeError]) -> str:
        """The fault may lie in a helper of the function that showed it, and their checks can tell which."""
        names = [name for fault in faults for name in (fault.name, *self._helpers(fault.name))]
        if failing := self._failing(names):
            checks = listed(f"`check({name})`" for name in failing)
            return f"Run {checks} to find out more. When that passes, press New game."
        return f"Look at {listed(f'`{name}`' for name in dict.fromkeys(names))}. After a change, press New game."

    def _helpers(self, name: str) -> list[str]:
        return list(getattr(self.match.own[name], "helpers", ()))

    def _credits(self) -> str:
        rows = [
            f"<tr><td>{escape(job)}</td><td>{html.code(name)} {self._credit(name)}</td></tr>"
            for job, name in self.match.jobs.items()
        ]
        return f'<table style="margin-top:8px">{"".join(rows)}</table>'

    def _credit(self, name: str) -> str:
        if name not in self.match.own:
            return "ready-made"
        helpers = self._helpers(name)
        return "<b>yours</b>" + (f", using your {listed(map(html.code, helpers))}" if helpers else "")
