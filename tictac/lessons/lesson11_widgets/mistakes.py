"""The mistakes that more than one of this lesson's exercises knows."""

import re

from tictac.authoring import Mistake
from tictac.authoring.signs import Sign, first_miss
from tictac.lessons.lesson11_widgets.buttons import NO_PARAMETER, NOT_A_FUNCTION


def error_says(pattern: str) -> Sign:
    """For errors of Python's and of ipywidgets' that give their cause in their message alone."""
    return first_miss(lambda case, miss: miss.error is not None and re.search(pattern, str(miss.error)))


def number_for_text(wrong_answer: str) -> Mistake:
    nudge = 'A description has to be text, even when it shows a number: `"5"`, and not `5`. `str` makes text.'
    return Mistake("number-for-text", nudge, wrong_answer, error_says(r"'description' trait .* not the int"))


def takes_no_button(wrong_answer: str) -> Mistake:
    nudge = (
        "A click always gives its callback one value: the button. "
        "The callback needs a parameter for it, even if it never uses it."
    )
    sign = first_miss(lambda case, miss: miss.fault == NO_PARAMETER)
    return Mistake("callback-takes-no-button", nudge, wrong_answer, sign)


def callback_is_none(wrong_answer: str) -> Mistake:
    nudge = (
        "`on_click` needs a function to call later. Brackets after a function's name call it now, and pass only "
        "what it returns. Are there brackets that should not be there? Or, if that function is meant to make a "
        "callback, does it return it?"
    )
    sign = first_miss(lambda case, miss: miss.fault == NOT_A_FUNCTION and miss.got is None)
    return Mistake("callback-is-none", nudge, wrong_answer, sign)


def late_binding(wrong_answer: str, sign: Sign) -> Mistake:
    nudge = (
        "Whichever button is clicked, the square is the same. A callback looks up its variables when "
        "the click comes, and by then the loop has finished. How can each callback get a variable of its own?"
    )
    return Mistake("late-binding", nudge, wrong_answer, sign)
