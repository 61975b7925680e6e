"""The rest of a sitting: a second and a third game, and saying no to another."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import filterfalse

from tictac.referee.checks.play import Rules
from tictac.referee.checks.results import Results
from tictac.referee.checks.tally import Tally
from tictac.referee.drivers.program import Program, Transcript, is_a_window, last_line
from tictac.referee.faults import CannotTell, FaultFound
from tictac.referee.game import Chooser, Game, following
from tictac.referee.grid import free
from tictac.referee.learning.replies import choices_in, in_each_case
from tictac.referee.learning.setup import Setup
from tictac.referee.plans import Explorer, board_after, covering

YES = ["y", "yes", "s", "si", "sí", "sim", "oui", "j", "ja", "tak", "да"]
NO = ["n", "no", "não", "nao", "non", "nein", "nee", "nie", "нет"]
AGAIN = re.compile(r"(?i)again|another|more|rematch|re-?(?:play|start|set|try)|new|otra|nuev|outra|nov[ao]|rejou|noch")
QUITTING = re.compile(r"(?i)quit|exit|stop|leave|close|\bend\b|salir|sair")
RESULTS = ("X", "O", "draw")
MOST_QUESTIONS = 8
FIRST_GAMES_KEPT = 60


class _NotRepeated(Exception):
    """The replies of an earlier game, typed again, made another game."""


class Sitting:
    """`games` were each played to a proper end. `known` has the ids of the faults that a first game has already."""

    def __init__(
        self, program: Program, setup: Setup, rules: Rules, games: Sequence[Game], known: Collection[str]
    ) -> None:
        self._program, self._setup, self._baseline, self._known = program, setup, rules.baseline, known
        self._rules = rules
        self._games = sorted(games, key=lambda game: len(game.turns))
        self._explorer = Explorer(setup.grid)
        self._opening = {
            last_line(screen): reply for screen, reply in zip(games[0].transcript.screens, setup.opening, strict=False)
        }
        self.plays_again, self.tally = False, Tally(program, rules.baseline)
        self.sightings: list[FaultFound] = []
        self.doubts: list[str] = []
        self.notes: list[str] = []

    def try_everything(self) -> None:
        firsts = [game for each in RESULTS for game in [game for game in self._games if game.result == each][:1]]
        sittings = [[game] for game in firsts]
        for first in firsts:
            try:
                if first.transcript.ending == "asks" and (yes := self._way_to_go_on(first)) is not None:
                    self.plays_again = True
                    sittings += self._sittings_from(first, yes)
            except CannotTell as doubt:
                self.doubts.append(str(doubt))
            except _NotRepeated:
                self.plays_again, self.sightings, self.doubts = False, [], []
                self.notes.append("The same moves do not give the same game, so only a first game was judged.")
                return
        self._judge([game for sitting in sittings for game in sitting[1:]])
        if not self.sightings:
            self.sightings += filter(None, map(self.tally.fault_in, sittings))

    def _sittings_from(self, first: Game, yes: tuple[str, ...]) -> Iterator[list[Game]]:
        for wanted, then in zip(RESULTS, RESULTS[::-1], strict=True):
            sitting = [first, self._next_game(first, yes, wanted)]
            if self._has_ended(sitting[1]) and self._starts_a_game(self._going_on(sitting[1], yes)):
                sitting.append(self._next_game(sitting[1], yes, then))
            yield sitting

    def _has_ended(self, game: Game) -> bool:
        try:
            return bool(game.result) and self._rules.fault_in(game) is None
        except CannotTell:
            return False

    def _judge(self, games: list[Game]) -> None:
        rules = Rules(self._program, self._setup, [*self._games[:FIRST_GAMES_KEPT], *self._games[-9:], *games])
        found, finished = list[FaultFound](), list[Game]()
        for game in games:
            try:
                found += filter(None, [fault := rules.fault_in(game)])
                finished += [game] if game.result and not fault else []
            except CannotTell as doubt:
                self.doubts.append(f"After playing again: {doubt}")
        found += Results(self._program, self._setup, rules.baseline, finished).wrong_winners()
        for fault in (each for each in found if each.id not in self._known):
            self.sightings.append(
                replace(fault, id="second-game", message=f"This was not the first game. {fault.message}")
            )

    def _way_to_go_on(self, game: Game) -> tuple[str, ...] | None:
        """The replies that start another game, if it offers one. A fault in its question is noted."""
        screen = game.transcript.screens[-1]
        if self._baseline.asks_to_move(screen) and self._takes_a_new_move(game, ()):
            return ()
        choices, question = choices_in(screen), " ".join(self._setup.reader.words(screen)[-2:])
        if is_a_window(screen):
            yeses, noes = [each for each in choices if AGAIN.search(each) or each.lower() in YES], []
            is_offered = bool(yeses)
        else:
            yeses, noes = ([each for each in choices if each.lower() in kind] for kind in (YES, NO))
            is_offered = bool(AGAIN.search(question)) and (bool(yeses) or not choices)
            yeses = list(dict.fromkeys([*in_each_case(yeses), *["y", "yes", "Y", "Yes", "YES"] * is_offered]))
            noes = list(dict.fromkeys(in_each_case(noes or ["no", "No"])))
        # In a menu, or in a question such as "Quit?", another choice may be the one that goes on.
        others = [each for each in choices if each not in noes or QUITTING.search(question)]
        runs = {
            reply: self._going_on(game, (reply,))
            for reply in dict.fromkeys([*yeses, *filterfalse(QUITTING.search, others)])
        }
        for reply in [each for each in choices if each in yeses + noes] + yeses[:1]:
            if (run := runs.get(reply) or self._going_on(game, (reply,))).ending in ("error", "endless"):
                self.plays_again = True
                self._note(
                    game, run, f"After `{reply}`, it {'stopped with an error' if run.error else 'never asked again'}."
                )
                return None
        for reply, run in runs.items():
            if self._starts_a_game(run) and self._takes_a_new_move(game, (reply,)):
                if is_offered and reply in yeses and noes and not QUITTING.search(question):
                    self._try_no(game, noes, run)
                return (reply,)
        if is_offered:
            self.plays_again = True
            self._explain_no_game(game, yeses[0], [runs[each] for each in yeses])
        return None

    def _try_no(self, game: Game, noes: list[str], after_yes: Transcript) -> None:
        next_screen = len(game.transcript.screens)
        if QUITTING.search(after_yes.screens[next_screen]) and not self._baseline.asks_to_move(
            after_yes.screens[next_screen]
        ):
            return  # Both may lead to a menu, which has the way out.
        runs = [self._going_on(game, (reply,)) for reply in noes]
        is_alike = all(run.screens[next_screen:][-1:] and len(run.screens) == len(after_yes.screens) for run in runs)
        if is_alike and all(map(self._starts_a_game, runs)) and self._takes_a_new_move(game, (noes[0],)):
            self._note(game, runs[0], f"The reply was `{noes[0]}`, and it started another game.")

    def _explain_no_game(self, game: Game, yes: str, runs: list[Transcript]) -> None:
        question = last_line(game.transcript.screens[-1])
        is_listed = yes in choices_in(game.transcript.screens[-1])
        is_stuck = all(run.ending == "finished" or last_line(run.screens[-1]) == question for run in runs)
        # A window's opening buttons may be needed again.
        if is_listed and is_stuck and not (self._setup.is_window and self._setup.opening):
            self._note(game, runs[0], f"After `{yes}`, no new game could be played.")
            return
        raise CannotTell("It offers another game, but the referee could not start one.")

    def _note(self, game: Game, run: Transcript, message: str) -> None:
        self.sightings.append(
            FaultFound("second-game", game, len(run.screens) - 1, game.board, message, transcript=run)
        )

    def _going_on(self, game: Game, replies: tuple[str, ...]) -> Transcript:
        """The run to the end of this game, then these replies, and then those to any opening questions."""
        waiting = [*game.transcript.replies, *replies][::-1]
        asked: list[str] = []

        def reply(screen: str) -> str | None:
            if waiting:
                return waiting.pop()
            asked.append(last_line(screen))
            is_done = self._baseline.asks_to_move(screen) or len(asked) > MOST_QUESTIONS
            return None if is_done else self._opening.get(asked[-1])

        if not game.is_repeated_in(run := self._program.run(reply, game.transcript.seed)):
            raise _NotRepeated
        return run

    def _starts_a_game(self, run: Transcript) -> bool:
        return run.ending == "asks" and self._baseline.asks_to_move(run.screens[-1])

    def _takes_a_new_move(self, game: Game, replies: tuple[str, ...]) -> bool:
        """Whether the next move is shown, on any board. A finished window, or a bare prompt, only seems to ask."""
        after = self._next_game(game, replies, "X")
        return len(after.turns) > 1 and (after.turns[1].is_shown or (after.stray or game.board) != game.board)

    def _next_game(self, before: Game, replies: tuple[str, ...], wanted: str) -> Game:
        setup = replace(self._setup, opening=tuple(self._going_on(before, replies).replies))
        game = Game(self._program, setup, self._chooser(before, wanted), before.transcript.seed)
        if not before.is_repeated_in(game.transcript):
            raise _NotRepeated
        return game

    def _chooser(self, before: Game, wanted: str) -> Chooser:
        """It starts on a square that was left free, so that a board which was not cleared is shown."""
        grid, left_free = self._setup.grid, free(before.board)
        if not self._setup.has_computer:
            plans = [plan for plan in covering(grid) if grid.result(board_after(plan, grid)) == wanted] or covering(
                grid
            )
            return following(next((plan for plan in plans if plan[0] in left_free), plans[0]))

        def choose(game: Game) -> tuple[int, Sequence[str]]:
            fresh = [each for each in left_free if each in free(game.board) and not game.squares]
            square = (
                fresh[0] if fresh else self._explorer.choose(game.board, game.mark, {"X": "win"}.get(wanted, wanted))
            )
            return square, self._setup.moves[square]

        return choose
