"""From a program to a verdict."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import filterfalse

from tictac.referee.bad_input import BadInput
from tictac.referee.faults import KINDS, CannotTell, Sighting
from tictac.referee.function import python_program
from tictac.referee.game import Game, following
from tictac.referee.opening import find_setup
from tictac.referee.plans import Explorer, covering, result, through_every_position
from tictac.referee.program import Program, last_line
from tictac.referee.results import wrong_results
from tictac.referee.rules import Rules, misplaced, shape
from tictac.referee.setup import CannotPlay, Setup
from tictac.referee.verdict import Verdict, describe, not_played

EVERY_POSITION_SECONDS = 10
COMPUTER_SECONDS = 3
FEWEST_GAMES, MOST_GAMES = 12, 1_000  # against a computer
MOST_ENDLESS = 3  # Each takes a while.
SEEDS = range(1, 7)  # in search of a game in which the other person starts
MOST_REPLAYS = 3


def judge(program: Program, replies: Sequence[str] | None = None) -> Verdict:
    """`replies` answers the opening questions."""
    try:
        setup = find_setup(program, replies)
    except CannotPlay as failure:
        return not_played(str(failure), failure.transcript)
    games, is_exhaustive = (_against_the_computer if setup.has_computer else _between_two_people)(program, setup)
    rules = Rules(program, setup, games)
    sightings, doubts, of_results = _look_through(program, games, setup, rules)
    faults = []
    for id in KINDS:
        if seen := [each for each in sightings if each.id == id]:
            confirmed = _shortest_confirmed(seen, program)
            faults += [confirmed] if confirmed else []
            doubts += [] if confirmed else ["It did something wrong, but not when the same moves were typed again."]

    sure_stages = 1 if doubts else 3
    # Without a fault or a doubt, any game that stopped short was a draw that had become certain.
    is_exhaustive &= not (doubts or faults) or setup.has_computer or all(result(game.board) for game in games)
    doubts += of_results

    typing = BadInput(program, setup, rules, {each.id for each in sightings})
    typing.try_everything()
    for id in KINDS:
        faults += sorted((each for each in typing.sightings if each.id == id), key=lambda each: each.screen)[:1]

    def standing(group: str, doubts: list[str]) -> str:
        return (
            "failed" if any(KINDS[each.id].group == group for each in faults) else "not judged" if doubts else "passed"
        )

    verdict = Verdict(
        played=True,
        opponent="computer" if setup.has_computer else "human",
        games=len(games) if setup.has_computer else len({(game.transcript.seed, *game.squares) for game in games}),
        exhaustive=is_exhaustive,
        rules=standing("rules", doubts),
        input=standing("input", typing.doubts),
        faults=[describe(each) for each in faults],
        opening=list(setup.opening),
        sure_stages=sure_stages,
    )
    for group, its_doubts in (("rules", doubts), ("input", typing.doubts)):
        if getattr(verdict, group) == "not judged":
            verdict.doubts[group] = its_doubts[0]
    won = [game for game in games if setup.has_computer and result(game.board) == game.mark]
    if won:
        game = min(won, key=lambda game: len(game.turns))
        verdict.beaten_by = describe(Sighting("", game, game.turns[-1].screen, game.board, ""))
    return verdict


def judge_function(main: Callable[[], object], replies: Sequence[str] | None = None) -> Verdict:
    with python_program([main]) as program:
        verdict = judge(program, replies)
    inside = "Make the board inside the function, and hand it as a parameter to the functions that need it."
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


def _has_marks(value: object) -> bool:
    """Whether this is a board, flat or in rows, that has been played on."""
    items = list(value.values()) if type(value) is dict else value if type(value) is list else []
    squares = [square for item in items for square in (item if type(item) is list else [item])]
    return len(squares) in (9, 10) and any(type(square) is str and square in ("X", "O", "x", "o") for square in squares)


def _between_two_people(program: Program, setup: Setup) -> tuple[list[Game], bool]:
    games: list[Game] = []
    endless: Counter[int] = Counter()

    def play(plans: Sequence[tuple[int, ...]], seed: int = 0) -> bool:
        """False if any had to be left out."""
        for plan in plans:
            if endless[len(plan)] < MOST_ENDLESS:
                games.append(game := Game(program, setup, following(plan), seed))
                endless[len(plan)] += game.transcript.ending == "endless"
        return max(endless.values()) < MOST_ENDLESS

    start = time.monotonic()
    play(covering())
    rest = list(filterfalse(set(covering()).__contains__, through_every_position()))
    is_quick = (time.monotonic() - start) / len(games) * len(rest) < EVERY_POSITION_SECONDS * program.patience
    is_exhaustive = is_quick and play(rest)
    tosses = (seed for seed in SEEDS if program.replay(setup.opening, seed).screens[-1] != setup.question)
    if is_quick and (seed := next(tosses, None)):
        play(covering(), seed)
    return _begun_as_expected(games, setup), is_exhaustive


def _against_the_computer(program: Program, setup: Setup) -> tuple[list[Game], bool]:
    explorer = Explorer()
    deadline = time.monotonic() + COMPUTER_SECONDS * program.patience
    games: list[Game] = []

    def choose(game: Game) -> tuple[int, Sequence[str]]:
        square = explorer.choose(game.board, game.mark, well=len(games) % 2 == 0)
        return square, setup.moves[square]

    endless = 0
    while len(games) < FEWEST_GAMES or (len(games) < MOST_GAMES and time.monotonic() < deadline):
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
    uses_chance = len(answers) > len({answer[:2] for answer in answers})
    return games, not uses_chance and explorer.has_tried_everything()


def _begun_as_expected(games: list[Game], setup: Setup) -> list[Game]:
    """Chance may have changed the opening questions, and then the replies to them were not the right ones."""
    question = shape(last_line(setup.question))
    return [
        game
        for game in games
        if any(turn.is_shown for turn in game.turns[1:2])
        or (game.turns and shape(last_line(game.screen(game.turns[0]))) == question)
    ]


def _look_through(
    program: Program, games: list[Game], setup: Setup, rules: Rules
) -> tuple[list[Sighting], list[str], list[str]]:
    """The faults, the doubts about the play, and the doubts about what was said at the end."""
    sightings, doubts, of_results, finished = misplaced(setup, games), [], [], []
    for game in games:
        try:
            if sighting := rules.fault_in(game):
                sightings.append(sighting)
            elif result(game.board):
                finished.append(game)
        except CannotTell as doubt:
            doubts.append(str(doubt))
    try:
        for sighting in wrong_results(program, setup, rules.habits, finished):
            sightings.append(sighting)
    except CannotTell as doubt:
        of_results.append(str(doubt))
    if not finished:
        doubts.append("No game was seen through to its end.")
    if any(each.id in ("wrong-turn", "computer-illegal") for each in sightings):
        # Then a board that it did not show may not be the one that it had.
        sightings = [
            each
            for each in sightings
            if each.id in ("wrong-turn", "computer-illegal", "crash")
            or any(turn.is_shown and turn.screen == each.screen for turn in each.game.turns)
        ]
    return sightings, doubts, of_results


def _shortest_confirmed(sightings: list[Sighting], program: Program) -> Sighting | None:
    """The shortest that happens again when its replies are typed again."""
    sightings = sorted(sightings, key=lambda each: (each.screen, each.game.squares))
    for sighting in sightings[:MOST_REPLAYS]:
        first, reader = sighting.game.transcript, sighting.game.setup.reader
        again = program.replay(first.replies[: sighting.screen], first.seed)
        ending = first.ending if sighting.screen == len(first.replies) else "asks"
        screens = again.screens[-1], first.screens[sighting.screen]
        now, before = ((reader.boards(screen), list(map(shape, reader.words(screen)))) for screen in screens)
        if again.ending == ending and now == before:
            return sighting
    # Chance that cannot be seeded gives another game each time, so there it has to have shown in several.
    return sightings[0] if len(sightings) >= MOST_REPLAYS else None
