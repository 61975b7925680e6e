"""How long checks and cells take in the browser, and on this machine's Python.

python -m tictac site site
python -m benchmarks.site site
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.checker import report
from tests.support.browser import Lab, chromium_page, course_server, static_server
from tictac.course.course import load_course
from tictac.course.files import SOLUTIONS, answered_exercise

MOST_SECONDS = 5


def cell_times(address: str) -> dict[bool, list[tuple[float, str]]]:
    """The seconds that each cell of the solved lessons takes, by whether it is an exercise's."""
    times: dict[bool, list[tuple[float, str]]] = {True: [], False: []}
    with chromium_page() as page:
        lab = Lab(page).open(address)
        for lesson in load_course().lessons:
            for source, _, error, seconds in lab.run_lesson(SOLUTIONS / f"{lesson.name}.ipynb"):
                assert error is None, error
                name = answered_exercise(source)
                times[name is not None].append((seconds, name or f"{lesson.label}: {source.splitlines()[0][:30]}"))
    return times


def main(site: str) -> None:
    with tempfile.TemporaryDirectory() as scratch, course_server(Path(scratch) / "lessons") as address:
        here = cell_times(address)
    with static_server(site) as address:
        browser = cell_times(address)
    ratio = sum(seconds for seconds, _ in browser[True]) / sum(seconds for seconds, _ in here[True])
    print(f"The checks take {ratio:.1f} times as long in the browser.")
    figures = {
        "Slowest cell here": max(here[True] + here[False]),
        "Slowest check in the browser": max(browser[True]),
        "Slowest other cell in the browser": max(browser[False]),
    }
    met = [report(f"{what} ({which})", seconds, MOST_SECONDS, " s") for what, (seconds, which) in figures.items()]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
