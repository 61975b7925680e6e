"""Finds which of a learner's other files a notebook imports or runs."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from tictac.checker.loading.dependencies import KIT
from tictac.checker.loading.documents import Unreadable

# Platforms and browsers number a file that they have seen before, and some put the student's name in front.
COPY_MARK = r"(?:-\d+| ?\(\d+\))?"


def own_modules(
    label: str, cells: list[str], labels: Iterable[str], read: Callable[[str], list[str]]
) -> dict[str, list[str]]:
    """The cells of each file that these use, however indirectly, by the name that imports it.

    `labels` are the paths of all the learner's files, `label` is this one's, and `read` gives a file's cells.
    """
    others = [other for other in labels if other != label]
    written = (re.match(r"\s*%%writefile\s+(?:\./)?([\w/]+)\.py\s*\n", cell) for cell in cells)
    modules = {found[1].replace("/", "."): ["\n" + found.string[found.end() :]] for found in written if found}
    waiting, seen = list(cells), set(modules)
    while waiting:
        for name, ending in _imported(waiting.pop()):
            root = name.partition(".")[0]
            if name not in seen and root != KIT and root not in sys.stdlib_module_names:
                seen.add(name)
                with suppress(Unreadable):
                    if found := _file_for(name, ending, label, others):
                        modules[name] = read(found)
                        waiting += modules[name]
    return modules


def _imported(source: str) -> Iterator[tuple[str, str]]:
    """Each name that may be a module, with the ending of its file."""
    for package, names in re.findall(r"(?m)^[ \t]*(?:from +([\w.]+) +)?import +\(?\s*([\w., *]+)", source):
        yield from [(package, "py")] if package else []
        for name in (each.split()[0] for each in names.split(",") if each.strip(" *")):
            yield f"{package}.{name}" if package else name, "py"
    for path, ending in re.findall(
        r"""(?:%run +(?:-\w +)*|'run', )["']?(?:\./)?([\w/ -]*[\w-])(?:\.(py|ipynb))?""", source
    ):
        yield path.replace("/", "."), ending or "py"


def _file_for(name: str, ending: str, label: str, labels: list[str]) -> str | None:
    """A platform may have flattened the folders. Of several files, the nearest counts, and then the latest."""
    path, last = name.replace(".", "/"), re.escape(name.rpartition(".")[2])
    pattern = re.compile(rf"(^|/|\d_|file_){last}({COPY_MARK}\.{ending}|/__init__\.py)$")

    def nearness(other: str) -> tuple[bool, int, list[int]]:
        folders = sum(other.startswith(label[: slash.end()]) for slash in re.finditer("/", label))
        return f"/{path}" in f"/{other}", folders, list(map(int, re.findall(r"\d{1,18}", other)))

    return max(filter(pattern.search, labels), key=nearness, default=None)
