"""Blackboard's download. Grades go back by hand."""

import re
from collections.abc import Sequence
from itertools import takewhile

from tictac.grading.intake.origin import Origin
from tictac.grading.intake.roster import Roster
from tictac.grading.platforms.platform import Platform, sortable_time

ENTRY = re.compile(r"(?P<head>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_.+|(?P<receipt>\.txt))")


class Blackboard(Platform):
    name = "blackboard"

    def read_download(self, names: Sequence[str], roster: Roster) -> dict[str, Origin]:
        """An assignment and a login may both have underscores. The assignment is what all the entries share."""
        fits = list(filter(None, map(ENTRY.fullmatch, names)))
        columns = zip(*(found["head"].split("_")[:-1] for found in fits), strict=False)
        shared = max(len(list(takewhile(lambda words: len(set(words)) == 1, columns))), 1)
        origins = {}
        for found in fits:
            logins = [found["head"].split("_", cuts)[-1] for cuts in range(1, shared + 1)]
            login = next((each for each in logins if roster.named(each)), logins[-1])
            time = sortable_time(found["time"], "%Y-%m-%d-%H-%M-%S")
            origins[found.string] = Origin(login, self.name, time=time, is_receipt=bool(found["receipt"]))
        return origins
