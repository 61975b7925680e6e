"""Reads variants as JSON, and writes what the checker says of each as a line of JSON.

This runs as a script of its own, so that it can be pointed at another version of tictac.
"""

import json
import sys

import tictac
from tests.support.learner import notebook


def said(exercise: str, source: str) -> dict[str, object]:
    try:
        answer = notebook(source)[exercise]
    except Exception:  # The cell itself stops, so a learner would never come to the check.
        return {"status": "did not load", "nudges": {}, "facts": []}
    if answer is getattr(tictac, exercise):  # The slip is in the function's own name.
        return {"status": "not attempted", "nudges": {}, "facts": []}
    result = tictac.check(answer, exercise)
    nudges = {result.mistake: result.nudge, "exception": result.explanation}
    facts = [result.call, *result.lines, *(text for _, text in result.blocks)]
    return {"status": result.status, "nudges": {id: text for id, text in nudges.items() if text}, "facts": facts}


if __name__ == "__main__":
    for exercise, source in json.load(sys.stdin):
        print(json.dumps(said(exercise, source)), flush=True)
