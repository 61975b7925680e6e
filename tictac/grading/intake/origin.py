"""What the name of one entry in a download says."""

from dataclasses import dataclass
from typing import Literal

# What a platform's id stands for.
#   user:         a student, in every assignment.
#   member:       the same, but a group's work has the id of one of its members.
#   participant:  a student or a group, in this assignment only. Only a worksheet tells which.
IdOf = Literal["user", "member", "participant"]


@dataclass(frozen=True)
class Origin:
    name: str
    platform: str | None = None
    id: str | None = None
    time: str = ""  # in a form that sorts
    id_of: IdOf = "user"
    is_squashed: bool = False  # The platform drops the spaces and capitals from a name.
    may_fit_by_chance: bool = False  # A student's own file could have a name of this form.
    is_late: bool = False
    is_typed: bool = False  # a link or some text, in place of a file
    is_receipt: bool = False  # the platform's own note of a hand-in
    is_anonymous: bool = False
    is_a_guess: bool = False
    attachment: str = ""
    is_nameless: bool = False  # The name is only a file's, such as "04_winning (2)", and says nothing of whose it is.
