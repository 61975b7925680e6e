"""A sandbox made of Pyodide, which is Python in WebAssembly, run by Deno. It works alike on every system."""

import json
import queue
import subprocess
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from tictac.sandbox import downloads, wasm_image
from tictac.sandbox.protocol import PROTECTIONS, STALL_SECONDS, Job, Reply, SandboxError, WorkerSpec

SLOWDOWN = 4  # Python is about this much slower there. Time limits grow by as much, and its clock runs as much slower.

CRASHED: dict[str, Any] = {"text": "", "ending": "stopped", "goesOn": False}


class WasmSandbox:
    """It keeps one Deno for each job that runs at once. Each job gets a new JavaScript isolate, and a new Python."""

    protections = frozenset(PROTECTIONS)

    def __init__(self, scratch: Path, worker: WorkerSpec) -> None:
        self._worker, self._snapshots = worker, Path(tempfile.mkdtemp(dir=scratch))
        self._lock = threading.Lock()  # for making snapshots
        self._image: Path | None = None
        self._snapshot: Path | None = None
        self._prepared: set[str] = set()
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._idle: queue.SimpleQueue[subprocess.Popen[bytes]] = queue.SimpleQueue()
        self._hosts: list[subprocess.Popen[bytes]] = []
        self._is_stopped = False

    def run(self, job: Job) -> Reply:
        try:
            image, snapshot = self._snapshot_for(job)
            host = self._host(image)
        except (downloads.DownloadError, OSError) as error:
            raise SandboxError(str(error)) from error
        seconds = {"cpu": job.seconds, "stall": STALL_SECONDS, "wait": job.longest_wait, "total": job.total_seconds}
        request = {
            "runtime": str(downloads.pyodide()),
            "image": str(image),
            "snapshot": str(snapshot),
            "request": json.dumps(job.task),
            "memory": job.memory,
            "mostOutput": job.most_output,
            "slowdown": SLOWDOWN,
            "seconds": {name: limit * SLOWDOWN for name, limit in seconds.items()},
        }
        assert host.stdin is not None and host.stdout is not None
        with suppress(OSError):  # If it has stopped, its log says why.
            host.stdin.write(json.dumps(request).encode() + b"\n")
            host.stdin.flush()
        if not host.stdout.readline():  # That line comes before any untrusted code has run.
            host.wait()
            self._log.seek(0)
            raise SandboxError(self._log.read().decode(errors="replace").strip()[-1000:] or "its process was killed")
        line = host.stdout.readline()
        reply = json.loads(line) if line.endswith(b"\n") else CRASHED
        if reply["goesOn"]:
            self._idle.put(host)
        else:
            host.kill()
        return Reply(reply["text"].removesuffix("\n").split("\n"), reply["ending"])

    def stop(self) -> None:
        self._is_stopped = True
        for host in self._hosts:
            host.kill()

    def close(self) -> None:
        self.stop()
        for host in self._hosts:
            with suppress(OSError):
                host.communicate()
        self._log.close()

    def _snapshot_for(self, job: Job) -> tuple[Path, Path]:
        with self._lock:
            self._image = self._image or wasm_image.image_for(self._worker)
            needs = [each for each in job.needs if each not in self._prepared]
            if self._snapshot is None or needs:
                before = self._snapshot or self._image / wasm_image.SNAPSHOT
                after = self._snapshots / f"{len(self._prepared) + len(needs)}.bin"
                request = {"worker": self._worker.name, "settings": self._worker.settings, "needs": needs}
                wasm_image.take_snapshot(self._image, before, "prepare", request, after)
                self._snapshot = after
                self._prepared.update(needs)
            return self._image, self._snapshot

    def _host(self, image: Path) -> "subprocess.Popen[bytes]":
        if self._is_stopped:
            raise SandboxError("it was stopped")
        with suppress(queue.Empty):
            return self._idle.get_nowait()
        host = subprocess.Popen(
            wasm_image.deno_command(wasm_image.SCRIPTS / "host.mjs", image, self._snapshots),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            cwd=self._snapshots,
            env=wasm_image.deno_environment(),
            start_new_session=True,
        )
        self._hosts.append(host)
        return host
