"""`tictac serve`: a built site on this computer alone, to try it out."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from tictac.web.site import SiteError

# Python asks Windows' registry for a file's type, and it may say that a script is text. A browser then refuses it.
TYPES = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".wasm": "application/wasm",
    ".css": "text/css",
    ".html": "text/html",
    ".svg": "image/svg+xml",
    ".json": "application/json",
}


class Handler(SimpleHTTPRequestHandler):
    extensions_map = SimpleHTTPRequestHandler.extensions_map | TYPES

    def log_message(self, format: str, *args: Any) -> None:
        """A page makes hundreds of requests."""


def open_server(folder: Path, port: int) -> ThreadingHTTPServer:
    if not (folder / "tictac" / "site.json").is_file():
        raise SiteError(f"{folder} is not a site that `tictac site` built.")
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), partial(Handler, directory=str(folder)))
    except OSError as error:
        raise SiteError(f"Port {port} cannot be used: {error.strerror}. Choose another with --port.") from error


def serve(folder: Path, port: int, say: Callable[[str], None]) -> None:
    with open_server(folder, port) as server, suppress(KeyboardInterrupt):
        say(f"Open http://127.0.0.1:{server.server_port}/ in a browser. To stop, press Ctrl-C here.")
        server.serve_forever()
