"""One job, as it runs inside any sandbox."""

import gc
import json
import os
import random
from collections.abc import Callable
from functools import partial
from typing import Any

from tictac.sandbox.protocol import Worker


def send(channel: int, **message: Any) -> None:
    line = json.dumps(message).encode() + b"\n"
    while line:
        line = line[os.write(channel, line) :]


def run_job(worker: Worker, task: Any, channel: int, start_timer: Callable[[], None]) -> None:
    try:
        gc.enable()
        random.seed()
        nowhere = os.open(os.devnull, os.O_RDWR)
        for standard in (0, 1, 2):
            os.dup2(nowhere, standard)
        worker.run(task, partial(send, channel), start_timer)
        send(channel, finished=True)
    except MemoryError:
        pass
    except Exception as error:
        send(channel, error=f"{type(error).__name__}: {error}")
