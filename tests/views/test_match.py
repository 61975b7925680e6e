import pytest

from tictac import plays
from tictac.views.match import Match, PlayerError


def after(moves, **settings):
    match = Match(**{"o": "human", **settings})
    for square in moves:
        match.play(square)
    return match


def test_a_game_counts_once_and_not_if_it_is_undone():
    match = after([1, 4, 2, 5, 3])
    assert (match.outcome, match.winning_squares, match.tally) == ("X", {1, 2, 3}, {"X": 1, "O": 0, "Draws": 0})
    match.undo()
    assert (match.outcome, match.tally["X"]) == (None, 0)
    match.play(3)
    match.new_game()
    match.new_game()
    assert (match.moves, match.tally["X"]) == ([], 1)


def test_your_wins_stay_yours_when_you_change_sides():
    match = after([1, 4, 2, 5, 3], o="easy")
    match.set_up(4, 3, "easy", "human")
    assert match.tally == {"Computer": 0, "You": 1, "Draws": 0}


def test_each_pairing_has_its_own_tally_to_reset():
    match = after([1, 4, 2, 5, 3], o="easy")
    match.set_up(3, 3, "human", "perfect")
    assert (match.pairing, match.tally["You"]) == ("You against perfect", 0)
    for square in [1, 4, 2, 5, 3]:
        match.play(square)
    match.reset_tally()
    assert match.tally["You"] == 0
    match.new_game()
    assert match.tally["You"] == 0
    match.set_up(3, 3, "human", "easy")
    assert match.tally["You"] == 1


def test_undo_takes_back_the_computers_reply_too():
    match = Match(x=plays(1, 2, 3), o="human")
    match.play_computer()
    assert not match.can_undo
    match.play(5)
    match.play_computer()
    match.undo()
    assert match.moves == [1]


@pytest.mark.parametrize(
    ("moves", "square", "cause"), [([5], 5, "not a free"), ([], 0, "not a free"), ([1, 4, 2, 5, 3], 9, "over")]
)
def test_an_illegal_move_changes_nothing(moves, square, cause):
    match = after(moves)
    with pytest.raises(ValueError, match=cause):
        match.play(square)
    assert match.moves == moves


def test_the_computer_knows_how_many_in_a_row_win():
    match = after([1, 16, 2], size=4, in_a_row=3, o="medium")
    assert match.play_computer() == 3


def test_a_faulty_player_is_named():
    def greedy(board):
        return 99

    def clumsy(board):
        return board[99]

    for player, words in [(greedy, "greedy chose 99"), (clumsy, "clumsy raised IndexError")]:
        with pytest.raises(PlayerError, match=words):
            Match(x=player).play_computer()
    with pytest.raises(ValueError, match="o must be a player function or one of 'human'"):
        Match(o="hard")


def test_analysis_is_for_the_player_to_move():
    assert after([1]).analysis() == {square: "draw" if square == 5 else "loss" for square in range(2, 10)}


@pytest.mark.parametrize(
    ("moves", "settings", "move", "words"),
    [
        ([1, 5, 9, 3, 7, 4, 8], {}, 4, "lost by move 4, O on square 3"),
        ([1, 2, 5, 9, 3, 7, 4, 8], {}, 7, "Square 8 would have held the draw"),
        ([1, 2, 3, 5, 4, 6, 8, 7, 9], {}, None, "Nobody lost"),
        ([6, 1, 7, 5, 8], {"size": 4, "in_a_row": 3}, None, "lost from the start"),
    ],
)
def test_a_review_names_the_losing_move(moves, settings, move, words):
    review = after(moves, **settings).review()
    assert review.move == move and words in review.text
