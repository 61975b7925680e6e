"""Finds the files in folders and zips. Members are unpacked under numbers, so a zip's paths never touch the disk."""

import os
import re
import stat
import zipfile
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from tictac.checker.loading.documents import LARGEST_FILE
from tictac.grading import GradingError

MEGABYTE = 2**20
LARGEST_DOWNLOAD = 4_000 * MEGABYTE  # unpacked
LARGEST_INNER_ZIP = 200 * MEGABYTE  # packed; and unpacked, together with any zips inside it
MOST_FILES_IN_DOWNLOAD = 200_000
MOST_FILES_IN_INNER_ZIP = 5_000
DEEPEST_ZIP = 4
DEEPEST_FOLDER = 30

SKIPPED_FOLDERS = {"__macosx", "__pycache__", "venv", "site-packages", "node_modules"}
SKIPPED_FILES = re.compile(
    r"(readme|license|licence)(\.\w+)?|requirements\.txt|tictac-course.*\.json|thumbs\.db|desktop\.ini|.*-checkpoint\.ipynb"
    r"|.*\.(md|toml|ya?ml|cfg|lock|pyc)"
)
# What a student's copy of this project holds that is not their work. It includes the model answers.
KITS_OWN = {"tictac", "solutions", "tests", "tools", "benchmarks", "examples", "docs", "start.py"}
BOTH_COPIES = {("notebooks", "play.ipynb"), ("solutions", "play.ipynb")}

Parts = tuple[str, ...]


@dataclass(frozen=True)
class Found:
    """A file, or (with neither `path` nor `problem`) a folder that may have nothing in it."""

    parts: Parts  # its place under the PATH that it was found in
    path: Path | None = None
    problem: str | None = None


@dataclass
class _Allowance:
    size: int
    files: int

    def covers(self, size: int, files: int) -> bool:
        self.size -= size
        self.files -= files
        return self.size >= 0 and self.files >= 0


