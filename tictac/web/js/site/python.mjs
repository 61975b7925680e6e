// The kernel starts Python through this file, in its worker. site/pyodide.py has put all that it needs in one zip.
import { loadPyodide as load } from "../static/pyodide/pyodide.mjs";
import { flush } from "./batching.mjs";

const SIGNAL = 10; // SIGUSR1
const SIGNAL_MILLISECONDS = 200;

const started = start();
export const loadPyodide = () => started;

async function start() {
  const indexURL = new URL("../static/pyodide/", import.meta.url).href;
  const pyodide = await load({ indexURL, packages: ["tictac"] });
  pyodide.pyimport("tictac.web.kernel").start(wishFor, SIGNAL);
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
      flush();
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
