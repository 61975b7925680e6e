"""Awkward classes in every platform's layout: each student gets their own grade, or the instructor is told."""

import csv
import io
import random
import re
from dataclasses import dataclass, field
from itertools import count

import pytest

from tests.support.classes import graded_with
from tests.support.course import LESSONS
from tictac.checker.result import Result
from tictac.grading.judging import pool

FIRST = ["Ann", "Lee", "Zoë", "Zoe", "Jo Ann", "Joann", "José", "Bo_2", "雷", "Anon"]
LAST = ["Lee", "Ann", "Ng", "O'Neil", "Park-Ng", "de la Cruz", "Smith 3", "x_1"]
GROUPS = ["Team 1", "team_1", "Team_2", "Team 1.1", "Team 11", "red_team", "7", "Équipe_2026", "Ann Lee"]
EXERCISES = [exercise.name for lesson in LESSONS[1:9] for exercise in lesson.exercises]
LAYOUTS = ["canvas", "canvas groups", "moodle", "moodle groups", "blackboard", "brightspace", "github", "folders"]


@dataclass(eq=False)
class Person:
    first: str
    last: str
    login: str
    canvas: int
    school: int
    participants: list[int]  # in each of two assignments
    group: str
    passes: list[int] = field(default_factory=list)  # of each file that is theirs. Nobody else's file passes as many

    @property
    def name(self):
        return f"{self.first} {self.last}"


@pytest.fixture(autouse=True)
def quick_marking(monkeypatch):
    """A file here is just the number of exercises that it passes."""

    def mark_all(_pool, hand_ins, _on_file):
        def answers(file):
            passed = EXERCISES[: int(file.path.read_text())]
            return {name: pool.Answer(Result(name, "passed"), "") for name in passed}

        return {file: pool.JudgedFile(file, answers(file)) for files in hand_ins for file in files}

    monkeypatch.setattr(pool.Pool, "mark_all", mark_all)


def made_up_class(rng):
    size = rng.randint(2, 7)
    small = rng.choice([1, 1001])  # All kinds of id are drawn from the same few numbers, so they collide.
    canvas, school, week_3, week_4 = (rng.sample(range(small, small + size + 2), size) for _ in range(4))
    firsts, lasts, groups = rng.sample(FIRST, 4), rng.sample(LAST, 3), rng.sample(GROUPS, 3)
    logins = rng.sample(["alee", "a_lee", "b_lee", "lee", "a.lee", "ann-lee", "s_1", "s_2", "zng3"], size)
    week_4 = [id + 50 for id in week_4]  # One site never gives a participant id out twice.
    return [
        Person(rng.choice(firsts), rng.choice(lasts), login, *ids[:2], ids[2:], rng.choice(groups))
        for login, *ids in zip(logins, canvas, school, week_3, week_4, strict=True)
    ]


def entry(layout, owners, week, serial, rng):
    person = owners[0]
    file = rng.choice(["03_turns.ipynb", "work_1_2.ipynb", f"{person.school + 20230000}_hw.ipynb"])
    match layout:
        case "canvas" | "canvas groups":
            name = person.group if layout == "canvas groups" else f"{person.last}, {person.first}"
            name = re.sub(r"\W", "", re.sub(r"_(\d+)_", r"\1", name).lower())
            return f"{name}_{rng.choice(['', 'LATE_'])}{person.canvas}_{serial}_{file}"
        case "moodle":
            return f"{person.name.replace('_', ' ')}_{person.participants[week]}_assignsubmission_file/{serial}{file}"
        case "moodle groups":  # The group's id is some other participant's.
            id = person.participants[0] + 1
            return f"{person.group.replace('_', ' ')}_{id}_assignsubmission_file_{serial}{file}"
        case "blackboard":
            return f"Week_{week}_{person.login}_attempt_2026-03-01-10-00-{serial % 60:02}_{file}"
        case "brightspace":
            return f"{person.canvas}-90{week} - {person.name} - Mar 1, 2026 10{serial % 60:02} AM/{file}"
        case "github":
            return f"week{week}-submissions/week{week}-{person.login}/{serial}/{file}"
    return f"{rng.choice([person.name, person.login, f'{person.last}_{person.first}'])}/{serial}/03_turns.ipynb"


