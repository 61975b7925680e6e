"""`tictac referee FILE`: one whole program, played in the sandbox."""

import tempfile
from pathlib import Path

from tictac.course.course import Course
from tictac.grading.intake.senders import HandIn
from tictac.grading.judging.pool import Limits, Pool, Refereeing
from tictac.referee.verdict import Verdict, not_played


def referee_file(
    course: Course, path: Path, replies: list[str] | None, sandbox: str, seed: int | None = None
) -> Verdict:
    """It can import the scripts beside it. With a `seed`, the replies are only played once."""
    file = HandIn(path.name, path, None)
    beside = [HandIn(each.relative_to(path.parent).as_posix(), each, None) for each in _scripts_near(path)]
    with tempfile.TemporaryDirectory(prefix="tictac-referee-", ignore_cleanup_errors=True) as folder:
        pool = Pool(course, Path(folder), [], Limits(sandbox, jobs=1), Refereeing(replies, seed))
        marked = pool.mark_one(file, beside)
    advice = "For a program in another language, use --command."
    return not_played(f"{marked.reason} {advice}") if marked.verdict is None else marked.verdict


def _scripts_near(path: Path) -> list[Path]:
    return [each for pattern in ("*.py", "[!.]*/*.py") for each in path.parent.glob(pattern) if each != path]
