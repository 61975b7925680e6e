"""Lesson 07: a computer player that follows rules of thumb."""

from collections.abc import Callable
from functools import cache
from typing import Any

from tictac.checking.answers import is_whole, one_of
from tictac.checking.cases import BoardCall, Case, Reason, Returns
from tictac.checking.diagnosis import Evidence, Sign, Symptom, all_of, every_miss, first_miss, like_any, not_
from tictac.checking.exercise import Exercise, Mistake
from tictac.checking.miss import Miss
from tictac.course import written
from tictac.course.boards import EVERY_UNFINISHED, unfinished_boards
from tictac.course.chance import BlunderRate, Variety, seeds_the_dice
from tictac.course.common_mistakes import returns_in_first_round, yes_for_which
from tictac.game.board import EMPTY, Board, Square, board_size
from tictac.game.moves import free_squares, other, place_mark, whose_turn
from tictac.game.notation import parse_board
from tictac.game.players import random_move, rule_move, sloppy_move, winning_move
from tictac.game.rules import has_won, line_table

LESSON = "07_computer_player"
TITLE = "A computer player"

BOARDS_TRIED_FOR_VARIETY = 82  # the positions of the first two moves, and as many again, spread over the rest
X_CAN_WIN = "XX./O../..O"
O_MUST_BLOCK = "X../.O./X.."
BLUNDER_RATES = [(X_CAN_WIN, 0.25), (X_CAN_WIN, 0.5), (X_CAN_WIN, 0.8), (O_MUST_BLOCK, 0.25), (O_MUST_BLOCK, 0.8)]


@cache
def _wins_on(position: tuple[str, ...]) -> dict[str, frozenset[Square]]:
    """For each mark, the squares that win at once."""
    found: dict[str, set[Square]] = {"X": set(), "O": set()}
    for line in line_table(board_size(list(position))):
        marks = [position[square - 1] for square in line]
        if marks.count(EMPTY) == 1 and len(set(marks)) == 2:
            found[max(marks)].add(line[marks.index(EMPTY)])
    return {mark: frozenset(squares) for mark, squares in found.items()}


def wins(board: Board, mark: str | None = None) -> frozenset[Square]:
    return _wins_on(tuple(board))[mark or whose_turn(board)]


def blocks(board: Board) -> frozenset[Square]:
    return wins(board, other(whose_turn(board)))


def _why_win(board: Board, mark: str) -> Reason:
    squares = wins(board, mark)
    return (f"that completes a line for {mark}" if squares else f"{mark} cannot win in one move"), sorted(squares)


def _why_rule(board: Board, chance: float = 0) -> Reason:
    me = whose_turn(board)
    if wins(board):
        return f"it is {me}'s turn, and that wins", sorted(wins(board))
    if blocks(board):
        return f"it is {me}'s turn, and {other(me)} threatens to win there", sorted(blocks(board))
    return "any free square", ()


_ANY_FREE = Returns(one_of, lambda board, *chance: ("any free square", ()))
_WIN = Returns(one_of, _why_win)
_RULE = Returns(one_of, _why_rule)


