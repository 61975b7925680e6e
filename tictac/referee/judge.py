"""From a program to a verdict."""

import random
import re
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import filterfalse
from statistics import median

from tictac.referee.checks.bad_input import BadInput
from tictac.referee.checks.play import Baseline, Rules, misplaced
from tictac.referee.checks.prompts import misleading_prompt
from tictac.referee.checks.results import Results
from tictac.referee.checks.sitting import Sitting
from tictac.referee.checks.words import names_in
from tictac.referee.drivers.function import python_program
from tictac.referee.drivers.interludes import Interludes
from tictac.referee.drivers.program import Program, Transcript, last_line, shape
from tictac.referee.faults import KINDS, CannotTell, FaultFound
from tictac.referee.game import Game, following
from tictac.referee.grid import CLASSIC, grid_of
from tictac.referee.learning.board_reader import usual_orders
from tictac.referee.learning.opening import OTHER_GAMES, find_setup, setup_after
from tictac.referee.learning.setup import CannotPlay, Setup
from tictac.referee.plans import Explorer, Plan, covering, taking, through_every_position
from tictac.referee.verdict import Fault, Standing, Verdict, describe, not_played, whole_transcript
from tictac.runtime.reachable import Reach

EVERY_POSITION_SECONDS = 10
COMPUTER_SECONDS = 3
FEWEST_GAMES, MOST_GAMES = 12, 1_000  # against a computer
AIMS = ("win", "", "draw", "")
MOST_ENDLESS = 3  # Each takes a while.
SEEDS = range(1, 7)  # in search of a game in which the other person starts
MOST_REPLAYS = 3
OTHER_SIZES = ("4", "5")
UNSOUND = {"wrong-turn", "computer-illegal"}  # After one of these, the referee does not know the program's board.
ANOTHER_GAME = re.compile(r"(?i)mis[eè]re|notakto|(?:reverse|ultimate|quantum|wild|infinite) tic|connect ?(?:4|four)")
HAS_A_WINDOW = "It opens a window. Save it as a file, and give that to `tictac referee`, which can click in one."


def judge(program: Program, replies: Sequence[str] | None = None) -> Verdict:
    """`replies` answers the opening questions."""
    program = Interludes(program)
    try:
        setup = find_setup(program, replies)
    except CannotPlay as failure:
        verdict = not_played(str(failure), failure.transcript)
        verdict.notes += filter(None, [program.board_advice(failure.transcript or Transcript(0))])
        return verdict
    verdict = judge_with(program, setup)
    if verdict.faults and program.be_sure():
        return judge(program.program, replies)
    if verdict.faults and (name := ANOTHER_GAME.search("\n".join(program.replay(setup.opening).screens))):
        return not_played(f"It speaks of `{name[0]}`, and has other rules. {OTHER_GAMES}")
    for size in OTHER_SIZES if verdict and replies is None and "3" in setup.opening else ():
        other = setup_after(program, tuple(size if reply == "3" else reply for reply in setup.opening))
        if other is None or other.grid.size != int(size):
            break
        if not (bigger := judge_with(program, other)):
            bigger.notes.append("On a smaller board, it passed.")
            return bigger
        verdict.notes.append(f"It also passed on a {size}×{size} board, in {bigger.games} games.")
    return verdict


def replay(program: Program, replies: Sequence[str], seed: int) -> Verdict:
    """No verdict, but the transcript of one run."""
    run = program.replay(replies, seed)
    return Verdict(True, blocks=[("", whole_transcript(run, len(run.replies))), *run.error])


