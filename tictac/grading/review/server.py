"""Serves the review on loopback. The token is in every address, and no cookie is set, so no other site can use it."""

import asyncio
import json
import secrets
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_runtime_dir, secure_write
from tornado import httpserver, netutil, web

from tictac.grading import GradingError
from tictac.grading.gradebook import digest
from tictac.grading.marks.store import explained, graded_store, locked, open_store
from tictac.grading.publishing import Publisher
from tictac.grading.reports import pages
from tictac.grading.review.actions import BadRequest, Review

HOST = "127.0.0.1"
LARGEST_REQUEST = 10 * 2**20
LOOK_SECONDS = 0.25  # between looks for new marks
RETRY_SECONDS = 2


class Writer(threading.Thread):
    """Keeps the results up to date with the store. It is apart from the server, so that saving never waits for it."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder, self._stopping = folder, threading.Event()
        self.problem = ""

    def run(self) -> None:
        with open_store(self._folder) as store:
            publisher = Publisher(self._folder, store)
            self._publish(publisher, always=True)  # A file may have been deleted.
            while not self._stopping.wait(RETRY_SECONDS if self.problem else LOOK_SECONDS):
                self._publish(publisher, always=bool(self.problem))
            self._publish(publisher, always=bool(self.problem))

    def _publish(self, publisher: Publisher, always: bool) -> None:
        try:
            with explained(self._folder):
                if always or not publisher.is_published:
                    publisher.publish()
            self.problem = ""
        except GradingError as error:
            self.problem = str(error)

    def finish(self) -> None:
        self._stopping.set()
        self.join()


class Handler(web.RequestHandler):
    def initialize(self, folder: Path, review: Review, writer: Writer, token: str, port: int) -> None:
        self._folder, self._review, self._writer, self._token = folder, review, writer, token
        self._hosts = {f"{name}:{port}" for name in (HOST, "localhost")}

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("X-Frame-Options", "DENY")

    def prepare(self) -> None:
        is_ours = self.request.headers.get("Origin", f"http://{self.request.host}") == f"http://{self.request.host}"
        has_token = secrets.compare_digest(self.path_args[0].encode(), self._token.encode())
        if not (has_token and is_ours and self.request.host in self._hosts):
            self.set_status(403)
            self.finish("Open the whole address that tictac review printed.")

    def get(self, _token: str, path: str) -> None:
        publisher = self._review.publisher
        with self._errors_as_json():
            if not self.request.path.endswith("/") and not path:
                self.redirect(self.request.path + "/")
            elif path in ("", "overview"):
                book = publisher.outcome().book
                self.write(
                    pages.overview(book) if path else pages.report(book, publisher.revision, secrets.token_hex(16))
                )
            else:
                book = publisher.current().book
                row = next((row for row in book.rows if path == f"feedback/{row.page}"), None)
                self.set_status(200 if row else 404)
                self.write(pages.feedback(book, row) if row else "There is no such page.")

    def post(self, _token: str, path: str) -> None:
        with self._errors_as_json():
            if path != "api" or self.request.headers.get("Content-Type") != "application/json":
                raise BadRequest("Only the review's own page posts here.")
            try:
                request = json.loads(self.request.body)
            except (ValueError, RecursionError) as error:
                raise BadRequest("The request is not JSON.") from error
            self.write(self._review.answer(request) | {"problem": self._writer.problem})

    @contextmanager
    def _errors_as_json(self) -> Iterator[None]:
        try:
            with explained(self._folder):
                yield
        except (BadRequest, GradingError) as error:
            self.set_status(400 if isinstance(error, BadRequest) else 503)
            self.write({"error": str(error)})


def serve_review(folder: Path, port: int | None, open_browser: bool, say: Callable[[str], None]) -> None:
    with graded_store(folder) as store:
        note = Path(jupyter_runtime_dir()) / f"tictac-review-{digest(str(folder.resolve()))}.json"
        last = _last_address(note)
        with locked(folder, "review", f"{folder} is being reviewed already. {_address(**last) if last else ''}"):
            review = Review(folder, store)
            review.publisher.current()
            sockets = _listen(port, last.get("port", 0))
            place = {"port": sockets[0].getsockname()[1], "token": last.get("token") or secrets.token_hex(24)}
            with suppress(OSError, RuntimeError):
                note.parent.mkdir(parents=True, exist_ok=True)
                with secure_write(str(note)) as file:
                    json.dump(place, file)

            def announce() -> None:
                say(f"The review is running. If it does not open in your browser, go to:\n\n    {_address(**place)}\n")
                say("Each mark is saved as you type it. To stop, press Ctrl-C here.")
                if open_browser:
                    threading.Thread(target=webbrowser.open, args=[_address(**place)], daemon=True).start()

            writer = Writer(folder)
            _run(sockets, {"folder": folder, "review": review, "writer": writer, **place}, writer, announce)
    if writer.problem:
        raise GradingError(f"Your marks are saved, but the results are not up to date. {writer.problem}")
    say(f"The results in {folder} are up to date.")


def _address(port: int, token: str) -> str:
    return f"http://{HOST}:{port}/{token}/"


def _last_address(note: Path) -> dict[str, Any]:
    """It is used again, so that a page that is still open can send what it has kept. Only this user can read it."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        last = json.loads(note.read_bytes())
        return {"port": int(last["port"]), "token": str(last["token"])}
    return {}


def _listen(port: int | None, last_port: int) -> list[socket.socket]:
    try:
        return netutil.bind_sockets(last_port if port is None else port, HOST)
    except OSError as error:
        if port is None and last_port:
            return _listen(None, 0)
        raise GradingError(f"Port {port} cannot be used: {error.strerror}. Choose another with --port.") from error


def _run(sockets: list[socket.socket], arguments: dict[str, Any], writer: Writer, announce: Callable[[], None]) -> None:
    async def serve() -> None:
        # Tornado's log of requests would show the token.
        application = web.Application([(r"/([^/]*)/?(.*)", Handler, arguments)], log_function=lambda handler: None)
        httpserver.HTTPServer(application, max_body_size=LARGEST_REQUEST).add_sockets(sockets)
        announce()
        await asyncio.Event().wait()

    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):  # Closing the terminal also lets the last marks reach the files.
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: signal.raise_signal(signal.SIGINT))
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell ignores it for a command in the background.
    sys.setswitchinterval(0.0005)  # Or the writer's thread would hold up each step of a save for 5 ms.
    writer.start()
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(serve())
    finally:
        writer.finish()
