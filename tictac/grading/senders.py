"""Sorts the files by the name that each was handed in under. `students.py` then says who that is."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from tictac.grading.intake import Found, Intake, is_zip
from tictac.grading.names import FileNames, printable, stem
from tictac.grading.platforms import Origin, read_download
from tictac.grading.roster import Roster
from tictac.workspace.restoring import RECORD

# What an instructor calls a folder of several students' work.
BATCH = re.compile(r"(?i).*submissions.*|(late|e-?mail(ed)?|resits?|extensions|week|section)s?([ _-]\w+|\d+)?")
LATE = re.compile(r"(?i)late([ _-]\w+)?")
TYPED = "It is a link or typed text, not a file."


@dataclass(eq=False)
class HandIn:
    """One file of a student's."""

    label: str  # where it was found, for people to read
    path: Path | None
    problem: str | None
    time: str = ""  # when it was handed in, if the platform says, in a form that sorts
    is_late: bool = False
    origin: Origin | None = None
    entry: str = ""  # the name, in the download, of the file, folder or zip that it is or is in


@dataclass(eq=False)
class Sender:
    """A student or a group, as one download names them."""

    origin: Origin
    download: "_Entry | None"  # None for a loose file or folder
    files: list[HandIn] = field(default_factory=list)
    is_out_of_place: bool = False  # loose, but among a platform's entries


@dataclass(eq=False)
class _Entry:
    """A file, a folder or a zip."""

    name: str
    parent: str  # the name of the nearest folder above it that says anything
    files: list[tuple[str, Found]] = field(default_factory=list)  # all that it is or holds, with labels
    children: "dict[str, _Entry]" = field(default_factory=dict)
    person: str = ""  # what its name says
    lesson: str | None = None
    is_late: bool = False
    origins: dict[str, Origin] | None = None
    is_all_of_one: bool = False  # It is what the site's "Download all my work" makes.

    @property
    def is_folder(self) -> bool:
        return bool(self.children) or not self.files


def find_senders(
    paths: Sequence[Path], intake: Intake, roster: Roster, names: FileNames, only: str | None = None
) -> list[Sender]:
    """With `only`, every file is that student's."""
    paths = list(dict.fromkeys(Path(os.path.abspath(path)) for path in paths))
    beside: defaultdict[Path, _Entry] = defaultdict(lambda: _Entry("", ""))
    for path, label in zip(paths, labels_of(paths), strict=True):
        is_alone = len(paths) == 1
        beside[path.parent].children[path.name] = _tree(path, label, intake.find(path, is_alone), names, is_alone)

    sorter = _Sorter(roster, is_only_path=len(paths) == 1)
    senders: dict[object, Sender] = {}
    receipts: dict[Sender, str] = {}
    for folder in beside.values():
        for entry, sender in sorter.among_paths(folder):
            origin = Origin(only) if only else sender.origin
            sender.origin = origin
            sender = senders.setdefault(only or (sender.download, origin.id, origin.name), sender)
            is_late = origin.is_late or (origin.platform is None and entry.is_late)
            for label, file in [] if origin.is_receipt else entry.files:
                file = replace(file, path=None, problem=TYPED) if origin.is_typed else file
                sender.files.append(HandIn(label, file.path, file.problem, origin.time, is_late, origin, entry.name))
            receipts |= {sender: entry.files[0][0]} if origin.is_receipt and entry.files else {}
    for sender, label in receipts.items():  # Alone, a receipt holds whatever was typed in place of a file.
        sender.files = sender.files or [HandIn(label, None, TYPED, sender.origin.time)]
    return list(senders.values())


def labels_of(paths: list[Path]) -> list[str]:
    """Their names, with as many folders in front as it takes to tell them apart."""
    depth = 1
    while len({path.parts[-depth:] for path in paths}) < len(paths):
        depth += 1
    return ["/".join(path.parts[-depth:]) for path in paths]


def _tree(path: Path, label: str, found: list[Found], names: FileNames, is_alone: bool) -> _Entry:
    def new_entry(name: str, parent: str, is_late: bool) -> _Entry:
        return _Entry(name, parent, person=names.person_in(name), lesson=names.lesson_in(name), is_late=is_late)

    top = new_entry(printable(path.name), printable(path.parent.name), any(map(LATE.fullmatch, path.parts[-3:])))
    for file in found:
        parts = [printable(part) for part in file.parts]
        entries = [top]
        for part in parts:
            above = entries[-1]
            if part == RECORD:
                above.is_all_of_one = True
                break
            if part not in above.children:
                is_late = above.is_late or bool(LATE.fullmatch(part))
                above.children[part] = new_entry(part, above.person or above.parent, is_late)
            entries.append(above.children[part])
        if (file.path or file.problem) and RECORD not in parts:
            labelled = "/".join(parts if is_alone and parts else [printable(label), *parts]), file
            for entry in entries:
                entry.files.append(labelled)
    return top


Owned = Iterator[tuple[_Entry, Sender]]


