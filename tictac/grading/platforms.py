"""How each course platform names the entries of a download. The platform is decided once, from all of them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import takewhile
from statistics import median_low

from tictac.grading.roster import Roster

MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>[0-9]+))?_assignsubmission_(?P<plugin>[a-z]+).*")
BLACKBOARD = re.compile(r"(?P<head>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_.+|(?P<receipt>\.txt))")
BRIGHTSPACE = re.compile(r"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<time>[^-]*\d[^-]*?)(?: - .+)?")
# What follows a name. The numbers in ann_2026_04_winning are no user and attachment.
CANVAS_FILE = r"_(?:(?P<typed>link|text)\.html|(?!\d\d_[a-z]+[_.])(?P<attachment>[1-9][0-9]*)_.+)"
CANVAS = re.compile(rf"_(?P<late>LATE_)?(?P<id>[0-9]+){CANVAS_FILE}")
CANVAS_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?anon_(?P<id>[0-9A-Za-z]+){CANVAS_FILE}")
TIME_FORMATS = ["%Y-%m-%d-%H-%M-%S", "%b %d, %Y %I%M %p", "%B %d, %Y %I%M %p", "%d %B %Y %H%M", "%d %b %Y %H%M"]
LONGEST_NAME = 500


@dataclass(frozen=True)
class Origin:
    """What the name of one entry says."""

    name: str
    platform: str | None = None
    id: str | None = None  # Canvas's or Brightspace's user; Moodle's participant, or its group
    time: str = ""  # in a form that sorts
    is_late: bool = False
    is_typed: bool = False  # a link or some text, in place of a file
    is_receipt: bool = False  # Blackboard's note of a hand-in
    is_anonymous: bool = False
    is_a_guess: bool = False
    attachment: str = ""


def read_download(names: Sequence[str], roster: Roster) -> dict[str, Origin]:
    """The entries that fit the platform that fits most of them. Empty if this is no platform's download."""
    names = [name for name in names if len(name) <= LONGEST_NAME]
    return max(_moodle(names), _blackboard(names, roster), _brightspace(names), _canvas(names, roster), key=len)


def _moodle(names: Sequence[str]) -> dict[str, Origin]:
    return {
        found.string: Origin(found["name"], "moodle", found["id"], is_typed=found["plugin"] == "onlinetext")
        for found in filter(None, map(MOODLE.fullmatch, names))
    }


def _brightspace(names: Sequence[str]) -> dict[str, Origin]:
    return {
        found.string: Origin(found["name"], "brightspace", found["id"], _sortable(found["time"]))
        for found in filter(None, map(BRIGHTSPACE.fullmatch, names))
    }


def _blackboard(names: Sequence[str], roster: Roster) -> dict[str, Origin]:
    """An assignment and a login may both have underscores. The assignment is the part that all the entries share."""
    fits = list(filter(None, map(BLACKBOARD.fullmatch, names)))
    columns = zip(*(found["head"].split("_")[:-1] for found in fits), strict=False)
    shared = max(len(list(takewhile(lambda words: len(set(words)) == 1, columns))), 1)
    origins = {}
    for found in fits:
        logins = [found["head"].split("_", cuts)[-1] for cuts in range(1, shared + 1)]
        login = next((each for each in logins if roster.named(each)), logins[-1])
        time = _sortable(found["time"])
        origins[found.string] = Origin(login, "blackboard", time=time, is_receipt=bool(found["receipt"]))
    return origins


def _canvas(names: Sequence[str], roster: Roster) -> dict[str, Origin]:
    """In team_1_1001_55501_3_turns, the user could be 1, 1001 or 55501. The roster and the other entries tell which."""
    readings = {name: found for name in names if (found := _canvas_readings(name))}
    if 2 * len(readings) < sum("." in name for name in names):  # Any name with two numbers in it could fit by chance.
        return {}
    clear = [found[0] for found in readings.values() if len(found) == 1]
    id_length = median_low([len(each.id or "") for each in clear] or [0])
    attachment_length = median_low([len(each.attachment) for each in clear if each.attachment] or [0])

    def evidence(origin: Origin) -> tuple[bool, int, bool]:
        holder = roster.with_id("canvas", origin.id)
        is_named = bool(roster.named(origin.name) or roster.groups_named(origin.name))
        oddness = abs(len(origin.id or "") - id_length) if id_length else 0
        oddness += abs(len(origin.attachment) - attachment_length) if origin.attachment and attachment_length else 0
        return is_named, -oddness, holder is not None

    origins = {}
    for name, found in readings.items():
        most = max(map(evidence, found))
        best = [each for each in found if evidence(each) == most]
        likely = next((each for each in best if len(each.id or "") > 2), best[0])  # A short number is a team's.
        origins[name] = replace(likely, is_a_guess=len(best) > 1)
    return origins


def _canvas_readings(entry: str) -> list[Origin]:
    def origin(name: str, found: re.Match[str]) -> Origin:
        details = Origin(name, "canvas", found["id"], is_late=bool(found["late"]), is_typed=bool(found["typed"]))
        return replace(details, attachment=found["attachment"] or "", is_anonymous=found.re is CANVAS_ANONYMOUS)

    if found := CANVAS_ANONYMOUS.fullmatch(entry):
        return [origin(f"anon_{found['id']}", found)]
    readings: list[Origin] = []
    for underscore in re.finditer("_", entry):
        name = entry[: underscore.start()]
        found = CANVAS.fullmatch(entry, underscore.start())
        if name != name.lower() or " " in name or "." in name or (readings and not found):
            break
        readings += [origin(name, found)] if found else []
    return readings


def _sortable(time: str) -> str:
    for form in TIME_FORMATS:
        with suppress(ValueError):
            return datetime.strptime(time, form).isoformat(sep=" ")
    return ""
