"""Ways to tell a mistake from how a script failed, for all five classes."""

import ast
import re
from collections.abc import Callable
from typing import Any

from tictac.authoring import Mistake
from tictac.authoring.signs import Evidence, Sign, can_end_without_a_value


def answered(ending: str, test: Callable[[Any, Any], object]) -> Sign:
    """The question that failed ends like this, and `test(case, what came back)` holds."""

    def sign(evidence: Evidence) -> bool:
        case, miss = evidence.case, evidence.miss
        return miss.kind == "conduct" and case.question.endswith(ending) and bool(test(case, miss.got))

    return sign


def returns_nothing(wrong_answer: str) -> Mistake:
    def sign(evidence: Evidence) -> bool:
        question = evidence.case.question
        alike = [seen for seen in evidence.survey if seen.case.question == question and seen.case.expected is not None]
        gives_none = all(seen.miss is not None and seen.miss.got is None for seen in alike)
        return gives_none and answered(")", lambda case, got: got is None)(evidence)

    def lacks_a_return(evidence: Evidence) -> bool:
        called = re.search(r"\.(\w+)\(", evidence.case.question)
        methods = [each for each in evidence.definitions if isinstance(each, ast.FunctionDef)]
        name = called[1] if called else "__call__"
        return any(each.name == name and can_end_without_a_value(each.body) for each in methods)

    cause = (lacks_a_return, "Like any function, a method gives back its answer with `return`.")
    nudge = "This method only ever gives None."
    return Mistake("method-returns-nothing", nudge, wrong_answer, sign, causes=[cause])
