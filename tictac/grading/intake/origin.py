"""What the name of one entry in a download says."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Origin:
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
    is_nameless: bool = False  # The name is only a file's, such as "04_winning (2)", and says nothing of whose it is.
