"""What to reply to an opening question: the choices that it lists, or a name, or one of the usual answers."""

import csv
import re
from collections.abc import Iterator

from tictac.referee.program import last_line

NAMES = ["Ada", "Bob", "Cleo", "Dev"]
# For a question that lists no choices. Each is tried only when those before it have led nowhere.
GUESSES = ["X", "3", "y", "1", "", "yes", "x", "Y", "2", "s", "Yes", "O", "o", "start", "play"]
CHOICES = [
    r"(?<![\w/])(\w+) ?/ ?(?=\w)|(?<=\w/)(\w+)|(?<=\w / )(\w+)",  # y/n
    r"['\"\[(<](\w{1,12})['\"\])>]",  # 'yes', [1], (p)lay
    r"(?m)^\W*(\w) ?[.):=-]+ ?\w|(?<=[\s(])(\d) ?(?:[.):=-] ?|(?:for|to|para) )[^\W\d]",  # a menu
    r"\b(\w+),? (?:or|ou|oder) (\w+)\b|\b(\w\w?) o (\w\w?)\b",
    r"\b(X)\b(?=.*\bO\b)|\b(O)\b(?=.*\bX\b)|\b(x)\b(?=.*\bo\b)",
    r"[(,] ?(\w{1,12})(?=,.*\)|\))",  # (a, b, c)
]


def split_replies(text: str) -> list[str]:
    """Replies as they are typed in one piece: "Ada, X". One with a comma in it goes in double quotes."""
    return [reply for line in csv.reader(text.splitlines(), skipinitialspace=True) for reply in line] or [""]


def choices_in(screen: str) -> list[str]:
    """The choices that a question seems to list."""
    lines = [line[:200] for line in screen.splitlines() if re.search(r"[^\W\d_]", line)]
    for text in ("\n".join(lines[-1:]), "\n".join(lines[-7:])):
        found = [each for pattern in CHOICES for match in re.finditer(pattern, text) for each in match.groups() if each]
        if choices := list(dict.fromkeys(found)):
            return choices[:6]
    return []


def replies_to(screen: str, earlier: tuple[str, ...]) -> list[str]:
    def in_each_case(words: list[str]) -> Iterator[str]:
        yield from words
        yield from (change(word) for word in words[:2] for change in (str.lower, str.upper, lambda word: word[0]))

    name = next((name for name in NAMES if name not in earlier), NAMES[0])
    offered = choices_in(screen)
    is_in_the_question = offered[1:] and (any(choice in last_line(screen) for choice in offered) or "1" in offered)
    replies = [*in_each_case(offered), name] if is_in_the_question else [name, *in_each_case(offered)]
    if re.search(r"(?i)\b(press?\w*|hit|appuyez)\b.{0,12}\b(enter|return|entr)", last_line(screen)) and not offered[1:]:
        replies.insert(0, "")
    if "X" in (reply.upper() for reply in earlier):  # Two people cannot both be X.
        replies = [{"X": "O", "x": "o"}.get(reply, reply) for reply in [*replies, *GUESSES]]
    return list(dict.fromkeys([*replies, *GUESSES]))
