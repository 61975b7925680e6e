"""Whole programs in many shapes, as they are and with a change or two."""

from pathlib import Path

FOLDER = Path(__file__).parents[1] / "referee" / "programs"


def program(name, *changes):
    """`changes` are pairs of an old piece of text and the new one, laid end to end."""
    text = next(FOLDER.glob(f"{name}.*")).read_text(encoding="utf-8")
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new)
    return text


def as_function(source):
    """A script as the function that a learner would hand to `referee`."""
    variables = {"__name__": "__main__"}
    exec("def main():\n" + "".join(f"    {line}\n" for line in source.splitlines()), variables)
    return variables["main"]
