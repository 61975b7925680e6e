"""Run in Pyodide, by js/precompile.mjs. Compiling is most of the wait for a kernel, and only that Python can do it."""

import io
import sys
import zipfile
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path

import tictac


def compiled_zip() -> bytes:
    """Starts Python as the kernel will, and gives a .pyc file for all of tictac, and for what it imports."""
    on_first_use = ("ipywidgets", "tictac.referee.repairing", "tictac.checker.locating.search")
    for name in ("piplite.piplite", "tictac.web.kernel", *on_first_use):
        import_module(name)
    tictac.exercises()
    import_module("pyodide_kernel").ipython_shell.run_cell("x = [1]\nx[1]")  # A traceback imports more.
    sys.stdout, sys.stderr, sys.excepthook = sys.__stdout__, sys.__stderr__, sys.__excepthook__  # The kernel took them.

    result = io.BytesIO()
    library, package = Path(zipfile.__file__).parents[1], Path(tictac.__file__).parent
    with zipfile.ZipFile(result, "w") as out, zipfile.ZipFile(library) as sources:
        for file in sorted({str(getattr(module, "__file__", "")) for module in list(sys.modules.values())}):
            if (name := file.removeprefix(f"{library}/")) in sources.namelist():
                out.writestr(f"{name}c", _compiled(sources.read(name), file))
        for path in sorted(package.rglob("*.py")):
            out.writestr(cache_from_source(path.relative_to(package.parent)), _compiled(path.read_bytes(), str(path)))
    return result.getvalue()


def _compiled(source: bytes, filename: str) -> bytes:
    code = compile(source, filename, "exec", dont_inherit=True)
    return bytes(import_module("importlib._bootstrap_external")._code_to_hash_pyc(code, bytes(8), checked=False))
