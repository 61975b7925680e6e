"""The one list of what needs the instructor's eye."""

from dataclasses import dataclass
from enum import Enum


class Topic(Enum):
    """In the order shown, the gravest first."""

    UPLOAD = "Before you upload"
    CHANGED = "Grades that the upload would change"
    OLD_MARK = "The work has changed since you marked it"
    REGRADE = "Scores that changed since the last run"
    ADJUSTED = "Your own points and comments"
    KEPT = "Kept for you"
    LESSONS = "Which lessons count"
    UNMATCHED = "Not matched to a student"
    WHO = "Check who this is"
    LEFT_OUT = "Graded, but left out of the upload"
    CHECKER = "The checker itself failed"
    NOT_JUDGED = "Programs to judge by hand"
    TOO_SLOW = "Answers to judge by hand"
    IN_PART = "Passed, though not on every case"
    BY_HAND = "Points to give by hand"
    ALIKE = "Code that is alike"
    OTHER_WORK = "Work for another assignment"
    NEVER_CALLED = "Programs that do not start by themselves"
    WRONG_LESSON = "The wrong lesson"
    TYPED = "A link or text in place of a file"
    UNREADABLE = "Unreadable"
    ENCODING = "Not saved as UTF-8"
    UNTOUCHED = "Nothing attempted"
    MISSING = "A lesson missing"
    ABSENT = "Handed in nothing"
    LATE = "Late, and counted"
    UNPROTECTED = "Protections that were off"


@dataclass(frozen=True)
class Concern:
    topic: Topic
    student: str = ""  # as the gradebook names them, if it is about one
    text: str = ""
    exercise: str | None = None  # if the review can settle it there. Empty for the whole score

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.student, self.text)))


def by_topic(concerns: list[Concern]) -> dict[str, list[Concern]]:
    groups = {topic.value: [each for each in dict.fromkeys(concerns) if each.topic is topic] for topic in Topic}
    return {title: group for title, group in groups.items() if group}
