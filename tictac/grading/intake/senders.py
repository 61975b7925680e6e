"""Sorts the files by the name that each was handed in under. `students.py` then says who that is."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from tictac.grading.intake.names import FileNames, printable, stem
from tictac.grading.intake.origin import Origin
from tictac.grading.intake.roster import Roster
from tictac.grading.intake.unpacking import Found, Intake, is_zip
from tictac.learner.workspace.downloaded import RECORD

# What an instructor calls a folder of several students' work.
BATCH = re.compile(r"(?i).*submissions.*|(late|e-?mail(ed)?|resits?|extensions|week|section)s?([ _-]\w+|\d+)?")
# Not late_autumn, which is no more than a name.
LATE = re.compile(r"(?i)late([ _-]?(work|submissions?|hand-?ins?|homework|ones|(week|lesson|hw)?[ _-]?\d+))?")
DRIVE = re.compile(r".*-\d{8}T\d{6}Z(-\d+)+")  # a download from Google Drive
TYPED = "It is a link or typed text, not a file."
LONGEST_NAME = 500

DownloadReader = Callable[[Sequence[str], Roster], dict[str, Origin]]  # one for each platform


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
    may_be_a_class: bool = False  # It was given to be graded, and not beside others as one student's.

    @property
    def is_folder(self) -> bool:
        return bool(self.children) or not self.files


def find_senders(
    paths: Sequence[Path],
    intake: Intake,
    roster: Roster,
    names: FileNames,
    readers: Sequence[DownloadReader],
    only: str | None = None,
    starts_with_class: bool = False,
) -> list[Sender]:
    """With `only`, every file is that student's. `starts_with_class` reads the first path as if it were alone."""
    paths = list(dict.fromkeys(Path(os.path.abspath(path)) for path in paths))
    beside: defaultdict[Path, _Entry] = defaultdict(lambda: _Entry("", ""))
    for path, label in zip(paths, labels_of(paths), strict=True):
        is_alone = path == paths[0] and (len(paths) == 1 or starts_with_class)
        top = beside[path.parent].children[path.name] = _tree(path, label, intake.find(path, is_alone), names, is_alone)
        top.may_be_a_class = is_alone or any(each.fullmatch(stem(top.name)) for each in (BATCH, DRIVE))

    sorter = _Sorter(roster, readers)
    senders: dict[object, Sender] = {}
    receipts: dict[Sender, str] = {}
    for folder in beside.values():
        for entry, sender in sorter.among_paths(folder):
            origin = Origin(only) if only else sender.origin
            sender.origin = origin
            key = entry if origin.is_nameless else (sender.download, origin.id, origin.name)
            sender = senders.setdefault(only or key, sender)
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
    def __init__(self, roster: Roster, readers: Sequence[DownloadReader]) -> None:
        self._roster, self._readers = roster, readers

    def among_paths(self, folder: _Entry) -> Owned:
        """The paths given from one folder may be a download's entries, as after `tictac grade download/*`."""
        origins = self._origins(folder)
        if all(origin.may_fit_by_chance and _holds_a_class(folder.children[name]) for name, origin in origins.items()):
            origins = {}
        for name, entry in folder.children.items():
            if name in origins:
                yield entry, Sender(origins[name], folder)
            elif not (origins and name == "index.html"):
                yield from self._inside(entry, entry.may_be_a_class)

    def _inside(self, folder: _Entry, may_be_a_class: bool) -> Owned:
        if folder.is_all_of_one:
            yield folder, _sender_of_all(folder)
            return
        origins = self._origins(folder)
        yield from ((folder.children[name], Sender(origin, folder)) for name, origin in origins.items())
        rest = [each for name, each in folder.children.items() if name not in origins]
        batches = {each for each in rest if self._is_a_batch(each) or (may_be_a_class and _is_a_pile(each))}
        if not origins and not batches:
            filled = [entry for entry in rest if entry.files]
            if len(filled) == 1 and self._is_a_wrapper(filled[0], may_be_a_class):
                yield from self._inside(filled[0], may_be_a_class)
                return
            if (folder.files and not rest) or _is_one_students(rest, may_be_a_class):
                yield folder, _sender_of_all(folder)
                return
        repository = folder.name.removesuffix(".zip").removesuffix("submissions")  # GitHub Classroom's prefix
        for entry in rest:
            if entry in batches:
                yield from self._inside(entry, _is_a_pile(entry))
            elif not (origins and entry.name == "index.html"):
                is_folder = entry.is_folder and not is_zip(entry.name)
                name = entry.name if is_folder else entry.person or stem(entry.name)
                name = name.removeprefix(repository) if repository.endswith("-") else name
                origin = Origin(name, is_nameless=not (is_folder or entry.person))
                yield entry, Sender(origin, None, is_out_of_place=bool(origins))

    def _origins(self, folder: _Entry) -> dict[str, Origin]:
        if folder.origins is None:
            names = [name for name in folder.children if len(name) <= LONGEST_NAME]
            found = max((read(names, self._roster) for read in self._readers if names), key=len, default={})
            # Moodle names a download after its course, and comp_101_2026_week3.zip could pass for a file of Canvas's.
            are_downloads = all(self._holds_a_download(folder.children[name]) for name in found)
            folder.origins = {} if are_downloads else found
        return folder.origins

    def _holds_a_download(self, entry: _Entry) -> bool:
        origins = self._origins(entry).values()
        if not origins:
            return any(map(self._holds_a_download, entry.children.values()))
        is_sure = any(not each.may_fit_by_chance or self._is_known(each.name) for each in origins)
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

    def _is_a_wrapper(self, entry: _Entry, may_be_a_class: bool) -> bool:
        """Whether the one folder or zip that holds everything is not one student's."""
        inside = [each for each in entry.children.values() if each.files]
        if entry.is_all_of_one or self._is_known(entry.person):
            return False
        if self._origins(entry) or (may_be_a_class and _has_copies(inside)):
            return True
        return len(inside) > 1 and not _is_one_students(inside, may_be_a_class=False)


