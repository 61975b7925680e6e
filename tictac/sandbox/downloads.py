"""Deno, and files from npm packages. Each is fetched once, checked against a pinned hash, and kept in the user's cache.

pip fetches Deno, and Deno fetches the rest. So the user's own settings for mirrors and proxies hold, and each of the
two draws its own progress bar.
"""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

DENO_VERSION = "2.9.9"
DENO_WHEELS = {
    "11b9e12f11afccf78349357ac350db09f48e0c2573a81cc917e8557b513a3c71",  # macOS, x86-64
    "587a79f0ea985e6515b4955c6cb03afd634ee7c4e4ac9eca068dc5b37bd0e69b",  # macOS, ARM64
    "f693a51b9181a30ec4d5c93dbe56783663a0557ba2c7cba45115cbf35d1d48bc",  # Linux, ARM64
    "f7ecb463b29d75a766566ef8cb70b1c0ca22985c99e6039fcf1155157eaf3cd1",  # Linux, x86-64
    "76e2b0446b16010c93a6e21c7f690d6111056e9f072bcb2dc21731fe1654d22b",  # Windows, x86-64
}
DENO_NAME = "deno.exe" if sys.platform == "win32" else "deno"
# The site uses this one too, so change it together with JupyterLite's version, in web/site/toolbox.py.
PYODIDE_VERSION = "314.0.8"
PYODIDE_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]
PYODIDE_HASH = "8545dca6c58d36f0a5f02bb5ef3c09c5cfd11cade21aa26e63a128390c02926f"
STDERR = 2  # Standard output may be JSON, for a program to read.


class DownloadError(Exception):
    """What could not be fetched, and what to do about it."""


def cache_folder() -> Path:
    return Path(os.environ.get("TICTAC_CACHE") or user_cache_path("tictac", appauthor=False)).absolute()


def cached(name: str, fill: Callable[[Path], None]) -> Path:
    """A folder in the cache, which appears only when `fill` has finished with it."""
    folder = cache_folder() / name
    if not folder.is_dir():
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(prefix="unfinished-", dir=folder.parent) as scratch:
                (new := Path(scratch, name)).mkdir()
                fill(new)
                with suppress(*([OSError] if folder.is_dir() else [])):  # Another run has made it meanwhile.
                    new.rename(folder)
        except OSError as error:
            advice = "To use another folder, set the environment variable TICTAC_CACHE."
            raise DownloadError(f"{folder.parent} cannot be written: {error.strerror or error}. {advice}") from error
    return folder


def deno() -> Path:
    def fill(folder: Path) -> None:
        platform = ["--platform", "win_amd64"] if sys.platform == "win32" else []  # Windows on ARM can run that too.
        options = ["--no-deps", "--only-binary", ":all:", "--retries", "1", "--disable-pip-version-check", *platform]
        pip = [sys.executable, "-P", "-m", "pip", "download", *options, "--dest", str(folder.parent)]
        _fetch("Deno", [*pip, f"deno=={DENO_VERSION}"], folder.parent, dict(os.environ))
        wheel = next(folder.parent.glob("*.whl"))
        _require_hash("Deno", [wheel], DENO_WHEELS)
        with zipfile.ZipFile(wheel) as archive:
            (folder / DENO_NAME).write_bytes(archive.read(f"deno-{DENO_VERSION}.data/scripts/{DENO_NAME}"))
        (folder / DENO_NAME).chmod(0o755)

    return cached(f"deno-{DENO_VERSION}-{sys.platform}", fill) / DENO_NAME


def pyodide() -> Path:
    return npm_files("pyodide", PYODIDE_VERSION, PYODIDE_FILES, PYODIDE_HASH)


def npm_files(package: str, version: str, names: Sequence[str], sha256: str) -> Path:
    """A folder with these of a package's files. The hash is of their contents, one after another."""

    def fill(folder: Path) -> None:
        scratch = folder.parent
        (scratch / "package.json").write_text(json.dumps({"dependencies": {package: version}}), encoding="utf-8")
        settings = {"DENO_TLS_CA_STORE": "system,mozilla", **os.environ, **deno_settings(scratch / "deno")}
        _fetch(package, [str(deno()), "install", "--no-lock"], scratch, settings)
        sources = [scratch / "node_modules" / package / name for name in names]
        _require_hash(package, sources, {sha256})
        for source in sources:
            shutil.copyfile(source, folder / source.name)

    return cached(f"{package}-{version}", fill)


def deno_settings(own_folder: Path) -> dict[str, str]:
    return {"DENO_DIR": str(own_folder), "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}


def _fetch(what: str, command: list[str], folder: Path, environment: dict[str, str]) -> None:
    print(f"Fetching {what}. This happens only once.", file=sys.stderr, flush=True)
    if subprocess.run(command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=STDERR).returncode:
        raise DownloadError(
            f"{what} could not be fetched, for the reason above. Connect to the internet, and run this again. "
            f"Or copy the folder {cache_folder()} from a computer of the same kind, on which this has run."
        )


def _require_hash(what: str, paths: Sequence[Path], allowed: set[str]) -> None:
    if hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest() not in allowed:
        raise DownloadError(f"The download of {what} is not the one that tictac expects, so it was deleted.")
