"""Classes as answers: stubs, base classes, explanations, and objects as players."""

import pytest

import tictac
from tests.support.learner import checked, notebook
from tictac.checker.explaining.errors import explanation
from tictac.course.course import load_course
from tictac.course.files import model_answers
from tictac.course.instructor.notebooks import stub
from tictac.learner.play import guarded, written_answers
from tictac.views.own_match import CodeError

MODEL = model_answers("10_classes")
EXERCISES = load_course().exercises
STUB = {
    name: stub(f"{source}\ncheck({name})", EXERCISES).removesuffix(f"check({name})") for name, source in MODEL.items()
}
ENDLESS = "def spin(cells):\n    while True: pass"


def but(name, old, new):
    assert old in MODEL[name]
    return MODEL[name].replace(old, new)


NAMELESS_PLAYER = but("Player", "self.name = name", "pass")


@pytest.mark.parametrize("source", [STUB["Person"], "class Person: pass", "class Person(Player):\n    'To do.'"])
def test_an_untouched_class_is_not_attempted(source):
    assert checked("Person", MODEL["Player"], source).status == "not attempted"


def test_a_stub_keeps_each_def_line_and_no_answer():
    assert STUB["Board"].count("def ") == STUB["Board"].count("        ...") == 4
    assert "return" not in STUB["Board"]


def test_a_half_filled_class_says_what_is_left():
    variables = notebook(STUB["Board"].replace("...", "self.cells = new_board(size)", 1))
    before = dict(vars(variables["Board"]))
    result = tictac.check(variables["Board"])
    assert (result.status, result.mistake) == ("failed", "method-unwritten")
    assert "turn, place and result are still unwritten" in str(result) and "Write turn next" in str(result)
    assert vars(variables["Board"]) == before


def test_a_slip_in_a_written_method_is_not_put_down_to_the_unwritten_ones():
    result = checked("Board", STUB["Board"].replace("...", "cells = new_board(size)", 1))
    assert result.mistake == "self-dot-forgotten" and "still unwritten" in str(result)


@pytest.mark.parametrize(
    "source",
    [
        "from tictac import Board",
        "class Board(Board): pass",
        "import tictac\n" + but("Board", "class Board:", "class Board(tictac.Board):"),
        "import tictac\n" + but("Board", "return outcome(self.cells)", "return tictac.Board.result(self)"),
        "import tictac\ndef Board(size): return tictac.Board(size)",
    ],
)
def test_handing_the_job_to_the_reference_fails(source):
    result = checked("Board", source)
    assert (result.status, result.mistake) == ("failed", "uses-the-reference")
    assert tictac.Board(3).result() is None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("earlier", "name", "note"),
    [
        (STUB["Player"], "Person", "Your Player is not written yet"),
        (NAMELESS_PLAYER, "Computer", "Your Player is not right yet"),
        (but("Player", "self.moves = []", "while True: pass"), "Person", "Your Player is not right yet"),
        (STUB["Board"], "Game", "Your Board is not written yet"),
        (but("Board", "return outcome", "outcome"), "Game", "Your Board is not right yet"),
    ],
    ids=["unwritten base", "wrong base", "endless base", "unwritten helper", "wrong helper"],
)
def test_an_earlier_class_costs_only_its_own_exercise(earlier, name, note):
    variables = notebook(earlier, MODEL[name])
    bases = variables[name].__bases__
    result = tictac.check(variables[name])
    assert result.status == "passed" and note in str(result)
    assert variables[name].__bases__ == bases


def test_a_stand_in_reaches_a_base_class_that_is_called_by_name_and_keeps_its_extra_methods():
    player = NAMELESS_PLAYER + "    def same(self, square): return square"
    computer = but("Computer", "super().__init__(", "Player.__init__(self, ")
    result = checked("Computer", player, computer.replace("self.strategy(cells)", "self.same(self.strategy(cells))"))
    assert (result.status, result.stood_in) == ("passed", ("Player",))


def test_a_wrong_heir_of_a_wrong_base_is_told_its_own_mistake():
    result = checked("Person", NAMELESS_PLAYER, but("Person", "super().__init__(name)", "pass"))
    assert (result.mistake, result.stood_in) == ("base-init-not-called", ("Player",))


@pytest.mark.parametrize(
    ("old", "new", "stood_in"),
    [(STUB["Player"], MODEL["Player"], ()), (MODEL["Player"], NAMELESS_PLAYER, ("Player",))],
    ids=["mended since", "broken since"],
)
def test_an_heir_is_judged_with_its_base_class_as_that_is_now(old, new, stood_in):
    result = checked("Person", old, MODEL["Person"], new)
    assert (result.status, result.stood_in) == ("passed", stood_in)
    assert "Run the cell that makes Person again" in str(result)


def test_ready_asks_for_what_the_real_objects_need(capsys):
    assert not tictac.ready(notebook(STUB["Player"], MODEL["Person"])["Person"])
    assert "Finish Player first" in capsys.readouterr().out
    assert not tictac.ready(notebook(STUB["Player"], MODEL["Person"], MODEL["Player"])["Person"])
    assert "Run the cell that makes Person again" in capsys.readouterr().out
    assert notebook(MODEL["Player"], "answer = ready(Player, Player('Ann'))")["answer"]