def _sender_of_all(entry: _Entry) -> Sender:
    """A loose file with no name in it goes by its folder's, unless that is a folder of several students' work."""
    if not entry.person and BATCH.fullmatch(entry.parent) and not entry.is_folder:
        return Sender(Origin(stem(entry.name), is_nameless=True), None)
    return Sender(Origin(entry.person or entry.parent), None)


def _has_copies(entries: Iterable[_Entry]) -> bool:
    """Several files for one lesson, with no name on them, as when a class's work is saved to one folder."""
    lessons = [each.lesson for each in entries if each.lesson and not each.person and _is_code(each)]
    return len(lessons) > len(set(lessons))


def _is_a_pile(entry: _Entry) -> bool:
    return bool(BATCH.fullmatch(stem(entry.name))) and _has_copies(entry.children.values())


def _is_code(entry: _Entry) -> bool:
    """A notebook from Colab may have no extension."""
    is_bare = entry.lesson and "." not in entry.name
    return not entry.is_folder and bool(is_bare or re.search(r"\.(ipynb|py)\b", entry.name.lower()))


def _holds_a_class(entry: _Entry) -> bool:
    work = [each for each in entry.children.values() if each.is_folder or each.name.lower().endswith(".ipynb")]
    return len({each.person for each in work} - {""}) > 1


def _is_one_students(entries: list[_Entry], may_be_a_class: bool) -> bool:
    """Whether a folder's contents are one person's work."""
    if may_be_a_class and sum(each.is_all_of_one for each in entries) > 1:
        return False
    code = list(filter(_is_code, entries))
    if not code:
        return bool(entries) and all(not each.person and not each.name[-1].isdigit() for each in entries)
    if may_be_a_class and _has_copies(code):
        return False
    lessons = [each.lesson for each in code if each.lesson and not each.person]
    # A script with another name may be a student's own helper, unless a lesson's name is in it.
    helpers = [e for e in code if e.name.lower().endswith(".py") and not (e.lesson and may_be_a_class)]
    named = [each for each in entries if each.person and each not in helpers]
    if lessons:
        return len(set(lessons)) > len(named) or (not may_be_a_class and set(code).isdisjoint(named))
    return not any(each.person for each in entries) and not (may_be_a_class and len(code) > 1)