class _Sorter:
    def __init__(self, roster: Roster, is_only_path: bool) -> None:
        self._roster, self._is_only_path = roster, is_only_path

    def among_paths(self, folder: _Entry) -> Owned:
        """The paths given from one folder may be a download's entries, as after `tictac grade download/*`."""
        origins = self._origins(folder)
        if all(
            origin.platform == "canvas" and _holds_a_class(folder.children[name]) for name, origin in origins.items()
        ):
            origins = {}
        for name, entry in folder.children.items():
            if name in origins:
                yield entry, Sender(origins[name], folder)
            elif not (origins and name == "index.html"):
                yield from self._inside(entry, self._is_only_path)

    def _inside(self, folder: _Entry, is_only_path: bool) -> Owned:
        if folder.is_all_of_one:
            yield folder, Sender(Origin(folder.person or folder.parent), None)
            return
        origins = self._origins(folder)
        yield from ((folder.children[name], Sender(origin, folder)) for name, origin in origins.items())
        rest = [each for name, each in folder.children.items() if name not in origins]
        batches = set(filter(self._is_a_batch, rest))
        if not origins and not batches:
            filled = [entry for entry in rest if entry.files]
            if len(filled) == 1 and self._is_a_wrapper(filled[0]):
                yield from self._inside(filled[0], is_only_path)
                return
            if (folder.files and not rest) or _is_one_students(rest, is_only_path):
                yield folder, Sender(Origin(folder.person or folder.parent), None)
                return
        repository = folder.name.removesuffix(".zip").removesuffix("submissions")  # GitHub Classroom's prefix
        for entry in rest:
            if entry in batches:
                yield from self._inside(entry, is_only_path=False)
            elif not (origins and entry.name == "index.html"):
                is_folder = entry.is_folder and not is_zip(entry.name)
                name = entry.name if is_folder else entry.person or stem(entry.name)
                name = name.removeprefix(repository) if repository.endswith("-") else name
                yield entry, Sender(Origin(name), None, is_out_of_place=bool(origins))

    def _origins(self, folder: _Entry) -> dict[str, Origin]:
        if folder.origins is None:
            found = read_download(list(folder.children), self._roster) if folder.children else {}
            # Moodle names a download after its course, and comp_101_2026_week3.zip could pass for a file of Canvas's.
            are_downloads = all(self._holds_a_download(folder.children[name]) for name in found)
            folder.origins = {} if are_downloads else found
        return folder.origins

    def _holds_a_download(self, entry: _Entry) -> bool:
        origins = self._origins(entry).values()
        if not origins:
            return any(map(self._holds_a_download, entry.children.values()))
        # One file of a student's own could look like Canvas's by chance.
        is_sure = any(each.platform != "canvas" or self._is_known(each.name) for each in origins)
        return is_sure or len({each.id for each in origins}) > 1 or bool(BATCH.fullmatch(stem(entry.name)))

    def _is_known(self, name: str) -> bool:
        return bool(self._roster.named(name) or self._roster.groups_named(name))

    def _is_a_batch(self, entry: _Entry) -> bool:
        """Whether this holds students' work under their own names, and is not one student's."""
        if not entry.children or entry.is_all_of_one or self._roster.named(entry.person):
            return False
        if self._roster.groups_named(entry.name):  # A lab's folder may hold its members' own work.
            members = [each for each in entry.children.values() if self._roster.named(each.person)]
            return len(members) > 1 or any(each.is_folder for each in members)
        people = {each.person for each in entry.children.values()} - {""}
        is_named_so = BATCH.fullmatch(stem(entry.name)) and not _is_one_students(list(entry.children.values()), False)
        return bool(people and is_named_so) or sum(map(self._is_known, people)) > 1 or self._holds_a_download(entry)

    def _is_a_wrapper(self, entry: _Entry) -> bool:
        """Whether the one folder or zip that holds everything is not one student's."""
        inside = [each for each in entry.children.values() if each.files]
        if entry.is_all_of_one or self._is_known(entry.person):
            return False
        return bool(self._origins(entry)) or (len(inside) > 1 and not _is_one_students(inside, is_only_path=False))


def _holds_a_class(entry: _Entry) -> bool:
    work = [each for each in entry.children.values() if each.is_folder or each.name.lower().endswith(".ipynb")]
    return len({each.person for each in work} - {""}) > 1


def _is_one_students(entries: list[_Entry], is_only_path: bool) -> bool:
    """Whether a folder's contents are one person's work."""
    if is_only_path and sum(each.is_all_of_one for each in entries) > 1:
        return False
    code = [each for each in entries if not each.is_folder and re.search(r"\.(ipynb|py)\b", each.name.lower())]
    if not code:
        return bool(entries) and all(not each.person and not each.name[-1].isdigit() for each in entries)
    lessons = [each.lesson for each in code if each.lesson and not each.person]
    if is_only_path and len(lessons) > len(set(lessons)):
        return False  # Several copies of one lesson, as when a class's attachments are saved to one folder.
    named = [e for e in entries if e.person and (e.is_folder or not e.name.lower().endswith(".py"))]
    if lessons:
        return len(set(lessons)) > len(named) or (not is_only_path and set(code).isdisjoint(named))
    return not any(each.person for each in entries) and not (is_only_path and len(code) > 1)
