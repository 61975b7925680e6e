"""What an exception in a learner's code means, in plain words."""

import re
import traceback
from types import FrameType

from tictac.checker.explaining.line_errors import line_error
from tictac.checker.explaining.name_errors import explain_unknown, explain_unset
from tictac.checker.explaining.object_errors import FUNCTION_FOR_A_VALUE, object_error
from tictac.runtime.tracebacks import function_name, headline_of, is_in_a_helper, learners_places
from tictac.views.words import with_article

WRONG_THINGS = (TypeError, AttributeError, KeyError)  # what a sound function raises when it is given the wrong things

# The first pattern that matches "ErrorName: its text" is used. \1 and \2 stand for what it captured,
# and "a(n)" for the article that fits.
EXPLANATIONS = [
    (
        r"IndexError: .*index out of range",
        "The code asked for a place that is not there. The index may be wrong, or be used on the wrong thing, or on "
        "too few items. Indexes start at 0, so the last is one less than the length.",
    ),
    (r"IndexError: Cannot choose from an empty", "`random.choice` was given an empty list."),
    (r"IndexError: there is no square 0", "Squares count from 1, but list indexes and `range` count from 0."),
    (
        r"KeyError: (.*)",
        r"The dictionary has no key \1. Is that the key you meant? If so, put it in before you read it.",
    ),
    (r"ValueError: a list of \d+ items cannot", "That list is used as a board, but it has too few items or too many."),
    (
        r"TypeError: unsupported operand type.s. for -: 'str' and 'int'",
        "What is before the minus is text, such as a mark or a typed reply, and it has to be a number.",
    ),
    (r"TypeError: object.__init__", "`super()` found no base class to give these values to."),
    (
        r"TypeError: 'module' object is not callable",
        "That name is a module, which holds functions. Name one after a dot, as in `random.random()`.",
    ),
    (r"ZeroDivisionError", "The number to divide by was 0."),
    (
        r"RecursionError",
        "The function kept calling itself, each call starting before the last had ended, until Python stopped it.",
    ),
    (r"ValueError: invalid literal for int.*: (.*)", r"`int` cannot turn \1 into a whole number."),
    (r"ValueError: .*(max|min)\(\).* empty", r"`\1` was given nothing to choose from."),
    (
        r"ValueError: .*values to unpack",
        "The number of names on the left of `=` (or after `for`) is not the number of values.",
    ),
    (
        r"TypeError: cannot unpack non-iterable int",
        "Several names stand on the left of `=` (or after `for`), and they are given one number to share.",
    ),
    (
        r"TypeError: list indices .* not float",
        "An index must be a whole number, and this has a decimal point. If you divide, `//` gives a whole number.",
    ),
    (
        r"TypeError: 'float' object cannot be interpreted|TypeError: can't multiply sequence .*'float'",
        "A whole number is needed here, and this has a decimal point. `int(...)` and `//` give whole numbers.",
    ),
    (
        r"TypeError: '(list|tuple|str|dict|set)' object cannot be interpreted as an integer",
        r"A whole number is needed here, but it is given a(n) \1. Is that the value that you meant? If so, `len` "
        "counts its items.",
    ),
    (
        r"TypeError: list indices .* not (?!function|builtin|method)(\w+)",
        r"What is in the square brackets must be a whole number, but it is a(n) \1.",
    ),
    (
        r"TypeError: '(?:function|method|builtin_function_or_method|functools\S*|type)' object is not subscriptable"
        r"|TypeError: type '\w+' is not subscriptable",
        "A function has square brackets after it here. To call it, use round brackets.",
    ),
    (
        r"(?:Type|Attribute)Error: .*(?:'|not \"?|instance, )(?:function|builtin_function_or_method)\b",
        FUNCTION_FOR_A_VALUE,
    ),
    (
        r"AttributeError: 'NoneType'|TypeError: .*NoneType",
        "Something on this line is None. Where does it come from? A variable may have been set to None. "
        "A function gives None when it has nothing to report, and whenever it ends without a `return`.",
    ),
    (
        r"TypeError: '[<>]=?' not supported between instances of '(?!str' and 'int|int' and 'str)(\w+)' and '(\w+)'",
        r"This compares a(n) \1 with a(n) \2, and neither can be more or less than the other. Are these the values "
        "that you meant?",
    ),
    (
        r"AttributeError: '(list|str|dict|tuple|set|int)' object has no attribute '(\w+)'",
        r"What is before the dot is a(n) \1, which has no `\2`. Check the spelling, and that it is the value that you "
        "meant.",
    ),
    (
        r"TypeError: sequence item \d+: expected str instance, (?!int )(\w+) found",
        r"`join` takes only strings, and one of these items is a(n) \1.",
    ),
    (
        r"TypeError: '(list|dict|tuple)' object is not callable",
        r"Round brackets call a function, but what is before them here is a(n) \1. "
        "Is it the name that you meant? If so, use square brackets to get one of its items.",
    ),
    (
        r"TypeError: '(\w+)' object is not callable",
        r"Round brackets call a function, but what is before them here is a(n) \1.",
    ),
    (
        r"TypeError: 'int' object is not iterable",
        "A single number is used where a list is needed. Should something else be in its place? If not, `range` "
        "counts up to a number, and `.append` adds one to a list.",
    ),
    (
        r"TypeError: 'int' object is not subscriptable",
        "The thing before the square brackets is a single number, not a list.",
    ),
    (r"TypeError: object of type 'int' has no len", "`len` needs a list or a string, but it was given a number."),
    (
        r"TypeError: unhashable type: 'list'|TypeError: cannot use 'list' as",
        "A whole list is used as a key, or put in a set. Should something else be in its place? If not, "
        "`tuple(...)` makes it usable.",
    ),
    (
        r"TypeError: 'str' object does not support item assignment",
        "What is before the square brackets is a string. Unlike a list, a string cannot be changed in place.",
    ),
    (
        r'TypeError: can only concatenate list \(not "(\w+)',
        r"`+` joins a list only to another list, and this is a(n) \1. Did you mean the list, and the `+`? "
        "If you want to add one item, use `.append`.",
    ),
    (
        r"TypeError: .*(?:'str' and 'int'|'int' and 'str'|str \(not .int|expected str instance|not all arguments)",
        "Text and numbers are mixed here. Are these the values that you meant, and is that what you meant to do with "
        "them? If so, `int(text)` makes a number, and `str(number)` makes text.",
    ),
    (
        r"TypeError: unsupported operand type.s. for (\S+)(?: or pow..)?: '(\w+)' and '(\w+)'",
        r"`\1` cannot work with a(n) \2 on its left and a(n) \3 on its right. Are these the values that you meant?",
    ),
    (
        r"TypeError: list.append.. takes exactly one argument \([2-9]",
        "`.append` takes one item. A pair needs round brackets of its own.",
    ),
    (
        r"TypeError: (?:\S+\.)?(\w+)\(\) missing \d+ required positional arguments?: (.*)",
        r"`\1` was given too few values: it has none for \2.",
    ),
    (
        r"TypeError: (?:\S+\.)?(\w+)\(\) takes (?!no keyword)",
        r"The number of values in this call is not the number that `\1` takes.",
    ),
    (
        r"ModuleNotFoundError: No module named '([\w.]+)'",
        r"Python found nothing called `\1` to import. Check its spelling, and that it is installed here.",
    ),
    (
        r"ImportError: cannot import name '(\w+)' from '([\w.]+)'",
        r"`\2` has nothing called `\1`. Check its spelling, and its capital letters.",
    ),
]
# These classes are not the learner's, so their `def` lines are no help.
WIDGET_EXPLANATIONS = {
    "TypeError: Button.__init__() takes": 'A button\'s settings go by name, as in `Button(description="OK")`.',
    "TraitError: The 'style' trait of a Button": "The setting for a button's colour is `button_style`.",
    "TypeError: Box.__init__() takes": "A box takes its widgets in one list, as in `VBox([first, second])`.",
}