def test_a_check_leaves_what_a_class_holds_as_it_was():
    shared = but("Player", "self.moves = []", "Player.made += 1") + "    moves = []\n    made = 0"
    player = notebook(shared)["Player"]
    assert tictac.check(player).mistake == "shared-between-objects"
    assert (player.moves, player.made) == ([], 0)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Jar(1).empty()", "Jar.empty` was given one value more than you can see"),
        ("Jar(1).eat()", "given too few values. Its `def` line has `(self, number)`"),
        ("Jar(1).eat(1)", "here it is `self.sweets`"),
        ("Jar(1).label()", "`colour` is a variable of `__init__`"),
        ("Jar(1).sweet", "It does have `sweets`"),
        ("Jar(1).eat + 1", "as if it were its own answer"),
        ("Jar(1).append(1)", "Lists do"),
        ("jar = Jar(1); jar()", "only if it has `__call__`"),
        ("Tin(1).sweets", "set by `Jar.__init__`, which never ran"),
        ("Pot(1, 2)", "a method called `_init_`"),
        ("Jar.label()", "called on a class"),
        ("Jar(1).refill(2)", "a plain `number` here"),
        ("Box(1)", "`Box` has no `__init__`"),
    ],
)
def test_an_error_is_explained_from_the_objects(line, words):
    classes = """
    class Jar:
        def __init__(self, sweets, colour="red"): self.sweets = sweets
        def empty(): pass
        def eat(self, number): return sweets - number
        def label(self): return colour
        def refill(self, number): self.sweets = self.number
    class Tin(Jar):
        def __init__(self, sweets): pass
    class Lid:
        def __init__(self, size): pass
    class Pot(Lid):
        def _init_(self, size, depth): pass
    class Box: pass
    """
    with pytest.raises((TypeError, NameError, AttributeError)) as caught:
        notebook(classes, line)
    assert words in explanation(caught.value)


def test_a_message_holds_no_memory_address():
    assert " at 0x" not in str(checked("Game", but("Game", "board.turn()", "board.turn")))


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        (MODEL["Player"] + "result = check(Player('Ann'))", "needs the class itself: check(Player)"),
        (MODEL["Board"] + "result = check(Board(3))", "needs the class itself: check(Board)"),
        ("class board: pass\nresult = check(board)", "Did you mean Board?\nThe name after class"),
    ],
    ids=["callable object", "object", "small letter"],
)
def test_a_slip_in_the_call_of_check_is_explained(cell, words):
    result = notebook(cell)["result"]
    assert result.status == "not attempted" and words in str(result)


def test_hint_and_solution_take_a_class_or_an_object():
    player = notebook(MODEL["Player"])["Player"]
    assert "Which two things does each player remember" in repr(tictac.hint(player("Ann")))
    assert repr(tictac.solution(player)) == MODEL["Player"].rstrip()


def test_an_object_can_be_challenged_and_is_left_as_it_was():
    computer = notebook(MODEL["Player"], MODEL["Computer"])["Computer"]
    hal = computer("Hal", tictac.best_move)
    assert tictac.beat_my_ai(hal).headline == "✓ Hal never loses."
    assert hal.moves == []
    assert tictac.beat_my_ai(computer("Lazy", tictac.plays(*range(1, 10)))).beaten


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ([MODEL["Computer"], "who = Computer"], "Computer is a class. Make a player from it first"),
        ([STUB["Player"], MODEL["Computer"], "who = Computer('Hal', rule_move)"], "Finish Player first"),
        ([MODEL["Board"], "who = Board(3)"], "it has no __call__ method"),
    ],
    ids=["class", "unwritten base", "not callable"],
)
def test_what_cannot_play_is_explained(cells, words):
    who = notebook(*cells)["who"]
    challenge = tictac.beat_my_ai(who)
    assert not challenge.beaten and words in repr(challenge)
    with pytest.raises(ValueError, match=words):
        tictac.play(o=who)


def test_an_object_plays_in_the_widget_and_remembers_its_moves():
    hal = notebook(MODEL["Player"], MODEL["Computer"], "hal = Computer('Hal', plays(7))")["hal"]
    assert tictac.play(x=hal, o="human").match.moves == hal.moves == [7]


@pytest.mark.slow
@pytest.mark.parametrize("player", ["Computer('Hal', spin)", "Computer('Hal', spin).choose"])
def test_a_learners_function_is_guarded_inside_a_ready_made_object(player):
    with pytest.raises(CodeError, match="did not finish"):
        guarded(notebook(ENDLESS, f"who = {player}")["who"])(tictac.parse_board("X../.../..."))


def test_the_game_that_runs_on_a_learners_functions_ignores_classes():
    assert list(written_answers(notebook(MODEL["Board"], "def other(mark): return mark"))) == ["other"]
