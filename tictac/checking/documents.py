"""From the bytes of a notebook or a script, however it was saved, to its cells of code."""

import codecs
import json
import re
from dataclasses import dataclass, field
from typing import Any

LARGEST_FILE = 50 * 2**20
MOST_CODE = 1_000_000  # characters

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


def decode(data: bytes) -> str:
    """Text in UTF-8 or UTF-16, with or without a byte-order mark; failing those, as Windows writes it."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    start = data[:200]
    for offset, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if start[offset::2].count(0) > len(start) / 4 and not start[1 - offset :: 2].count(0):
            return data.decode(encoding, errors="replace")
    try:
        return data.decode("utf-8").lstrip("\ufeff")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def read_document(data: bytes, name: str) -> Document:
    """The contents decide what kind of file it is. The name only settles a doubt."""
    for signature, kind in OTHER_KINDS.items():
        if data.startswith(signature):
            raise Unreadable(f"It is {kind}, not a notebook or a Python file.")
    text = decode(data)
    start = text.lstrip()[:200].lower()
    if not start:
        raise Unreadable("The file is empty.")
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
    return document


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
