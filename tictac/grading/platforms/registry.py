"""The platforms that there are. To add one, write its file and name it here."""

from tictac.grading.platforms.blackboard import Blackboard
from tictac.grading.platforms.brightspace import Brightspace
from tictac.grading.platforms.canvas import Canvas
from tictac.grading.platforms.moodle import Moodle
from tictac.grading.platforms.platform import Platform

# A download is that of the platform that fits most of its entries. Of two that fit as many, the first.
PLATFORMS: list[Platform] = [Moodle(), Blackboard(), Brightspace(), Canvas()]


def upload_names() -> list[str]:
    return [each.name + ending for each in PLATFORMS for ending in (".csv", "-feedback.zip")]


def has_lasting_ids(name: str | None) -> bool:
    return any(each.name == name and each.has_lasting_ids for each in PLATFORMS)
