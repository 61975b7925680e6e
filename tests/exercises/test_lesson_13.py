"""The learning machine: what the lesson says about it, its pictures, and its marks."""

import random
import re
from collections import Counter
from math import comb

import pytest

import tictac as t
from tests.support.answers import read_answers
from tests.support.classes import Graded, ipynb, lay_out
from tests.support.learner import notebook
from tictac.authoring.randomness import likely_counts, out_of_proportion
from tictac.course.files import NOTEBOOKS, SOLUTIONS, model_answers
from tictac.lessons.lesson13_learning_machine.ex3_draw_bead import DRAWS, WEIGHED, WEIGHED_4X4
from tictac.views.learning import NAME_HEIGHT

LESSON = "13_learning_machine"
MODELS = model_answers(LESSON)
IMPORTS = "import random\nfrom tictac import board_code"
PLAYERS = """
menace = {}
def bead_player(board): return draw_bead(find_matchbox(menace, board))
def fullest_player(board):
    box = find_matchbox(menace, board)
    return max(box, key=box.get)
"""
WAYS_TO_DRAW = {answer.label: answer.source for answer in read_answers("right") if answer.exercise == "draw_bead"}


@pytest.mark.slow
@pytest.mark.parametrize("way", [way for way in WAYS_TO_DRAW if not way.startswith("shaken")])  # That one is slow.
def test_the_prose_is_true_however_a_bead_is_drawn(way):
    mine = notebook(IMPORTS, *MODELS.values(), WAYS_TO_DRAW[way], PLAYERS)
    random.seed(1)
    results = [mine["training_game"](mine["menace"], t.rule_move, 3) for _ in range(3000)]
    first, last = t.tally(results[:200]), t.tally(results[-200:])
    assert first["O"] > 90 and last["O"] < 50 and last["X"] > 2 * first["X"]
    opening = mine["menace"][".../.../..."]
    assert max(opening.values()) > sum(opening.values()) / 2
    assert min(min(box.values()) for box in mine["menace"].values()) == 1

    by_chance, steady = (t.beat_my_ai(mine[name], "X") for name in ("bead_player", "fullest_player"))
    assert (by_chance.mark, steady.mark) == ("X", "X")
    assert "It uses chance" in repr(by_chance) and "No shorter game" in repr(steady)
    assert t.winner(t.play_game(mine["fullest_player"], t.plays(*steady.moves[1::2]))) == "O"


def test_perfect_beads_get_a_proof_only_when_they_are_not_shaken():
    mine = notebook(PLAYERS)
    for board in t.all_positions():
        if t.outcome(board) is None:
            mine["menace"][t.board_code(board)] = {t.best_move(board): 1}
    shaken, steady = (t.beat_my_ai(mine[name], "X") for name in ("bead_player", "fullest_player"))
    assert (shaken.beaten, shaken.proven) == (False, False) and "not a proof" in repr(shaken)
    assert steady.headline == "✓ fullest_player never loses as X." and "as O" not in repr(steady)


def test_a_proof_for_one_side_says_nothing_of_the_other():
    cell = "def player(board): return best_move(board) if whose_turn(board) == 'X' else free_squares(board)[0]"
    player = notebook(cell)["player"]
    assert [t.beat_my_ai(player, mark).proven for mark in ("X", "O", None)] == [True, False, False]
    assert 'should be "X" or "O"' in repr(t.beat_my_ai(player, "x"))


def test_luck_hardly_ever_fails_a_fair_draw():
    def chance_outside(beads, total):
        ways = (comb(DRAWS, n) * beads**n * (total - beads) ** (DRAWS - n) for n in likely_counts(beads / total, DRAWS))
        return (total**DRAWS - sum(ways)) / total**DRAWS

    shares = Counter((beads, sum(box.values())) for box in [*WEIGHED, WEIGHED_4X4] for beads in box.values())
    assert sum(times * chance_outside(*share) for share, times in shares.items()) < 1e-6


def test_the_square_furthest_from_its_share_is_the_one_reported():
    weights = {1: 1, 2: 1, 3: 1}
    assert out_of_proportion(Counter({1: 310, 2: 290, 3: 300}), weights) is None
    assert out_of_proportion(Counter({1: 200, 2: 550, 3: 150}), weights)[0] == 2


def test_a_curve_counts_every_game_and_needs_no_colour():
    curve = t.learning_curve(["O"] * 20 + ["X", "draw"] * 5 + ["X"])
    rows = curve.text.split("\n")
    assert rows[0] == "games 1 to 2: X wins 0%, draws 0%, O wins 100%"
    assert rows[-1] == "games 29 to 31: X wins 67%, draws 33%, O wins 0%"
    assert len(set(re.findall(r'dasharray="(.*?)"', curve.svg))) == 3 and ">X wins 67%<" in curve.svg


def test_the_names_of_lines_that_end_together_do_not_overlap():
    svg = t.learning_curve(["X"]).svg
    draws, losses = (float(re.search(rf'y="([\d.]+)"[^>]*>{name}', svg)[1]) for name in ("draws", "O wins"))
    assert abs(draws - losses) == pytest.approx(NAME_HEIGHT)


@pytest.mark.parametrize("results", [[], ["win"], [t.new_board(3)]])
def test_a_curve_needs_results(results):
    with pytest.raises(ValueError, match="at least one result"):
        t.learning_curve(results)


def test_a_square_is_filled_to_its_share_of_the_beads():
    board = t.parse_board("XOX/OXO/...")
    drawn = t.bead_picture(board, {7: 1, 9: 3})
    low, high = map(float, re.findall(r'height="([\d.]+)" fill', drawn.svg))
    assert high == 3 * low and "1 for square 7, 3 for square 9" in drawn.description
    with pytest.raises(ValueError, match="another board"):
        t.bead_picture(board, {1: 3})


@pytest.mark.slow
def test_grading_agrees_with_check(tmp_path):
    name = f"{LESSON}.ipynb"
    cells = [IMPORTS, "from tictac import free_squares, new_board, outcome, place_mark, whose_turn"]
    cells += (MODELS | {"reinforce": MODELS["reinforce"].replace("> 1", "> 0")}).values()
    files = {"solved": (SOLUTIONS / name).read_bytes(), "blank": (NOTEBOOKS / name).read_bytes(), "slip": ipynb(*cells)}
    folder = lay_out(tmp_path / "class", {f"{student}/{name}": data for student, data in files.items()})
    graded = Graded(tmp_path / "out", folder)
    assert graded.statuses("solved") == dict.fromkeys(MODELS, "passed")
    assert graded.statuses("blank") == dict.fromkeys(MODELS, "not attempted")

    mine = notebook(*cells)
    checked = {exercise: t.check(mine[exercise]) for exercise in MODELS}
    grades = graded.files[f"slip/{name}"]["exercises"]
    assert {n: (grade["status"], grade["mistake"]) for n, grade in grades.items()} == {
        n: (result.status, result.mistake) for n, result in checked.items()
    }
    assert [result.mistake for result in checked.values() if not result] == ["last-bead-taken"]