def _variety(boards: list[Board], *rest: float) -> list[Case]:
    spread = boards[BOARDS_TRIED_FOR_VARIETY :: max(len(boards) // BOARDS_TRIED_FOR_VARIETY, 1)]
    return [Variety(board, *rest) for board in boards[:BOARDS_TRIED_FOR_VARIETY] + spread]


def _simplest_first(cases: list[Case]) -> list[Case]:
    return sorted(cases, key=lambda case: (case.size, -(case.board or []).count(EMPTY)))


def _random_cases(*rest: float) -> list[Case]:
    boards = unfinished_boards()
    calls = [BoardCall(_ANY_FREE, frozenset(free_squares(board)), board, *rest) for board in boards]
    return _simplest_first([*calls, *_variety(boards, *rest)])


def _win_cases() -> list[Case]:
    nothing = frozenset([None])
    return [BoardCall(_WIN, wins(b, mark) or nothing, b, mark) for b in unfinished_boards() for mark in "XO"]


class _FreeChoice(BoardCall):
    """Any free square will do, so there is nothing to be got right by luck. `Variety` tries such boards harder."""

    __slots__ = ()
    luck_can_pass = False


def _rule_cases(*rest: float) -> list[Case]:
    cases: list[Case] = []
    quiet = []
    for board in unfinished_boards():
        if forced := wins(board) or blocks(board):
            cases.append(BoardCall(_RULE, forced, board, *rest))
        else:
            cases.append(_FreeChoice(_RULE, frozenset(free_squares(board)), board, *rest))
            quiet.append(board)
    return _simplest_first(cases + _variety(quiet[:10] + quiet[10::40], *rest))


def _sloppy_cases() -> list[Case]:
    """Chances of 0 and 1 on every board, and chances in between before the boards get bigger."""
    extremes = _simplest_first([*_rule_cases(0), *_random_cases(1)])
    rates = [_blunder_rate(code, chance) for code, chance in BLUNDER_RATES]
    return sorted([*extremes, *rates], key=lambda case: case.size)


def _blunder_rate(code: str, chance: float) -> BlunderRate:
    boards = unfinished_boards()
    board = boards[boards.index(parse_board(code))]  # The very same list, so that it is counted as one board.
    (right_move,) = wins(board) or blocks(board)
    return BlunderRate(board, chance, right_move)


def _is_taken(case: Any, miss: Miss) -> bool:
    return miss.kind == "value" and is_whole(miss.got) and miss.got >= 1 and case.board[miss.got - 1] != EMPTY


def _would_complete_a_line(case: Any, miss: Miss) -> bool:
    board, mark = case.args
    return has_won(place_mark(board, mark, miss.got), mark)


def _has_trial_marks(case: Any, after: Board) -> bool:
    board, mark = case.args
    return {pair for pair in zip(board, after, strict=True) if pair[0] != pair[1]} == {(EMPTY, mark)}


def _never_varies(case: Any, miss: Miss) -> bool:
    return isinstance(case, Variety) and miss.kind == "conduct" and len(miss.got) == 1


def _forced_misses(test: Callable[[Board, Any], object]) -> Sign:
    """Every failure is a free square, on a board that passes `test(board, square)`."""
    return every_miss(lambda case, miss: miss.got in free_squares(case.board) and test(case.board, miss.got))


def _never_looks_for(chances: Callable[[Board], object]) -> Sign:
    """It goes wrong only on boards that offer these chances, and on so many that the rest can be luck."""

    def sign(evidence: Evidence) -> bool:
        taken = sum(bool(chances(case.board)) for case in evidence.passes)
        return _forced_misses(lambda board, square: chances(board))(evidence) and 2 * len(evidence.misses) > taken

    return sign


def _on_one_players_turns(evidence: Evidence) -> bool:
    turns = [whose_turn(case.board) for case, _ in evidence.misses]
    return len(turns) > 8 and len(set(turns)) == 1


def _rules(*marks: str, last: str = "random_move(board)") -> str:
    tries = "".join(f"winning_move(board, {mark}) or " for mark in marks)
    return f"def rule_move(board):\n    me = whose_turn(board)\n    return {tries}{last}"


def _sloppy(blunders_when: str) -> str:
    choice = f"random_move(board) if {blunders_when} else rule_move(board)"
    return f"import random\ndef sloppy_move(board, chance):\n    return {choice}"


def _trying(squares: str = "free_squares(board)", mark: str = "mark") -> str:
    return f"""
def winning_move(board, mark):
    for square in {squares}:
        if has_won(place_mark(board, {mark}, square), {mark}):
            return square
"""


def _piling_up(squares: str) -> str:
    return f"""
def winning_move(board, mark):
    for square in {squares}:
        board = place_mark(board, mark, square)
        if has_won(board, mark):
            return square
"""


def _with_chance(change: Callable[[float], float]) -> Sign:
    """It is right when it is given the chance changed in this way."""

    def sign(evidence: Evidence) -> bool:
        def repaired(board: Board, chance: float) -> Any:
            return evidence.function(board, change(chance))

        # The sample may hold only chances of 0 and 1.
        in_between = _blunder_rate(X_CAN_WIN, 0.25)
        return evidence.observe(repaired, [in_between])[0].miss is None and evidence.passes_as(repaired)

    return sign


def _ignores_chance(evidence: Evidence) -> bool:
    """Whether it makes the very same moves, with the same dice, when told never to blunder as when told always to."""
    board = parse_board(X_CAN_WIN)
    free = frozenset(free_squares(board))
    never, always = (evidence.answers_to([BoardCall(_ANY_FREE, free, board, chance)] * 50) for chance in (0, 1))
    return never == always and free.issuperset(never)


def _tosses_a_coin(evidence: Evidence) -> bool:
    half = _blunder_rate(X_CAN_WIN, 0.5)

    def acts_as_half(chance: float) -> bool:
        return evidence.observe(lambda board, _: evidence.function(board, chance), [half])[0].miss is None

    return acts_as_half(0.1) and acts_as_half(0.9)


def _tests_the_board_as_given(evidence: Evidence) -> bool:
    """Whether it asks who has won once for each free square, and never about a board with a move added."""
    board = evidence.case.board
    asked = [args[0] for name in ("has_won", "winner", "outcome") for args in evidence.calls_to(name)]
    return (
        evidence.miss.kind == "value"
        and len(asked) >= len(free_squares(board or []))
        and all(b == board for b in asked)
    )


class _EqualToTrue(int):
    """A square that passes the test `== True`."""

    def __eq__(self, other: object) -> bool:
        return other is True or super().__eq__(other)

    __hash__ = int.__hash__


def _compares_square_with_true(evidence: Evidence) -> bool:
    def agreeable(board: Board, mark: str) -> Square | None:
        square = winning_move(board, mark)
        return None if square is None else _EqualToTrue(square)

    return evidence.passes_with({"winning_move": agreeable})


EXERCISES = [
    Exercise(
        random_move,
        LESSON,
        _random_cases,
        EVERY_UNFINISHED,
        hints=[
            "Which function gives you the squares that there are to choose from?",
            "`random.choice(some_list)` picks one item from a list.",
            "Return `random.choice(...)`, with the free squares of the board in the brackets.",
        ],
        mistakes=[
            Mistake(
                "marks-for-squares",
                "That is what is in a square, and not its number. A board holds only marks and spaces. "
                "Which function gives you the numbers to choose from?",
                "import random\ndef random_move(board): return random.choice([mark for mark in board if mark == ' '])",
                first_miss(lambda case, miss: miss.kind == "value" and miss.got == EMPTY),
            ),
            Symptom(
                "never-varies",
                "It is a legal move, but always the same one. Where should chance come in, afresh for each call?",
                "def random_move(board): return free_squares(board)[0]",
                first_miss(_never_varies),
                causes=[
                    (written.uses("seed"), "A seed starts the random numbers again from the same place."),
                ],
            ),
            Mistake(
                "taken-square-chosen",
                "Somebody is already on that square. How does your code make sure that the number which it returns is "
                "a free square?",
                "import random\ndef random_move(board): return random.randint(1, len(board))",
                every_miss(_is_taken),
            ),
            Symptom(
                "some-squares-never-chosen",
                "One end of the list never comes up.",
                """
                import random
                def random_move(board):
                    return random.choice(free_squares(board)[:-1] or free_squares(board))
                """,
                first_miss(lambda case, miss: case.size == 3 and set(case.free) - miss.got in ({1}, {9})),
                causes=[
                    (not_(written.uses("choice")), "`random.choice` saves you from working out the ends yourself."),
                ],
            ),
        ],
    ),
    Exercise(
        winning_move,
        LESSON,
        _win_cases,
        EVERY_UNFINISHED,
        hints=[
            "Pick one free square. How could you find out whether it would win, using functions that you have?",
            "`place_mark` gives you a new board to try it on, and `has_won` judges that board. Keep `board` as it is.",
            "Loop over `free_squares(board)`, and return the first square that wins. Return None only after the loop.",
        ],
        mistakes=[
            Mistake(
                "leaves-a-trial-mark",
                "A mark that you were only trying out is still on the board. Take it back before every `return`, "
                "or try it on the new board that `place_mark` makes.",
                """
                def winning_move(board, mark):
                    for square in free_squares(board):
                        board[square - 1] = mark
                        if has_won(board, mark):
                            return square
                        board[square - 1] = " "
                """,
                first_miss(lambda case, miss: miss.kind == "changed" and _has_trial_marks(case, miss.got)),
            ),
            Mistake(
                "trial-marks-pile-up",
                "Each square is tried on top of the ones tried before. Every trial has to start from the board as it "
                "was given.",
                _piling_up("free_squares(board)"),
                like_any(_piling_up("free_squares(board)"), _piling_up("reversed(free_squares(board))")),
            ),
            returns_in_first_round(_trying() + "        return None"),
            Symptom(
                "trial-board-not-tested",
                "Each time that you test for a win, it is on the board as it was given, with no mark added.",
                """
                def winning_move(board, mark):
                    for square in free_squares(board):
                        place_mark(board, mark, square)
                        if has_won(board, mark):
                            return square
                """,
                _tests_the_board_as_given,
                causes=[
                    (written.uses("place_mark"), "`place_mark` returns a new board: is that the one that you test?"),
                ],
            ),
            Mistake(
                "taken-square-chosen",
                "That square would complete a line, but somebody is already on it. Try only the free squares.",
                _trying("range(1, len(board) + 1)"),
                all_of(every_miss(_is_taken), every_miss(_would_complete_a_line)),
            ),
            Mistake(
                "ignores-the-mark",
                "The answer should be for the mark that is asked about, whoever's turn it is. Use `mark` throughout.",
                _trying(mark='"O"'),
                like_any(
                    *(_trying(mark=mark) for mark in ('"O"', '"X"', "whose_turn(board)")),
                    _trying("free_squares(board) if mark == whose_turn(board) else []"),
                ),
            ),
            yes_for_which(
                "You say whether there is a winning move. The caller needs to know which square it is.",
                """
                def winning_move(board, mark):
                    return any(has_won(place_mark(board, mark, square), mark) for square in free_squares(board))
                """,
            ),
        ],
    ),
    Exercise(
        rule_move,
        LESSON,
        _rule_cases,
        EVERY_UNFINISHED,
        hints=[
            "The player is given only the board. How does it find out which mark it is playing?",
            "`winning_move` with your own mark finds a win. What does it find with the other mark?",
            "Three steps, in this order. If you have a winning square, return it. If the other mark has one, "
            "return that. Otherwise return `random_move(board)`.",
        ],
        mistakes=[
            Mistake(
                "square-compared-with-true",
                "`winning_move` gives a square or None, and your code compares that with True. `7 == True` is False. "
                "How do you ask whether you got something other than None?",
                """
                def rule_move(board):
                    for mark in [whose_turn(board), other(whose_turn(board))]:
                        square = winning_move(board, mark)
                        if square == True:
                            return square
                    return random_move(board)
                """,
                _compares_square_with_true,
            ),
            Mistake(
                "always-the-same-side",
                "It plays well as one mark and badly as the other. How does it work out which mark is its own, and "
                "which is the other player's?",
                _rules('"O"', '"X"'),
                all_of(_forced_misses(lambda board, square: wins(board) or blocks(board)), _on_one_players_turns),
            ),
            Mistake(
                "blocks-before-winning",
                "It blocks when it could have won. A win ends the game, so the threat would never be carried out. "
                "Which of the two should get the last word?",
                _rules("other(me)", "me"),
                _forced_misses(lambda board, square: wins(board) and square in blocks(board)),
            ),
            Mistake(
                "never-takes-a-win",
                "It blocks, but it does not take a win of its own. Which line should play one?",
                _rules("other(me)"),
                _never_looks_for(wins),
            ),
            Mistake(
                "never-blocks",
                "It takes its own wins, but it does not stop the other player's. Where would they win, given the move?",
                _rules("me"),
                _never_looks_for(lambda board: blocks(board) and not wins(board)),
            ),
            Mistake(
                "never-varies",
                "With nothing to win or block, it should move at random, so that no two games are alike.",
                _rules("me", "other(me)", last="free_squares(board)[0]"),
                first_miss(_never_varies),
            ),
        ],
    ),
    Exercise(
        sloppy_move,
        LESSON,
        _sloppy_cases,
        EVERY_UNFINISHED,
        hints=[
            "You have both players already. All that is new is choosing between them.",
            "`random.random()` is somewhere from 0 to 1. How often is it below 0.3? How often is it below `chance`?",
            "If `random.random() < chance`, return `random_move(board)`. Otherwise return `rule_move(board)`.",
        ],
        mistakes=[
            Mistake(
                "seeded-in-each-call",
                "Every call gets the very same random numbers, because `random.seed` starts them again from the same "
                "place. A seed is for repeating a whole experiment. Does it belong inside a player?",
                _sloppy("random.seed(0) or random.random() < chance"),
                seeds_the_dice(BoardCall(_ANY_FREE, frozenset(), parse_board(X_CAN_WIN), 0.5)),
            ),
            Mistake(
                "chance-inverted",
                "It is careful when it should be sloppy, and sloppy when it should be careful. "
                "`chance` is the probability of the random move.",
                _sloppy("random.random() >= chance"),
                _with_chance(lambda chance: 1 - chance),
            ),
            Mistake(
                "chance-as-percent",
                "`chance` runs from 0 to 1, not from 0 to 100. Compare it with a random number on the same scale.",
                _sloppy("random.uniform(0, 100) < chance"),
                _with_chance(lambda chance: 100 * chance),
            ),
            Mistake(
                "chance-ignored",
                "It plays the same way whatever `chance` is. Which line should make that matter?",
                _sloppy("random.random() < 0.5"),
                _ignores_chance,
            ),
            Symptom(
                "chance-as-coin-toss",
                "Every chance between 0 and 1 works out as a half.",
                _sloppy("random.randint(0, 1) < chance"),
                _tosses_a_coin,
                causes=[
                    (
                        written.uses("randint", "randrange", "round"),
                        "Is your random number only ever 0 or 1? It needs to be able to fall anywhere in between.",
                    ),
                ],
            ),
        ],
    ),
]
