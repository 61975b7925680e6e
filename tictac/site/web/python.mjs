// The kernel starts Python through this file, in its worker. runtime.py has put all that it needs in one zip.
import { loadPyodide as load } from "../static/pyodide/pyodide.mjs";

const SIGNAL = 10; // SIGUSR1
const SIGNAL_MILLISECONDS = 200;
// This is done while the learner reads, and before each import has to look in the browser's storage too.
const START = `
import piplite.piplite, pyodide_kernel, tictac
from tictac.helping.stopping import Stopper
tictac.exercises()
shell = pyodide_kernel.ipython_shell
shell.Completer.use_jedi = False
def run_cell_async(*args, store_history=False, run=shell.run_cell_async, **options):
    """The kernel counts even the page's own requests, and then an output's number is not its cell's."""
    is_a_cell = shell.kernel._parent_header["content"].get("store_history", True)
    return run(*args, store_history=store_history and is_a_cell, **options)
shell.run_cell_async = run_cell_async
Stopper(shell, wish_for).switch_on(${SIGNAL})
tictac.explain_errors()
`;

const started = start();
export const loadPyodide = () => started;

async function start() {
  const indexURL = new URL("../static/pyodide/", import.meta.url).href;
  const pyodide = await load({ indexURL, packages: ["tictac"] });
  pyodide.runPython(START, { globals: pyodide.toPy({ wish_for: wishFor }) });
  pyodide.setInterruptBuffer(signals());
  return pyodide;
}

// Python keeps reading item 0 of this, to see if a signal has come. Shared memory would need special headers.
function signals() {
  let reads = 0;
  let next = 0;
  return {
    get 0() {
      if (++reads % 16 || performance.now() < next) return 0;
      next = performance.now() + SIGNAL_MILLISECONDS;
      return SIGNAL;
    },
    set 0(_cleared) {},
  };
}

// A busy worker gets no messages, but it can wait for the service worker's answer to a request.
let canAsk = true;
function wishFor(request) {
  try {
    const asking = new XMLHttpRequest();
    asking.open("GET", new URL(`wish/${request}`, import.meta.url), false);
    if (canAsk) asking.send();
    canAsk = asking.status === 200;
    return canAsk ? asking.responseText : "";
  } catch {
    return "";
  }
}