def faults_in_a_few_games(program: Interludes, setup: Setup) -> set[str]:
    """The ids of those that show in a game or two of each kind. Nothing is proved by finding none."""
    if setup.has_computer:
        games = _against_the_computer(program, setup, FEWEST_GAMES)[0]
    else:
        plans = covering(setup.grid)
        games = _begun_as_expected([Game(program, setup, following(plan)) for plan in plans[:: len(plans) // 8]], setup)
    rules = Rules(program, setup, games)
    sightings, _, finished = _look_through(games, setup, rules)
    return {each.id for each in [*sightings, *Results(program, setup, rules.baseline, finished).faults()]}


def judge_with(program: Interludes, setup: Setup, is_quick: bool = False) -> Verdict:
    """If `is_quick`, it plays far fewer games."""
    program.is_xs_turn = lambda screens: _is_xs_turn(setup, screens)
    setup = setup if setup.grid is CLASSIC else _with_its_line_length(program, setup)
    if setup.has_computer:
        games, is_exhaustive = _against_the_computer(program, setup, 4 * FEWEST_GAMES if is_quick else MOST_GAMES)
    else:
        games, is_exhaustive = _between_two_people(program, setup, is_quick)
    rules = Rules(program, setup, games)
    sightings, doubts, finished = _look_through(games, setup, rules)
    sure_stages = 1 if doubts else 3
    results = Results(program, setup, rules.baseline, finished)
    sightings = _trustworthy([*sightings, *results.faults()])
    known = {each.id for each in sightings}
    is_exhaustive &= setup.has_computer or all(game.result for game in games)
    can_draw = not is_exhaustive if setup.has_computer else setup.grid is CLASSIC
    if can_draw and not any(game.result == "draw" for game in finished):
        results.doubts.append("No game was seen through to a draw.")
    doubts += results.doubts

    sitting = Sitting(program, setup, rules, finished, known) if finished and known.isdisjoint(UNSOUND) else None
    if sitting is not None:
        sitting.try_everything()
        sightings += sitting.sightings
        sure_stages += sure_stages == 3 and not doubts
        doubts += sitting.doubts
    faults = []
    for id in KINDS:
        if seen := [each for each in sightings if each.id == id]:
            if confirmed := _shortest_confirmed(seen, program):
                faults.append(confirmed)
            else:
                doubts.append("It did something wrong, but not when the same moves were typed again.")
                sure_stages = 1

    typing = BadInput(program, setup, rules, known)
    typing.try_everything()
    for id in KINDS:
        faults += sorted((each for each in typing.sightings if each.id == id), key=lambda each: each.screen)[:1]
    faults += filter(None, map(misleading_prompt, games[:1]))

    def standing(group: str, doubts: list[str]) -> Standing:
        has_failed = any(KINDS[each.id].group == group for each in faults)
        return "failed" if has_failed else "not judged" if doubts else "passed"

    verdict = Verdict(
        played=True,
        opponent="computer" if setup.has_computer else "human",
        games=len(games) if setup.has_computer else len({(game.transcript.seed, *game.squares) for game in games}),
        exhaustive=is_exhaustive,
        rules=standing("rules", doubts),
        input=standing("input", typing.doubts),
        faults=[_described(each, program) for each in faults],
        opening=list(setup.opening),
        sure_stages=sure_stages,
        size=setup.grid.size,
        in_a_row=setup.grid.in_a_row,
        plays_again=bool(sitting and sitting.plays_again),
        keeps_score=bool(sitting and sitting.tally.was_followed),
        is_window=setup.is_window,
        notes=sitting.notes if sitting else [],
    )
    for group, its_doubts in (("rules", doubts), ("input", typing.doubts)):
        if getattr(verdict, group) == "not judged":
            verdict.doubts[group] = its_doubts[0]
    verdict.blocks = results.side_by_side() if verdict.doubts.get("rules") in results.doubts else []
    if won := [game for game in games if setup.has_computer and game.result == game.mark]:
        game = min(won, key=lambda game: len(game.turns))
        line = setup.grid.line_in(game.board)
        verdict.beaten_by = describe(FaultFound("", game, game.turns[-1].screen, game.board, "", line))
    return verdict


def _described(sighting: FaultFound, program: Program) -> Fault:
    fault, first = describe(sighting), sighting.transcript or sighting.game.transcript
    fault.explanation = fault.explanation or (program.board_advice(first) if fault.id == "wrong-turn" else "")
    again = [program.replay(first.replies[: sighting.screen], first.seed + more).screens for more in range(3)]
    if again[0] == first.screens[: sighting.screen + 1] and again[1:] != again[:1] * 2:
        fault.seed = first.seed
    return fault


def _is_xs_turn(setup: Setup, screens: list[str]) -> bool:
    board = next(filter(None, map(setup.reader.board, reversed(screens))), setup.grid.empty)
    return bool(setup.grid.result(board)) or board.count("X") <= board.count("O")


def _with_its_line_length(program: Program, setup: Setup) -> Setup:
    """How many in a row win is read from where its games stop. Most of them decide, since some lines may be faulty."""
    size, lengths = setup.grid.size, range(3, setup.grid.size + 1)
    if setup.has_computer:
        games = _against_the_computer(program, setup, FEWEST_GAMES * 2)[0]
    else:
        rng = random.Random(0)
        plans = [taking(line, "X", setup.grid, rng) for line in setup.grid.lines for _ in range(2)]
        games = [Game(program, setup, following(plan)) for plan in plans]
    baseline, votes = Baseline(setup, games), Counter[int]()
    for game in games:
        stop = next((turn for turn in game.turns if not baseline.goes_on(game, turn)), game.turns[-1])
        votes.update([length for length in lengths if grid_of(size, length).line_in(stop.board)][-1:])
    return replace(setup, grid=grid_of(size, votes.most_common(1)[0][0] if votes else size))


def judge_function(main: Callable[[], object], replies: Sequence[str] | None = None) -> Verdict:
    if may_open_a_window(main):
        return not_played(HAS_A_WINDOW)
    with python_program([main]) as program:
        verdict = judge(program, replies)
    inside = "Make the board inside the function, and pass it as a parameter to the functions that need it."
    used = [variable.name for variable, value in program.guard.reach.variables.items() if _has_marks(value)]
    if used and not verdict.played:
        verdict.reason = (
            f"`{used[0]}` is made outside the function, and still has the marks of an earlier game. {inside}"
        )
    elif program.keeps_state:
        verdict.notes.append(
            "It changes a list or an object that was made outside it, so a second game may start where the first "
            f"ended. The referee undid that after each game. {inside}"
        )
    return verdict


def may_open_a_window(main: Callable[[], object]) -> bool:
    """Here Tkinter is the real one, and each of the games would open a window."""
    return any({"Tk", "mainloop", "turtle", "pygame"} & set(each.__code__.co_names) for each in Reach(main).functions)


def _has_marks(value: object) -> bool:
    """Whether this is a board, flat or in rows, that has been played on."""
    items = list(value.values()) if type(value) is dict else value if type(value) is list else []
    squares = [square for item in items for square in (item if type(item) is list else [item])]
    return len(squares) in (9, 10) and any(type(square) is str and square in ("X", "O", "x", "o") for square in squares)


def _between_two_people(program: Program, setup: Setup, is_brief: bool) -> tuple[list[Game], bool]:
    games: list[Game] = []
    endless: Counter[int] = Counter()
    seconds: list[float] = []

    def play(plans: Sequence[Plan], seed: int = 0) -> bool:
        """False if any had to be left out."""
        for plan in plans:
            if endless[len(plan)] < MOST_ENDLESS:
                start = time.monotonic()
                games.append(game := Game(program, setup, following(plan), seed))
                seconds.append(time.monotonic() - start)
                endless[len(plan)] += game.transcript.ending == "endless"
        return max(endless.values()) < MOST_ENDLESS

    play(covering(setup.grid))
    if is_brief or setup.grid is not CLASSIC:
        return _begun_as_expected(games, setup), False
    rest = list(filterfalse(set(covering()).__contains__, through_every_position()))
    # The median, so that one pause of a busy machine does not cut the check short.
    is_quick = median(seconds) * len(rest) < EVERY_POSITION_SECONDS * program.patience
    is_exhaustive = is_quick and play(rest)
    tosses = (seed for seed in SEEDS if program.replay(setup.opening, seed).screens[-1] != setup.question)
    if is_quick and (seed := next(tosses, None)):
        play(covering(), seed)
    return _begun_as_expected(games, setup), is_exhaustive


def _against_the_computer(program: Program, setup: Setup, most: int = MOST_GAMES) -> tuple[list[Game], bool]:
    explorer = Explorer(setup.grid)
    deadline = time.monotonic() + COMPUTER_SECONDS * program.patience
    games: list[Game] = []

    def choose(game: Game) -> tuple[int, Sequence[str]]:
        square = explorer.choose(game.board, game.mark, AIMS[len(games) % len(AIMS)])
        return square, setup.moves[square]

    endless = 0
    while len(games) < FEWEST_GAMES or (len(games) < most and time.monotonic() < deadline):
        games.append(Game(program, setup, choose, seed=len(games)))
        endless += games[-1].transcript.ending == "endless"
        if endless >= MOST_ENDLESS:
            break
    games = _begun_as_expected(games, setup)
    answers = {
        (before.board, square, after.board)
        for game in games
        for before, square, after in zip(game.turns, game.squares, game.turns[1:], strict=False)
    }
    uses_randomness = len(answers) > len({answer[:2] for answer in answers})
    return games, not uses_randomness and explorer.has_tried_everything()


def _begun_as_expected(games: list[Game], setup: Setup) -> list[Game]:
    """A toss may have changed the opening questions, and then the replies to them were not the right ones."""
    question = shape(last_line(setup.question))
    return [
        game
        for game in games
        if any(turn.is_shown for turn in game.turns[1:2])
        or (game.turns and shape(last_line(game.screen(game.turns[0]))) == question)
    ]


def _look_through(games: list[Game], setup: Setup, rules: Rules) -> tuple[list[FaultFound], list[str], list[Game]]:
    """The faults, the doubts, and the games that were played to a proper end."""
    sightings, doubts, finished = misplaced(setup, games), [], []
    for game in games:
        try:
            if sighting := rules.fault_in(game):
                sightings.append(sighting)
            elif game.result:
                finished.append(game)
        except CannotTell as doubt:
            doubts.append(str(doubt))
    if not any(game.result != "draw" for game in finished):
        doubts.append("No game was seen through to a win.")
    order = tuple(setup.notation.moves.index(move) for move in setup.moves)
    if order not in usual_orders(len(order)) and len(set(setup.labels)) < len(order) and setup.moves[0][0].isdigit():
        doubts.append("Its squares are not numbered in order from a corner. Does each move go where it should?")
    if any(names_in(game).asks_the_wrong_mark for game in finished[:1]):
        doubts.append("Its question names one mark, and the move then gets the other.")
    return sightings, doubts, finished


def _trustworthy(sightings: list[FaultFound]) -> list[FaultFound]:
    """If its moves go wrong, then a board that it did not show may not be the one that it had."""
    if not any(each.id in UNSOUND for each in sightings):
        return sightings
    return [
        each
        for each in sightings
        if each.id in (*UNSOUND, "crash")
        or any(turn.is_shown and turn.screen == each.screen for turn in each.game.turns)
    ]


def _shortest_confirmed(sightings: list[FaultFound], program: Program) -> FaultFound | None:
    """The shortest that happens again when its replies are typed again."""
    sightings = sorted(sightings, key=lambda each: (each.screen, each.game.squares))
    for sighting in sightings[:MOST_REPLAYS]:
        first, reader = sighting.transcript or sighting.game.transcript, sighting.game.setup.reader
        again = program.replay(first.replies[: sighting.screen], first.seed)
        ending = first.ending if sighting.screen == len(first.replies) else "asks"
        screens = again.screens[-1], first.screens[sighting.screen]
        now, before = ((reader.boards(screen), list(map(shape, reader.words(screen)))) for screen in screens)
        if again.ending == ending and now == before:
            return sighting
    # Randomness that cannot be seeded gives another game each time, so there it has to have shown in several.
    return sightings[0] if len(sightings) >= MOST_REPLAYS else None
