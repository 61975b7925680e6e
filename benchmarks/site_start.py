"""From opening a lesson on the site to its first check, against the site of release fc25e01.

python -m tictac site new                     and the same in a copy of that release, into old
python -m benchmarks.site_start new old
"""

import sys
import time
from statistics import median

from playwright.sync_api import expect

from benchmarks.checker import report
from tests.support.browser import Lab, answer, chromium_page, static_server
from tictac.course.course import load_course

START = "00_start_here.ipynb"
PREVIEW = "document.getElementById('tictac-preview')?.contentDocument?.querySelector('h1')"
ROUNDS = 7


def visit(lab: Lab, address: str) -> list[float]:
    """The seconds until the lesson is shown, until Python is ready, and until the first check has passed."""
    start, times = time.monotonic(), []
    lab.page.goto(f"{address}lab/index.html?path={START}", wait_until="commit")
    lab.page.wait_for_function(f"{PREVIEW} || window.jupyterapp?.shell.currentWidget?.context?.isReady")
    times.append(time.monotonic() - start)
    lab.wait_for_kernel()
    times.append(time.monotonic() - start)
    lab.run("from tictac import")
    expect(lab.run("def count_squares", answer("return size * size"))).to_contain_text("is right")
    return [*times, time.monotonic() - start]


def first_visit(site: str) -> list[float]:
    with static_server(site) as address, chromium_page(refusing=False) as page:
        return visit(Lab(page), address)


def coming_back(site: str, lessons: int) -> float:
    with static_server(site) as address, chromium_page(refusing=False) as page:
        lab = Lab(page)
        visit(lab, address)
        for lesson in load_course().lessons[1:lessons]:
            lab.go_to(f"{lesson.name}.ipynb").wait_for_kernel()
        page.wait_for_function("document.body.dataset.worksOffline")
        return min(visit(lab, address)[-1] for _ in range(2))


def main(new: str, old: str) -> None:
    runs = [(first_visit(new), first_visit(old)) for _ in range(ROUNDS)]  # In turn, as the machine's speed drifts.
    ours, theirs = ([median(stage) for stage in zip(*each, strict=True)] for each in zip(*runs, strict=True))
    for name, times in (("This site", ours), ("fc25e01", theirs)):
        print("{}: lesson shown at {:.1f} s, Python ready at {:.1f} s, first check at {:.1f} s.".format(name, *times))
    met = [
        report("To the lesson's text, against fc25e01", ours[0] / theirs[0], 0.6, "×"),
        report("To the first check, against fc25e01", ours[-1] / theirs[-1], 1, "×"),
        report("Coming back after six lessons, against one", coming_back(new, 6) / coming_back(new, 1), 1.25, "×"),
    ]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