def explanation(error: BaseException) -> str:
    """What the exception means, for a beginner; empty if there is nothing useful to add."""
    headline = headline_of(error)
    if advice := next((text for start, text in WIDGET_EXPLANATIONS.items() if headline.startswith(start)), None):
        return advice
    if finding := object_error(error):
        return finding.explanation
    places = learners_places(error)
    if not places:
        head = "`lambda`" if "<lambda>" in headline else "`def` line"
        mismatch = f"The {head} does not take the values that the task describes. Compare it with the task."
        return mismatch if "argument" in headline else ""
    frame, line = places[-1]
    if type(error) is NameError and error.name:
        return explain_unknown(error.name, frame, line)
    if isinstance(error, UnboundLocalError) and (name := re.search(r"'(\w+)'", headline)):
        return explain_unset(name[1], frame, line)
    if (isinstance(error, WRONG_THINGS) or "to unpack" in headline) and (
        called := _library_function_called(error, frame)
    ):
        return f"The error comes from inside `{called}`. Is it given the right things, and in the right order?"
    meaning = line_error(headline, frame, line) or _meaning(headline)
    is_second_guess = meaning and isinstance(error, WRONG_THINGS) and is_in_a_helper(places)
    if is_second_guess and _may_be_about_a_parameter(headline, frame):
        meaning += f" If that line is right, look at what `{function_name(frame)}` is given, and in what order."
    return meaning.strip()


def _meaning(headline: str) -> str:
    headline = headline.replace("'WatchedBoard'", "'list'")  # To the learner, a board that is watched is just a list.
    matches = ((re.match(pattern, headline), text) for pattern, text in EXPLANATIONS)
    meaning = next((match.expand(text) for match, text in matches if match), "")
    return re.sub(r"a\(n\) (\w+)", lambda noun: with_article(noun[1]), meaning)


def _may_be_about_a_parameter(headline: str, frame: FrameType) -> bool:
    given = map(frame.f_locals.get, frame.f_code.co_varnames[: frame.f_code.co_argcount])
    if "not callable" in headline or "type object" in headline:
        return False
    return any(f"'{type(value).__name__}'" in headline for value in given)


def _library_function_called(error: BaseException, last_own: FrameType) -> str | None:
    """The ready-made function, or the library's, that the learner's line called, if the error arose in there."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    inside = frames[frames.index(last_own) + 1 :]
    # The checker's own wrappers and pretend players have names that would mean nothing to a learner.
    known = (frame.f_code.co_name for frame in inside if frame.f_code.co_name in last_own.f_code.co_names)
    return next((name for name in known if not name.startswith("_")), None)
