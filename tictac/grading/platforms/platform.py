"""What a course platform has to say for itself. Only `read_download` is needed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from tictac.grading.gradebook import Gradebook
from tictac.grading.intake.class_lists import Member
from tictac.grading.intake.origin import Origin
from tictac.grading.intake.roster import Roster
from tictac.grading.options import Options


@dataclass
class Stored:
    """What the folder's store has for one platform, when its uploads are written."""

    settings: Any  # from `Platform.settings`
    notes: dict[str, Any]  # the platform's own. Its changes are kept for the next time
    original: Callable[[str], bytes]  # a handed-in file that goes back, by its digest
    earlier_comments: Mapping[int, str] | None  # by person, if a release with no store wrote to this folder


class Platform(ABC):
    name: str  # Its uploads are <name>.csv and <name>-feedback.zip.
    has_lasting_ids = False  # whether a student has the same id in every assignment

    @abstractmethod
    def read_download(self, names: Sequence[str], roster: Roster) -> dict[str, Origin]:
        """Those entries of a folder that are named as this platform names them."""

    def settings(self, options: Options) -> Any:
        """What its uploads need from the options and their files, as data that JSON can hold."""
        return None

    def members(self, settings: Any) -> list[Member]:
        """Its own class list, if it has one."""
        return []

    def grades(self, book: Gradebook, stored: Stored) -> bytes | None:
        """The CSV file that it imports. This may add to the gradebook's concerns."""
        return None

    def feedback(self, book: Gradebook, stored: Stored) -> bytes | None:
        """The zip that it gives back to students."""
        return None


def sortable_time(text: str, *formats: str) -> str:
    for form in formats:
        with suppress(ValueError):
            return datetime.strptime(text, form).isoformat(sep=" ")
    return ""
