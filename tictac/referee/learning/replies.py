"""What to reply to an opening question: the choices that it lists, or a name, or one of the usual answers."""

import csv
import io
import re
from collections.abc import Iterator

from tictac.referee.drivers.program import is_a_window, last_line

NAMES = ["Ada", "Bob", "Cleo", "Dev"]
# For a question that lists no choices. Each is tried only when those before it have led nowhere.
GUESSES = ["X", "3", "y", "1", "", "yes", "x", "Y", "2", "s", "Yes", "O", "o", "start", "play", "4", "5"]
CHOICES = [
    r"(?<![\w/])(\w+) ?/ ?(?=\w)|(?<=\w/)(\w+)|(?<=\w / )(\w+)",  # y/n
    r"['\"\[(<](\w{1,12})['\"\])>]",  # 'yes', [1], (p)lay
    r"(?m)^\W*(\w) ?[.):=-]+ ?\w|(?<=[\s(])(\d) ?(?:[.):=-] ?|(?:for|to|para) )[^\W\d]",  # a menu
    r"\b(\w+),? (?:or|ou|oder) (\w+)\b|\b(\w\w?) o (\w\w?)\b",
    r"\b(X)\b(?=.*\bO\b)|\b(O)\b(?=.*\bX\b)|\b(x)\b(?=.*\bo\b)",
    r"(?i)(?:press|type|enter|and|or|,) (\w) (?:to|for) \w",  # Press p to play
    r"(?<=[a-z] )([A-Z]{2,8})(?= [a-z])",  # type ME to start
    r"[(,] ?(\w{1,12})(?=,.*\)|\))",  # (a, b, c)
]


def split_replies(text: str) -> list[str]:
    """Replies as they are typed in one piece: "Ada, X". One with a comma in it goes in double quotes."""
    return [reply for line in csv.reader(text.splitlines(), skipinitialspace=True) for reply in line] or [""]


def joined_replies(replies: list[str]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="").writerow(replies)
    return text.getvalue()


def choices_in(screen: str) -> list[str]:
    """The choices that a question seems to list."""
    if is_a_window(screen):
        return re.findall(r"\[(.+?)\](?= \[|$)", last_line(screen))
    lines = [line[:200] for line in screen.splitlines() if re.search(r"[^\W\d_]", line)]
    near, far = (_choices("\n".join(lines[-count:])) for count in (1, 7))
    # Above a bare prompt, the last line with words may be only the end of a menu.
    is_a_menus_end = len(near) == 1 and not re.search(r"[^\W\d_]", last_line(screen))
    return (far if is_a_menus_end or not near else near)[:6]


def _choices(text: str) -> list[str]:
    found = (each for pattern in CHOICES for match in re.finditer(pattern, text) for each in match.groups())
    return list(dict.fromkeys(filter(None, found)))


def in_each_case(words: list[str]) -> Iterator[str]:
    yield from words
    yield from (change(word) for word in words[:2] for change in (str.lower, str.upper, lambda word: word[0]))


def replies_to(screen: str, earlier: tuple[str, ...]) -> list[str]:
    if is_a_window(screen):
        return choices_in(screen)
    name = next((name for name in NAMES if name not in earlier), NAMES[0])
    offered = choices_in(screen)
    is_in_the_question = offered[1:] and (any(choice in last_line(screen) for choice in offered) or "1" in offered)
    replies = [*in_each_case(offered), name] if is_in_the_question else [name, *in_each_case(offered)]
    if re.search(r"(?i)\b(press?\w*|hit|appuyez)\b.{0,12}\b(enter|return|entr)", last_line(screen)) and not offered[1:]:
        replies.insert(0, "")
    if "X" in (reply.upper() for reply in earlier):  # Two people cannot both be X.
        replies = [{"X": "O", "x": "o"}.get(reply, reply) for reply in [*replies, *GUESSES]]
    return list(dict.fromkeys([*replies, *GUESSES]))
