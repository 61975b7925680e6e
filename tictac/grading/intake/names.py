"""What a name says: of a person, a file or a folder."""

import re
import unicodedata

from tictac.course.course import Course

EXTENSIONS = r"(\.(ipynb|json|py|txt|zip|pdf|html?|docx?|png|jpe?g|rar|7z))+$"
# Names that say what a file or folder is, and not whose.
NAMELESS = re.compile(
    r"((my[ _-]?)?(lessons?|notebooks?|answers?|solutions?|work|game)|untitled|main|play|homework|hw|submission"
    r"|assignment|tic[ _-]?tac([ _-]?toe)?)?[ _-]?\d{0,2}",
    re.IGNORECASE,
)
# What Drive, Colab, browsers and file managers add to a copy's name.
COPY = (
    r"^((copy of|c[oó]pia (de|di)|copie de|kopie (von|van|souboru)|kopia( av)?|kopi a[fv]|копия|копія|salinan) +)+"
    r"|\s*\(\d+\)|[ -]+copy\s?\d*$| ?(のコピー|的副本|의 사본)"
)
CONTROL_CODES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
MOST_WORDS = 12  # in a person's name


def printable(text: str) -> str:
    """Text without the control characters that could move a cursor, or reverse what follows."""
    text = text.encode(errors="surrogateescape").decode(errors="replace")  # An ASCII locale leaves names undecoded.
    return "".join(character if character.isprintable() else "?" for character in unicodedata.normalize("NFC", text))


def without_codes(text: str) -> str:
    """Lines of text, without a terminal's escape sequences or any other control character."""
    return CONTROL_CODES.sub("", text)


def squashed(text: str) -> str:
    """Text without case, accents, spaces or punctuation, as platforms put names into file names."""
    return "".join(character for character in unicodedata.normalize("NFKD", text).casefold() if character.isalnum())


def spelled(text: str) -> str:
    """Text without case, and with one space for each gap. This tells Zoë from Zoe, and Jo Ann from Joann."""
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text.casefold())))


def name_forms(name: str) -> set[str]:
    """A name squashed, starting from each of its words: the family name may come first or last."""
    words = re.split(r"[\s,_]+", name, maxsplit=MOST_WORDS)
    return {squashed("".join(words[turn:] + words[:turn])) for turn in range(len(words))} - {""}


def in_natural_order(name: str) -> list[object]:
    """For sorting, with s2 before s10."""
    pieces = re.split(r"([0-9]{1,18})", name.casefold())
    return [[int(piece) if place % 2 else piece for place, piece in enumerate(pieces)], name]


def stem(name: str) -> str:
    return re.sub(EXTENSIONS, "", name, flags=re.IGNORECASE) or name


def _pattern_for(lesson: str) -> str:
    """An instructor's lesson may be called "hw1" or "lab", which are not in "hw10" or "Labiba"."""
    words = "[ _-]?".join(map(re.escape, re.split(r"[ _-]+", lesson)))
    return words if re.match(r"\d\d[a-z]?_", lesson) else rf"(?<![^\W\d_]){words}(?![^\W_])"


class FileNames:
    """Tells the part of a file's name that is a lesson from the part that is a person."""

    def __init__(self, course: Course) -> None:
        self._lessons = {squashed(lesson.name): lesson.name for lesson in course.lessons}
        self._pattern = "|".join(map(_pattern_for, sorted(self._lessons.values(), key=len, reverse=True)))

    def lesson_in(self, label: str) -> str | None:
        found = re.search(self._pattern, label.rsplit("/", 1)[-1], re.IGNORECASE)
        return self._lessons.get(squashed(found[0])) if found else None

    def person_in(self, name: str) -> str:
        """What is left without the extension, the lesson, and the marks of being a copy. Empty if nothing is."""
        name = re.sub(rf"{self._pattern}|tictac-work", "", stem(re.sub(COPY, "", name, flags=re.I)), flags=re.I)
        name = re.sub(COPY, "", name, flags=re.I)  # It may be before the extension, or after it.
        name = name.strip(" _-.")
        return "" if NAMELESS.fullmatch(name) and not name.isdigit() else name
