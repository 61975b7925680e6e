"""Tells a file that is plainly for another assignment, though a function in it may have the name of an exercise."""

import re
from collections import Counter
from collections.abc import Mapping

from tictac.checker.result import Result
from tictac.course.course import Course

MANY_OTHERS, SOME_OTHERS = 5, 2  # functions and classes that the course does not know
USES_TICTAC = re.compile(r"(?m)^\s*(from|import) +tictac\b|^check\(")
HAS_ROWS = re.compile(r"(?i)\w*(board|grid)\[[^]]+\]\[|for \w+ in \w*board:\s+(for|if) .*\brow\b")


def is_other_work(code: str, results: Mapping[str, Result], course: Course) -> bool:
    """One answer that passes, or one word of tictac's, makes it ours."""
    if USES_TICTAC.search(code) or any(each.status != "failed" for each in results.values()):
        return False
    starter = "\n".join(course.own.starter.values()) if course.own else ""
    others = defined_in(code).keys() - defined_in(starter) - results.keys()
    lessons = Counter(course.exercises[name].lesson for name in results)
    if any(2 * lessons[each.name] >= len(each.exercises) > 0 for each in course.lessons):
        return False
    has_another_board = all(course.exercises[name].has_solution for name in results) and HAS_ROWS.search(code)
    return len(others) >= (SOME_OTHERS if results and has_another_board else MANY_OTHERS)


def defined_in(code: str) -> dict[str, None]:
    return dict.fromkeys(re.findall(r"(?m)^(?:def|class) +(\w+)", code))