class Intake:
    def __init__(self, scratch: Path, excluded: Collection[Path] = ()) -> None:
        self._scratch = scratch
        self._excluded = {path.resolve() for path in excluded}
        self._numbers = count()
        self._download = Path()
        self._left = _Allowance(0, 0)  # for the whole download, with its students' own zips

    def find(self, path: Path, is_alone: bool = False) -> list[Found]:
        """Everything in a folder or a zip; or, for any other file, just that."""
        self._download, self._left = path, _Allowance(LARGEST_DOWNLOAD, MOST_FILES_IN_DOWNLOAD)
        if os.path.isdir(path):
            found = list(self._in_folder(path, ()))
        elif is_zip(path.name):
            found = list(self._in_zip(Found((), path), None, depth=1))
        else:
            return [_checked(Found((), path.resolve()))]
        if is_alone and found and not found[0].parts:  # Among several paths, it could be one student's.
            raise GradingError(f"{path} cannot be graded. {found[0].problem}")
        return _without_the_kit(found)

    def _spend(self, size: int, files: int) -> None:
        if not self._left.covers(size, files):
            limits = f"{LARGEST_DOWNLOAD // MEGABYTE:,} MB unpacked, or {MOST_FILES_IN_DOWNLOAD:,} files"
            raise GradingError(f"{self._download} holds more than {limits}. Grade it in parts.")

    def _in_folder(self, folder: Path, parts: Parts) -> Iterator[Found]:
        try:
            with os.scandir(folder) as entries:
                children = sorted(
                    (Path(each), each.is_symlink(), each.is_dir(follow_symlinks=False)) for each in entries
                )
        except OSError as error:
            yield Found(parts, problem=f"The folder cannot be opened: {error.strerror}.")
            return
        self._spend(0, len(children))
        for child, is_link, is_folder in children:
            place = (*parts, child.name)
            if _is_skipped(place) or Path(os.path.realpath(child)) in self._excluded:
                continue
            if is_link:  # It could point at anything of the instructor's.
                yield Found(place, problem="It is a link to another file, and links are not followed.")
            elif not is_folder:
                yield from self._opened(_checked(Found(place, child)), None, depth=1)
            elif len(place) > DEEPEST_FOLDER:
                yield Found(place, problem=f"It is more than {DEEPEST_FOLDER} folders deep.")
            else:
                yield Found(place)
                yield from self._in_folder(child, place)

    def _opened(self, file: Found, allowance: _Allowance | None, depth: int) -> Iterator[Found]:
        if file.path is None or not is_zip(file.parts[-1]):
            yield file
        elif depth > DEEPEST_ZIP:
            yield replace(file, path=None, problem=f"Zips are nested more than {DEEPEST_ZIP} deep.")
        else:
            yield from self._in_zip(file, allowance or _Allowance(LARGEST_INNER_ZIP, MOST_FILES_IN_INNER_ZIP), depth)

    def _in_zip(self, file: Found, allowance: _Allowance | None, depth: int) -> Iterator[Found]:
        """A student's own zip has an `allowance`, so that one cannot use up the class's."""
        assert file.path is not None
        try:
            archive = zipfile.ZipFile(file.path)
        except PermissionError as error:
            yield replace(file, path=None, problem=f"It cannot be opened: {error.strerror}.")
            return
        except Exception:  # zipfile has many ways to say that a file is damaged.
            yield replace(file, path=None, problem="The zip is cut short or damaged.")
            return
        with archive:
            members = [(_parts_of(member), member) for member in archive.infolist()]
            members = sorted((each for each in members if each[0] and not _is_skipped(each[0])), key=lambda m: m[0])
            size = sum(m.file_size for parts, m in members if m.file_size <= _largest(parts[-1]))
            if allowance and not allowance.covers(size, len(members)):
                limits = f"{LARGEST_INNER_ZIP // MEGABYTE:,} MB or {MOST_FILES_IN_INNER_ZIP:,} files"
                yield replace(file, path=None, problem=f"The zip unpacks to more than {limits}.")
                return
            self._spend(size, len(members))
            if not members:
                yield replace(file, path=None, problem="The zip has no work in it.")
            for parts, member in members:
                unpacked = self._unpacked(archive, member, (*file.parts, *parts))
                yield from self._opened(unpacked, allowance, depth + 1)

    def _unpacked(self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, parts: Parts) -> Found:
        if len(parts) > DEEPEST_FOLDER:
            return Found(parts[:DEEPEST_FOLDER], problem=f"It is more than {DEEPEST_FOLDER} folders deep.")
        if member.is_dir():
            return Found(parts)
        if member.file_size > _largest(parts[-1]):
            return Found(parts, problem=_too_big(parts[-1]))
        if member.flag_bits & 1:
            return Found(parts, problem="It is locked with a password.")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # Others unpack without a bound.
            return Found(parts, problem="It is packed by an unusual method. Zip it again in the ordinary way.")
        try:
            with archive.open(member) as packed:
                data = packed.read(member.file_size)
        except Exception:
            return Found(parts, problem="Its part of the zip is damaged.")
        path = self._scratch / str(next(self._numbers))
        path.write_bytes(data)
        return Found(parts, path)


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _largest(name: str) -> int:
    return LARGEST_INNER_ZIP if is_zip(name) else LARGEST_FILE


def _too_big(name: str) -> str:
    return f"It is larger than {_largest(name) // MEGABYTE} MB."


def _checked(file: Found) -> Found:
    assert file.path is not None
    try:
        details = file.path.stat()
    except OSError as error:
        return replace(file, path=None, problem=f"It cannot be opened: {error.strerror}.")
    if not stat.S_ISREG(details.st_mode):
        return replace(file, path=None, problem="It is not an ordinary file.")
    return (
        replace(file, path=None, problem=_too_big(file.path.name))
        if details.st_size > _largest(file.path.name)
        else file
    )


def _parts_of(member: zipfile.ZipInfo) -> Parts:
    name = member.filename
    if not member.flag_bits & 0x800:  # Many tools write UTF-8 without saying so.
        try:
            name = name.encode("cp437").decode("utf-8")
        except UnicodeError:
            name = member.filename
    return tuple(part for part in re.split(r"[/\\]", name) if part not in ("", ".", ".."))


def _is_skipped(parts: Parts) -> bool:
    hidden = any(part.startswith(".") or part.lower() in SKIPPED_FOLDERS for part in parts)
    return hidden or SKIPPED_FILES.fullmatch(parts[-1].lower()) is not None


def _without_the_kit(found: list[Found]) -> list[Found]:
    clones = {file.parts[:-3] for file in found if file.parts[-3:] == ("tictac", "game", "rules.py")}
    # Part of a clone may have the two folders of lessons, and nothing else.
    lessons = Counter(file.parts[:-2] for file in found if file.parts[-2:] in BOTH_COPIES)
    clones |= {folder for folder, count in lessons.items() if count == len(BOTH_COPIES)}
    return [
        file
        for file in found
        if not any(part in KITS_OWN and file.parts[:place] in clones for place, part in enumerate(file.parts))
    ]
