"""Making a class's files, and grading them."""

import csv
import io
import json
import zipfile
from contextlib import chdir

from click.testing import CliRunner

from tictac.cli import main
from tictac.course.files import model_answers

OTHER = model_answers("03_turns")["other"]
WRONG_OTHER = "def other(mark):\n    return mark\n"


def lesson_03(passes):
    """A notebook that has this many of the lesson's three answers right."""
    return ipynb(*list(model_answers("03_turns").values())[:passes] or [WRONG_OTHER])


def worksheet(*rows, heading="Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Feedback comments"):
    return "\n".join([heading, *rows])


def graded_with(folder, files, *arguments):
    """Lay the files out, and grade there. A dictionary is a zip."""
    lay_out(folder, {name: zipped(data) if isinstance(data, dict) else data for name, data in files.items()})
    with chdir(folder):
        return Graded(folder / "out", *arguments)


def ipynb(*sources, minor=5, kernel="python3"):
    cells = [{"cell_type": "code", "source": source.splitlines(keepends=True), "outputs": []} for source in sources]
    metadata = {"kernelspec": {"name": kernel}}
    return json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": minor}, indent=1)


def zipped(files):
    contents = io.BytesIO()
    with zipfile.ZipFile(contents, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return contents.getvalue()


def lay_out(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return folder


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


class Graded:
    def __init__(self, out, *arguments, command="grade"):
        result = run("grade", *arguments, "--out", out) if command == "grade" else run(command, out, *arguments)
        assert result.exit_code == 0, result.output
        self.out, self.terminal = out, result.output
        self.results = json.loads((out / "results.json").read_text())
        self.students = {student["student"]: student for student in self.results["students"]}
        self.files = {entry["file"]: entry for entry in self.results["submissions"]}

    def statuses(self, student):
        return {name: grade["status"] for name, grade in self.students[student]["exercises"].items()}

    def scores(self):
        return {name: student["score"] for name, student in self.students.items()}

    def listed(self, *words):
        """The entries of the list to look at that have all these words."""
        return [each for each in self.results["warnings"] if all(word in each for word in words)]

    def sheet(self, name):
        return list(csv.reader(io.StringIO((self.out / name).read_bytes().decode("utf-8-sig"), newline="")))
