"""Marking, importing, regrading, new work and kills, in any order, beside a plain model of what must hold."""

import itertools
import json
import re
import shutil
import tempfile
from contextlib import chdir, suppress
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from tests.support.classes import lay_out, run
from tests.support.marking import mark, marks_in
from tictac.grading import replacing
from tictac.grading.marks.store import Store
from tictac.grading.publishing import bring_up_to_date

NAMES = {11: "Ann Lee", 12: "Ann Lee", 13: "Bo Ek"}  # by Moodle's id
# Two students may give the same answer. Neither wrong one is right for either mark.
ANSWERS = ["def other(mark): return mark", "def other(mark): return 'Z'"]
students, exercises = st.sampled_from(list(NAMES)), st.sampled_from(["other", ""])
kills = st.none() | st.integers(0, 14)


class Killed(BaseException):
    """Nothing catches it, and a store that is closed with a transaction open loses that, as after a real kill."""


def dying_at(step):
    """Stops at that write to the store or move of a file."""
    steps = itertools.count()

    def guarded(real):
        def call(*arguments):
            if next(steps) == step:
                raise Killed
            return real(*arguments)

        return call

    return patch.object(Store, "put", guarded(Store.put)), patch.object(
        replacing, "replace_file", guarded(replacing.replace_file)
    )


class Term(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.out = self.folder / "out"
        self.work = dict.fromkeys(NAMES, 0)  # what each would hand in now
        self.marks = {}  # the comment, by student, exercise and work
        self.numbers = itertools.count()
        self.domain = "x"

    def teardown(self):
        try:
            for version in range(len(ANSWERS) if self.out.exists() else 0):  # Every mark is still there for its work.
                self.work = dict.fromkeys(NAMES, version)
                self.grade(set(NAMES), True, None)
        finally:
            shutil.rmtree(self.folder)

    def rows(self):
        """Each student's name in the results, by their id."""
        results = json.loads((self.out / "results.json").read_bytes())
        return {int(each["id"]): each["student"] for each in results["students"] if each["id"]}

    def comment_for(self, student):
        return f"<{student}:{next(self.numbers)}>"

    def run_command(self, *arguments, kill=None):
        first, second = dying_at(kill)
        with chdir(self.folder), suppress(Killed), first, second:
            result = run(*arguments)
            assert result.exit_code == 0, result.output
            return True
        bring_up_to_date(self.out)
        return False

    def hand_in(self, who):
        shutil.rmtree(self.folder / "class", ignore_errors=True)
        files = {f"class/{NAMES[id]}_{id}_assignsubmission_file/a.py": ANSWERS[self.work[id]] for id in who}
        rows = [f"Participant {id},{name},s{id}@{self.domain}.edu,,10,Yes," for id, name in NAMES.items()]
        heading = "Identifier,Full name,Email address,Grade,Maximum Grade,Grade can be changed,Feedback comments"
        lay_out(self.folder, files | {"w.csv": "\n".join([heading, *rows])})

    def graded_work(self):
        results = json.loads((self.out / "results.json").read_bytes())
        pages = {id: self.out / each["feedback"] for each in results["students"] if (id := int(each["id"] or 0))}
        return {id: int("&#39;Z&#39;</pre>" in page.read_text("utf-8")) for id, page in pages.items()}, pages

    def check(self):
        (work, pages), names = self.graded_work(), self.rows()
        wanted = {
            (names[id], exercise): (0.5, comment)
            for (id, exercise, version), comment in self.marks.items()
            if work.get(id) == version
        }
        assert marks_in(self.out) == wanted
        for id, page in pages.items():
            assert set(re.findall(r"&lt;(\d+):", page.read_text("utf-8"))) <= {str(id)}
        sheet = self.out / "moodle.csv"
        for row in sheet.read_text("utf-8").split("Participant ")[1:] if sheet.exists() else ():
            assert set(re.findall(r"&lt;(\d+):", row)) <= {row[:2]}

    @initialize(with_worksheet=st.booleans())
    def begin(self, with_worksheet):
        self.grade(set(NAMES), with_worksheet, None)

    @rule(who=st.sets(students, min_size=1), with_worksheet=st.booleans(), kill=kills)
    def grade(self, who, with_worksheet, kill):
        self.hand_in(who)
        options = ["--worksheet", "w.csv"] if with_worksheet else []
        if self.run_command("grade", "class", "--out", "out", *options, kill=kill):
            assert self.graded_work()[0] == {id: self.work[id] for id in who}
        self.check()

    @rule(student=students)
    def change_work(self, student):
        self.work[student] = 1 - self.work[student]

    @rule()
    def change_emails(self):
        self.domain += "x"

    @rule(student=students, exercise=exercises, is_killed=st.booleans())
    def mark(self, student, exercise, is_killed):
        if student in self.rows():
            comment = self.marks[student, exercise, self.graded_work()[0][student]] = self.comment_for(student)
            mark(self.out, self.rows()[student], exercise, publish=not is_killed, points=0.5, comment=comment)
            bring_up_to_date(self.out)
            self.check()

    @rule(student=students, exercise=exercises, kill=kills)
    def import_and_regrade(self, student, exercise, kill):
        self.hand_in(set(NAMES))
        comment = self.comment_for(student)
        lay_out(self.folder, {"a.csv": f"student,exercise,points,comment\n{student},{exercise},0.5,{comment}"})
        is_done = self.run_command("regrade", "out", "--adjust", "a.csv", kill=kill)
        if is_done or comment in json.dumps(list(marks_in(self.out).values())):  # A kill leaves all of it or none.
            self.marks[student, exercise, self.work[student]] = comment
        self.check()


@pytest.mark.slow
@pytest.mark.parametrize("examples", [4, pytest.param(40, marks=pytest.mark.slow)])
def test_no_mark_is_lost_or_misplaced(remembered_marking, examples):
    limits = settings(max_examples=examples, stateful_step_count=25, suppress_health_check=list(HealthCheck))
    run_state_machine_as_test(Term, settings=limits)
