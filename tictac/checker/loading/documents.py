"""From the bytes of a notebook or a script, however it was saved, to its cells of code."""

import importlib.util
import json
import re
from dataclasses import dataclass, field, replace
from typing import Any

LARGEST_FILE = 50 * 2**20
MOST_CODE = 1_000_000  # characters
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]  # With more to choose from, names get garbled.
SCRIPT_ENCODINGS = [*ENCODINGS, "cp1250", "cp1251", "gb18030"]

OTHER_KINDS = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "an archive or an office document",
    b"\xd0\xcf\x11\xe0": "an office document",
    b"{\\rtf": "a rich text document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"Rar!": "a RAR archive (only zip files are opened)",
    b"7z\xbc\xaf": "a 7z archive (only zip files are opened)",
    b"\x1f\x8b": "a gzip archive (only zip files are opened)",
}


class Unreadable(Exception):
    """Why a file cannot be read, as a sentence."""


@dataclass(frozen=True)
class Document:
    cells: list[str]
    is_script: bool
    prose: list[str] = field(default_factory=list)  # the cells that are not code, but have a definition in them
    guessed_encoding: str = ""  # if it is not Unicode


def decode(data: bytes) -> str:
    """Text in any of the encodings that people's editors save. Empty if it is in none of them."""
    return _decoded(data, ENCODINGS)[0]


def decode_source(data: bytes) -> tuple[str, str]:
    """The text of a script or a notebook, and its encoding if that is a guess."""
    try:
        return importlib.util.decode_source(data) if b"\0" not in data else decode(data), ""  # UTF-16 has zeros.
    except (SyntaxError, ValueError, LookupError):  # It is not UTF-8, and does not say what it is.
        return _decoded(data, SCRIPT_ENCODINGS)


def _decoded(data: bytes, encodings: list[str]) -> tuple[str, str]:
    from charset_normalizer import from_bytes  # Not at the top: a check needs only the standard library.

    readings = from_bytes(data, cp_isolation=encodings, preemptive_behaviour=False)
    # Its own first choice for a notebook with a few symbols in it can be Windows-1252, though the UTF-8 is sound.
    best = min(
        readings,
        key=lambda each: (
            "utf_8" not in each.could_be_from_charset,
            each.chaos,
            "cp1252" not in each.could_be_from_charset,
        ),
        default=None,
    )
    is_unicode = best is None or any(each.startswith("utf") for each in best.could_be_from_charset)
    return str(best or ""), "" if best is None or is_unicode else best.encoding


def read_document(data: bytes, name: str) -> Document:
    """The contents decide what kind of file it is. The name only settles a doubt."""
    for signature, kind in OTHER_KINDS.items():
        if data.startswith(signature):
            raise Unreadable(f"It is {kind}, not a notebook or a Python file.")
    text, guess = decode_source(data)
    start = text.lstrip()[:200].lower()
    if not start:
        why = "is not text, or is in an unknown encoding. Save it as UTF-8" if data.strip() and not text else "is empty"
        raise Unreadable(f"The file {why}.")
    if start.startswith(("<!doctype", "<html")):
        raise Unreadable("It is a web page, not a notebook. It may have been exported as HTML.")
    if start.startswith("{"):
        document = _notebook(text)
    elif "\0" not in text and (re.search(r"\.py\b", name.lower()) or re.search(r"(?m)^(def|class) \w+", text)):
        document = Document([text], is_script=True)
    else:
        raise Unreadable("It is not a notebook or a Python file.")
    if sum(map(len, document.cells + document.prose)) > MOST_CODE:
        raise Unreadable(f"It holds more than {MOST_CODE:,} characters of code.")
    return replace(document, guessed_encoding=guess)


def _notebook(text: str) -> Document:
    try:
        notebook = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        if re.search(r"(?m)^<{7} ", text):
            raise Unreadable("The notebook has an unfinished git merge in it.") from error
        raise Unreadable(f"The notebook is cut short or damaged, at line {error.lineno}.") from error
    except (RecursionError, ValueError) as error:
        raise Unreadable("It is not a notebook: its contents cannot be read as JSON.") from error
    if "worksheets" in notebook:
        raise Unreadable("The notebook is in format 3. Open it in Jupyter and save it again.")
    if not isinstance(notebook.get("cells"), list):
        raise Unreadable("It is JSON, but not a notebook: it has no list of cells.")
    cells = [(cell.get("cell_type") == "code", _source(cell)) for cell in notebook["cells"] if isinstance(cell, dict)]
    prose = [text for is_code, text in cells if not is_code and re.search(r"(?m)^(def|class) ", text)]
    return Document([text for is_code, text in cells if is_code], False, prose)


def _source(cell: dict[str, Any]) -> str:
    source = cell.get("source")
    parts = source if isinstance(source, list) else [source]
    # JSON can hold half of a character, which no file or page could then be written with.
    return "".join(part for part in parts if isinstance(part, str)).encode(errors="replace").decode()
