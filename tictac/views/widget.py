"""The game as a widget."""

from collections.abc import Callable
from functools import partial
from html import escape
from threading import RLock

import ipywidgets

from tictac.game.board import Square
from tictac.game.loop import player_name
from tictac.game.moves import is_valid_move
from tictac.game.notation import LARGEST_SIZE, SMALLEST_SIZE
from tictac.views.controls import (
    Grid,
    Panel,
    Status,
    board_and_side,
    button,
    menu,
    row,
    set_visible,
    tally_html,
)
from tictac.views.match import COMPUTERS, HUMAN, Match, PlayerError, Review

WATCHING_MILLISECONDS = 700


class GameWidget(Panel):
    def __init__(self, match: Match) -> None:
        self.match = match
        self._news = ""
        self._hinted: Square | None = None
        self._review: Review | None = None
        self._reviewed = 0  # how many moves the review has on the board
        self._problem = ""
        self._adjusting = False
        self._lock = RLock()

        self._make_settings()
        self.grid = Grid(lambda square: self._handle(partial(self._click, square)))
        self.status = Status()
        self.tally = ipywidgets.HTML()
        self.analysis = ipywidgets.Checkbox(description="Show where each square leads", indent=False)
        self.analysis.observe(lambda _change: self._handle(lambda: None), "value")
        actions: dict[str, Callable[[], object]] = {
            "New game": self._new_game,
            "Undo": self._undo,
            "Hint": self._hint,
            "Next move": self._computer_moves,
            "Review": self._start_review,
            "Back": partial(self._step_review, -1),
            "Forward": partial(self._step_review, 1),
        }
        self.buttons = {text: button(text, partial(self._handle, action)) for text, action in actions.items()}
        # The browser keeps time for a game between two computers, so the kernel stays free between moves.
        self.clock = ipywidgets.Play(interval=WATCHING_MILLISECONDS, max=10**9, layout={"display": "none"})
        self.clock.observe(lambda _change: self._handle(self._tick), "value")
        self.buttons["Pause"] = button("Pause", partial(self._handle, self._pause_or_resume))
        self._paused = False
        self.reset = button("Reset tally", partial(self._handle, match.reset_tally))

        side = [self.status, row(*self.buttons.values()), self.analysis, self.tally, row(self.reset)]
        super().__init__(row(*self.settings.values()), board_and_side(self.grid, side), self.clock)
        self._handle(self._first_game)

    def _make_settings(self) -> None:
        match = self.match
        players = [("a person", HUMAN), *((f"computer: {name}", name) for name in COMPUTERS)]
        choices = [
            *players,
            *((player_name(who), who) for who in dict.fromkeys(match.players.values()) if callable(who)),
        ]
        sizes = [(f"{size}×{size}", size) for size in range(SMALLEST_SIZE, LARGEST_SIZE + 1)]
        changed = partial(self._handle, self._change_settings)
        self.settings = {
            "X": menu("X (first)", choices, match.players["X"], changed),
            "O": menu("O", choices, match.players["O"], changed),
            "size": menu("Board", sizes, match.size, changed),
            "in_a_row": menu("In a row", _lengths(match.size), match.in_a_row, changed),
        }

    def _handle(self, action: Callable[[], object]) -> None:
        """Do something and redraw. An error in a callback would show nowhere, so it is put on the page."""
        with self._lock:
            if self._adjusting:
                return
            self._problem = ""
            try:
                action()
            except PlayerError as error:
                self._problem = f"{error}."
            except Exception as error:
                self._problem = f"Something went wrong: {type(error).__name__}: {error}"
            self._draw()

    def _change_settings(self) -> None:
        size, length = self.settings["size"].value, self.settings["in_a_row"]
        if size != self.match.size:
            self._adjusting = True  # Changing a menu from here must not start another game.
            length.options = _lengths(size)
            length.value = min(size, 4) if size <= 6 else 5  # A full line on a big board is always a draw.
            self._adjusting = False
        self.match.set_up(size, length.value, self.settings["X"].value, self.settings["O"].value)
        self._first_game()

    def _first_game(self) -> None:
        # Two computers wait to be started. A person who is changing sides passes through that pairing on the way,
        # and the page never runs a clock that was started before it was shown.
        self.match.new_game()
        self._paused = True
        self._after_a_change("" if self.match.humans else "Press Start to watch the two computers play.")

    def _new_game(self) -> None:
        self.match.new_game()
        self._paused = False
        self._after_a_change("")

    def _click(self, square: Square) -> None:
        match = self.match
        if match.outcome is None and not match.computer_is_next and is_valid_move(match.board, square):
            mark = match.turn
            match.play(square)
            self._after_a_change(f"{mark} took square {square}.")

    def _undo(self) -> None:
        if self.match.can_undo:
            self.match.undo()
            self._paused = True
            self._after_a_change("Move taken back.")

    def _hint(self) -> None:
        if self.match.outcome is None:
            self._hinted, self._news = self.match.hint()

    def _after_a_change(self, news: str) -> None:
        self._news, self._hinted, self._review = news, None, None
        if self.match.humans and self.match.computer_is_next:
            self._draw(thinking=True)
            self._computer_moves()

    def _computer_moves(self) -> None:
        if self.match.computer_is_next:
            mark = self.match.turn
            square = self.match.play_computer()
            self._news, self._hinted = f"The computer ({mark}) chose square {square}.", None

    def _tick(self) -> None:
        if not self._paused and not self.match.humans:
            self._paused = True  # It stays so if the player raises.
            self._computer_moves()
            self._paused = False

    def _pause_or_resume(self) -> None:
        self._paused = not self._paused

    def _start_review(self) -> None:
        if self.match.outcome is not None:
            self._review = self.match.review()
            self._reviewed = self._review.move or 1

    def _step_review(self, step: int) -> None:
        self._reviewed = min(max(self._reviewed + step, 0), len(self.match.moves))

    def _draw(self, thinking: bool = False) -> None:
        match, review = self.match, self._review
        made = len(match.moves) if review is None else self._reviewed
        last = match.moves[made - 1 : made] if made else []
        notes: dict[str, list[Square]] = {
            "last": last,
            "winning": list(match.winning_squares) if made == len(match.moves) else [],
            "hinted": [] if self._hinted is None else [self._hinted],
        }
        if review is not None and review.move == made:
            notes |= {"blamed": last, "better": [] if review.better is None else [review.better]}
        news = self._problem or (self._news if review is None else self._review_news(review))
        if self.analysis.value and not thinking:
            labels, meaning = self._labels(made)
            notes |= labels
            news += meaning
        self.grid.show(match.boards[made], notes, is_open=match.outcome is None and not match.computer_is_next)
        if thinking:
            self.grid.ignore_clicks()
        self.status.show(self._headline(made, thinking), news)
        self.tally.value = f'<div class="tictac-pairing">{escape(match.pairing)}</div>{tally_html(match.tally)}'
        self._draw_buttons()

    def _review_news(self, review: Review) -> str:
        made = self._reviewed
        if review.move in (None, made):
            return review.text
        played = f"{'OX'[made % 2]} took square {self.match.moves[made - 1]}. " if made else ""
        return f"{played}Go {'forward' if made < (review.move or 0) else 'back'} to move {review.move} for the verdict."

    def _labels(self, made: int) -> tuple[dict[str, list[Square]], str]:
        """The free squares by where they lead, and what that means.

        In a game they are for the next move. A review is about the move just made, so there they are its alternatives.
        """
        before = made if self._review is None else made - 1
        labels: dict[str, list[Square]] = {}
        for square, result in self.match.analysis(before).items() if before >= 0 else ():
            if square not in self.match.moves[:made]:
                labels.setdefault(result or "unproven", []).append(square)
        if not labels:
            return labels, ""
        mark = "XO"[before % 2]
        meaning = f"are for {mark}" if self._review is None else f"are for {mark}, had {mark} gone there instead"
        unproven = " A question mark means that the result is not proven." if "unproven" in labels else ""
        return labels, f" The labels {meaning}.{unproven}"

    def _draw_buttons(self) -> None:
        match = self.match
        watching = not match.humans and match.outcome is None
        shown = {
            "Hint": match.outcome is None and bool(match.humans),
            "Next move": watching and self._paused,
            "Pause": watching,
            "Review": match.outcome is not None and self._review is None,
            "Back": self._review is not None,
            "Forward": self._review is not None,
        }
        for text, visible in shown.items():
            set_visible(self.buttons[text], visible)
        set_visible(self.reset, any(match.tally.values()))
        self.buttons["Pause"].description = "Pause" if not self._paused else "Resume" if match.moves else "Start"
        playing = "playing" if self.clock.has_trait("playing") else "_playing"  # Its name in ipywidgets 7.
        setattr(self.clock, playing, watching and not self._paused)

    def _headline(self, made: int, thinking: bool) -> str:
        match = self.match
        if self._problem:
            return "The game cannot go on"
        if self._review is not None:
            return f"Move {made} of {len(match.moves)}"
        if match.outcome == "draw":
            return "It's a draw"
        if match.outcome is not None:
            ending = {"You": ": well played!", "Computer": ": that's the computer"}.get(match.name(match.outcome), "")
            return f"{match.outcome} wins{ending}"
        if thinking:
            return "Thinking..."
        return f"Your move ({match.turn})" if match.name(match.turn) == "You" else f"{match.turn} to move"


def _lengths(size: int) -> list[tuple[str, int]]:
    return [(str(length), length) for length in range(SMALLEST_SIZE, size + 1)]
