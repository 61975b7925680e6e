"""Small pieces of English."""

from collections.abc import Iterable, Sequence


def listed(items: Iterable[object], last: str = "and") -> str:
    """Items as a person would list them: "7, 8 and 9"."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def some_of(items: Sequence[object], most: int = 8, last: str = "and") -> str:
    """The first few of a list that may be long."""
    return listed([*items[:most], f"{len(items) - most} more"] if items[most:] else items, last)


def counted(number: int, noun: str) -> str:
    """A number with its noun: "1 move", "2 moves"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def with_article(noun: str) -> str:
    """A noun with its article: "a list", "an int"."""
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def squares_named(squares: Iterable[int]) -> str:
    """Squares by number: "square 5", "squares 7, 8 and 9"."""
    numbers = sorted(squares)
    return f"square{'' if len(numbers) == 1 else 's'} {listed(numbers)}"


def lesson_label(name: str) -> str:
    """The start of a lesson's name: "04"; or "07b", for a project that follows lesson 07. With no number, all of it."""
    return name.partition("_")[0] if name[:1].isdigit() else name


def lessons_named(names: Sequence[str]) -> str:
    """Lessons by number: "lesson 03", "lessons 03 and 04"."""
    return f"lesson{'' if len(names) == 1 else 's'} {listed(map(lesson_label, names))}"


def plain(text: str) -> str:
    """A sentence for a terminal, without the backticks that mark code."""
    return text.replace("`", "")
