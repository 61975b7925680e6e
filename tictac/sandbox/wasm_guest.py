"""What Pyodide runs. Its memory is saved after `start`, and after each `prepare`. Each job gets a copy."""

import gc
import json
import os
import sys
import time
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from tictac.sandbox.job import run_job
from tictac.sandbox.protocol import Worker

# As in web/js/sandbox.
REQUEST, RESULTS, TIMER = "/request.json", "/dev/results", "/dev/timer"
BRIDGE = ("js", "pyodide_js", "pyodide", "_pyodide", "_pyodide_core")

_worker: list[Worker] = []


def start() -> None:
    gc.disable()
    resolve_name(_request()["worker"]).warm_up()
    # A job's calls to JavaScript end it. This only takes away those that ordinary code would make by accident.
    time.sleep = getattr(time.sleep, "__wrapped__", time.sleep)
    sys.meta_path[:] = [each for each in sys.meta_path if not type(each).__module__.startswith("_pyodide")]
    sys.modules.update(dict.fromkeys(BRIDGE))  # type: ignore[arg-type]
    gc.freeze()


def prepare() -> None:
    request = _request()
    if not _worker:
        _worker.append(resolve_name(request["worker"])(*request["settings"]))
    for need in request["needs"]:
        _worker[0].prepare(need)
    gc.freeze()


def run() -> None:
    task, timer = _request(), os.open(TIMER, os.O_WRONLY)

    def start_timer() -> None:
        os.write(timer, b".")

    run_job(_worker[0], task, os.open(RESULTS, os.O_WRONLY), start_timer)


def _request() -> Any:
    request = json.loads(Path(REQUEST).read_bytes())
    os.remove(REQUEST)
    return request
