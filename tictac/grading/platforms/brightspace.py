"""Brightspace's download. Grades go back by hand."""

import re
from collections.abc import Sequence

from tictac.grading.intake.origin import Origin
from tictac.grading.intake.roster import Roster
from tictac.grading.platforms.platform import Platform, sortable_time

ENTRY = re.compile(r"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<time>[^-]*\d[^-]*?)(?: - .+)?")
TIME_FORMATS = ["%b %d, %Y %I%M %p", "%B %d, %Y %I%M %p", "%d %B %Y %H%M", "%d %b %Y %H%M"]


class Brightspace(Platform):
    name = "brightspace"
    has_lasting_ids = True

    def read_download(self, names: Sequence[str], roster: Roster) -> dict[str, Origin]:
        return {
            found.string: Origin(found["name"], self.name, found["id"], sortable_time(found["time"], *TIME_FORMATS))
            for found in filter(None, map(ENTRY.fullmatch, names))
        }