def sheet(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def class_lists(layout, people, rng):
    """The files, and the options that give them. Every list has each student's email, by which the test finds them."""
    group = (lambda person: person.group) if "groups" in layout else (lambda person: "")
    if layout.startswith("moodle") and rng.random() < 0.7:
        heading = ["Identifier", "Full name", "Email address", "Status", "Group", "Grade", "Maximum Grade"]
        rows = [[f"Participant {p.participants[0]}", p.name, f"{p.login}@x.edu", "", group(p), "", 29] for p in people]
        return {"list.csv": sheet([heading, *rows])}, ["--worksheet", "list.csv"]
    if layout.startswith("canvas") and rng.random() < 0.7:
        top = [["Student", "ID", "SIS User ID", "Email", "Group", "Week (5)"], ["Points Possible", *[""] * 4, 29]]
        rows = [[f"{p.last}, {p.first}", p.canvas, p.school, f"{p.login}@x.edu", group(p)] for p in people]
        return {"list.csv": sheet(top + rows)}, ["--roster", "list.csv"]
    rows = [[p.first, p.last, p.school, f"{p.login}@x.edu", group(p)] for p in people]
    return {"list.csv": sheet([["First name", "Surname", "ID", "Email", "Group"], *rows])}, ["--roster", "list.csv"]


def hand_in(layout, people, rng):
    senders = [[person] for person in people]
    if "groups" in layout:
        senders = [[each for each in people if each.group == name] for name in sorted({p.group for p in people})]
    passes, serials = iter(rng.sample(range(1, len(EXERCISES) + 1), len(EXERCISES))), count(55501)
    files = {}
    for week, download in enumerate(
        ["COMP_101_2026_S1-Week 3-4567.zip", "comp_101_2026_week4.zip"][: rng.randint(1, 2)]
    ):
        for owners in [senders[0], *rng.choices(senders, k=len(senders))]:  # Some hand in twice, and some never.
            number = next(passes)
            files.setdefault(download, {})[entry(layout, owners, week, next(serials), rng)] = str(number)
            for person in owners:
                person.passes.append(number)
    if rng.random() < 0.5:
        person, number = rng.choice(people), next(passes)
        person.passes.append(number)
        files[f"late/{rng.choice([person.name, person.login])}/03_turns.ipynb"] = str(number)
    return files


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
def test_nobody_gets_another_students_grade(tmp_path, layout):
    right = total = 0
    for seed in range(25):
        rng = random.Random(f"{layout} {seed}")
        people = made_up_class(rng)
        files = hand_in(layout, people, rng)
        lists, options = class_lists(layout, people, rng)
        paths = sorted({name.split("/")[0] for name in files})
        graded = graded_with(tmp_path / str(seed), files | lists, *paths, *options, "--lessons", "1-8", "--out-of", 29)

        by_email = {student["email"]: student for student in graded.students.values()}
        unmatched = {name for name in graded.students if graded.listed(f"Not matched to a student: {name}: ")}
        on_the_list = {label for label, file in graded.files.items() if file["student"] in unmatched}
        listed_passes = {len(graded.files[label]["exercises"]) for label in on_the_list}
        uploaded = {}
        if (graded.out / "canvas.csv").exists():
            uploaded = {int(row[1]): row[3] for row in graded.sheet("canvas.csv")[2:]}
        elif (graded.out / "moodle.csv").exists():
            uploaded = {row[2]: row[5] for row in graded.sheet("moodle.csv")[1:]}
        for person in people:
            email = f"{person.login}@x.edu"
            score = by_email.get(email, {}).get("score")
            assert score == max(set(person.passes) - listed_passes, default=None), (seed, person, graded.terminal)
            sent = uploaded.get(person.canvas) or uploaded.get(email)
            assert not sent or float(sent) in person.passes, (seed, person, graded.terminal)
            assert not (sent and score) or float(sent) == score or listed_passes & set(person.passes)
            right += score == max(person.passes, default=None)
            total += 1
    assert right > 0.6 * total  # Listing everybody would pass the rest.
