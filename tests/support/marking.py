"""Giving marks as the review's page does, and running the review."""

import json
import os
import re
import subprocess
import sys
import uuid
from contextlib import contextmanager
from urllib.request import ProxyHandler, Request, build_opener

from tictac.grading.marks.store import open_store
from tictac.grading.review.actions import Review


def request_for(book, action, students, exercise="", **more):
    rows = [row for row in book.rows if row.student.name in ([students] if isinstance(students, str) else students)]
    assert rows or not students, [row.student.name for row in book.rows]
    targets = [[row.people[0], row.markables[exercise].work] for row in rows]
    return {"action": action, "exercise": exercise, "targets": targets, "revision": [0, 0], **more}


def ask(out, action, students=(), exercise="", publish=True, **more):
    """One request, with no server."""
    with open_store(out) as store:
        review = Review(out, store)
        reply = review.answer(request_for(review.publisher.current().book, action, students, exercise, **more))
        if publish:
            review.publisher.publish()
    return reply


def mark(out, students, exercise, scope="", publish=True, **values):
    return ask(out, "mark", students, exercise, publish, edit=str(uuid.uuid4()), version=1, scope=scope, values=values)


def marks_in(out):
    """The points and comment that count, by student and exercise, as results.json has them."""
    found = {}
    for student in json.loads((out / "results.json").read_bytes())["students"]:
        for name, each in {"": student, **student["exercises"]}.items():
            if each.get("given") is not None or each.get("comment"):
                found[student["student"], name] = each["given"], each["comment"]
    return found


@contextmanager
def review_server(out):
    """Yields the process, with the address that it prints as `address`."""
    command = [sys.executable, "-m", "tictac", "review", str(out), "--no-browser"]
    environment = os.environ | {"JUPYTER_RUNTIME_DIR": str(out.parent / "runtime"), "PYTHONUNBUFFERED": "1"}
    server = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)
    try:
        server.address = next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
        yield server
    finally:
        server.terminate()
        server.communicate(timeout=60)


def fetch(address, body=None, **headers):
    data = None if body is None else body if isinstance(body, bytes) else json.dumps(body).encode()
    request = Request(address, data, {"Content-Type": "application/json"} | headers)
    with build_opener(ProxyHandler({})).open(request) as response:
        return response.read().decode()


def page_data(address):
    return json.loads(re.search(r'<script id="data" type="application/json">(.*?)</script>', fetch(address))[1])
