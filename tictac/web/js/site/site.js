// What both the first page and the lessons need: where the site is, what is in it, and its service worker.

export const ROOT = new URL("..", import.meta.url);
export const about = await (await fetch(new URL("site.json", import.meta.url), { cache: "no-cache" })).json();
export const PROGRESS = ".tictac-progress.json"; // as in progress.py

// Small notes, kept in this browser. The one with no name is the lesson last worked in.
const unstored = new Map(); // where the browser refuses to keep them

export function recall(name) {
  try {
    return unstored.get(name) ?? localStorage.getItem(noteKey(name));
  } catch {
    return null;
  }
}

export function remember(name, text) {
  try {
    localStorage.setItem(noteKey(name), text);
  } catch {
    unstored.set(name, text);
  }
}

const noteKey = (name) => `tictac ${ROOT.pathname}lab/${name}`;

export function lessonToOpen() {
  return recall("") in about.lessons ? recall("") : Object.keys(about.lessons)[0];
}

// Returns the worker's reply, or false where there is none, as over plain HTTP.
export async function tellServiceWorker(message) {
  const worker = await registered;
  if (!worker) return false;
  const { port1, port2 } = new MessageChannel();
  (await navigator.serviceWorker.ready).active.postMessage(message, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

export const registered = (async () => {
  const address = new URL("service-worker.js?enableCache=false", ROOT).href; // just as JupyterLite writes it
  // Without this note JupyterLite would remove the worker, and with no network could not get it back.
  localStorage.setItem(`${address}-version`, about.liteVersion);
  return navigator.serviceWorker.controller?.scriptURL === address || navigator.serviceWorker.register(address);
})().catch(() => null);
