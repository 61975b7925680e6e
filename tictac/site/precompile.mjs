// Run by Node in the folder of Pyodide's files. It starts Python as the kernel will, and compiles what that imported.
// Compiling is most of the wait for a kernel, and only this very Python can write its own .pyc files.
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const COMPILE = `
import io, pathlib, sys, zipfile
from importlib._bootstrap_external import _code_to_hash_pyc
from importlib.util import cache_from_source

import piplite.piplite, pyodide_kernel, ipywidgets, tictac, tictac.helping.stopping
tictac.exercises()
pyodide_kernel.ipython_shell.run_cell("x = [1]\\nx[1]")  # A traceback imports more.

sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__  # The kernel has taken them.
sys.excepthook = sys.__excepthook__

def compiled(source, filename):
    return _code_to_hash_pyc(compile(source, filename, "exec", dont_inherit=True), bytes(8), checked=False)

result = io.BytesIO()
library, package = pathlib.Path(zipfile.__file__).parents[1], pathlib.Path(tictac.__file__).parent
with zipfile.ZipFile(result, "w") as out, zipfile.ZipFile(library) as sources:
    for file in sorted({str(getattr(module, "__file__", "")) for module in list(sys.modules.values())}):
        if (name := file.removeprefix(f"{library}/")) in sources.namelist():
            out.writestr(f"{name}c", compiled(sources.read(name), file))
    for path in sorted(package.rglob("*.py")):
        out.writestr(cache_from_source(path.relative_to(package.parent)), compiled(path.read_bytes(), str(path)))
result.getvalue()
`;

// Node would otherwise quote Pyodide's source, which is all one line.
process.on("uncaughtException", error => process.exit(console.error(error.message) ?? 1));
const { loadPyodide } = await import(pathToFileURL(`${process.argv[2]}/pyodide.mjs`));
const pyodide = await loadPyodide({ indexURL: `${process.argv[2]}/`, packages: ["tictac"] });
writeFileSync(process.argv[3], pyodide.runPython(COMPILE).toJs());
