"""The options of `tictac grade`, and how a folder remembers them for `tictac regrade`."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from tictac.grading import GradingError

FOR_ONE_RUN = ("out", "adjust", "set_aside")
PATH_OPTIONS = {"course_folder": "--course", "roster": "--roster", "worksheet": "--worksheet"}


@dataclass(frozen=True)
class Options:
    paths: Sequence[Path]
    out: Path
    course_folder: Path | None = None
    programs: bool = False
    lessons: str | None = None
    roster: Sequence[Path] = ()
    worksheet: Path | None = None
    assignment: str | None = None
    out_of: float | None = None
    adjust: Sequence[Path] = ()
    set_aside: bool = False
    zero_absent: bool = False
    locate: bool = False
    seconds: float = 30.0
    jobs: int | None = None
    sandbox: str | None = None
    starts_with_class: bool = (
        False  # The first path was once graded alone. Adding late work must not change how it reads.
    )

    def as_data(self) -> dict[str, Any]:
        def stored(value: Any) -> Any:
            if isinstance(value, Path):
                place = {"absolute": os.path.abspath(value)}
                with suppress(ValueError):  # On Windows, it may be on another drive.
                    place["relative"] = os.path.relpath(value, self.out)
                return place
            return list(map(stored, value)) if isinstance(value, (list, tuple)) else value

        data = {each.name: stored(getattr(self, each.name)) for each in fields(self) if each.name not in FOR_ONE_RUN}
        if self.sandbox == "none":  # That has to be typed each time.
            del data["sandbox"]
        return data | {"starts_with_class": self.starts_with_class or len(self.paths) == 1}

    @classmethod
    def repeating(cls, data: dict[str, Any], out: Path, more: Sequence[Path], given: dict[str, Any]) -> "Options":
        """The last run's, with more paths, and with any that are `given` in their place."""

        def loaded(name: str, value: Any) -> Any:
            if isinstance(value, list):
                return [loaded(name, each) for each in value]
            if not isinstance(value, dict):
                return value
            # The results and the work may have been moved together.
            places = [os.path.abspath(out / value["relative"])] if "relative" in value else []
            if found := next(filter(os.path.exists, [*places, value["absolute"]]), None):
                return Path(found)
            if moved := [path for path in more if path.name == Path(value["absolute"]).name and name == "paths"]:
                return moved[0]
            other = f"give another as {PATH_OPTIONS[name]}" if name in PATH_OPTIONS else "give its new path"
            raise GradingError(f"The last run used {value['absolute']}, which is gone. Put it back, or {other}.")

        values = {name: loaded(name, value) for name, value in data.items() if name not in given} | given
        values.update(out=out, paths=list(dict.fromkeys([*values["paths"], *more])))
        return cls(**values)
