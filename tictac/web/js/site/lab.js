// What the site adds to JupyterLab, on top of web/js/lab.
//
//   work.js       The learner's files, and a fresh copy of a lesson.
//   moving.js     All their work as one file, and back by way of restoring.mjs. handover.js brings that file from the first page.
//   renaming.js   Renaming a file without losing another.
//   updates.js    Lessons that the site has a newer copy of.
//   stopping.js   ■, and the two buttons under a slow cell. python.mjs is the other end.
//   batching.mjs  Joins a flood of printing into few messages.
//   early.js      Starting Python before the rest has loaded.
//   preview.js    The lesson's text, meanwhile.
//   bar.js        The bar at the foot of the page, with storage.js for whether the work is safe.
//   site.js, service-worker.js    Working with no network.
import { addBar } from "./bar.js";
import { renameWithCare } from "./renaming.js";
import { lessonToOpen, registered, remember, tellServiceWorker } from "./site.js";
import { allowStopping } from "./stopping.js";
import { offerNewCopy, updateUnchanged } from "./updates.js";
import { Work } from "./work.js";

export { stop } from "./stopping.js";

const NARROW = matchMedia("(max-width: 900px)");
const PHONE = matchMedia("(max-width: 500px)");
const REGISTERING_MILLISECONDS = 60_000;
const PREVIEW_MILLISECONDS = 10_000; // after Lab has started, if no lesson opens
const BANNER_PIXELS = 60;
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// No lesson opens until this has finished.
export async function activate(app) {
  const work = new Work(app);
  const query = new URLSearchParams(location.search);
  allowStopping(app);
  renameWithCare(work);
  tellNamesakesApart(app.serviceManager.sessions);
  app.docRegistry.addWidgetExtension("Notebook", {
    createNew(_panel, context) {
      context.ready.then(() => offerNewCopy(work, context));
    },
  });
  addEventListener("tictac:worked", ({ detail }) => remember("", detail.path));
  const bar = addBar(app, work);
  app.restored.then(async () => {
    if (query.has("restore")) await bar.restoreFromFirstPage();
    await onceShown(app, query.has("path"));
  });
  // Python saves by way of the service worker, which can miss whatever starts to load at the moment that it is installed.
  // A Python that starts before it is registered saves nothing.
  const takenOver = new Promise((resolve) => navigator.serviceWorker?.addEventListener("controllerchange", resolve));
  const isServed = Promise.race([registered, pause(REGISTERING_MILLISECONDS)]).then(() =>
    Promise.race([tellServiceWorker({ takeCharge: true }), takenOver]),
  );
  await Promise.all([isServed, updateUnchanged(work).catch(console.warn)]);
}

// JupyterLite looks a session up by the file's name alone. So a lesson's copy in old/ would never get a Python.
function tellNamesakesApart(sessions) {
  const startNew = sessions.startNew.bind(sessions);
  sessions.startNew = (options, ...rest) => startNew({ ...options, name: options.path }, ...rest);
}

// The notebook takes the preview's place, at the cell that was being read.
async function endPreview(app) {
  const isReady = () => app.shell.currentWidget?.isRevealed && !document.getElementById("jupyterlab-splash");
  const giveUp = performance.now() + PREVIEW_MILLISECONDS;
  while (!isReady() && !document.querySelector(".jp-Dialog") && performance.now() < giveUp) await pause(50);
  window.tictacIsShown = true;
  const frame = document.getElementById("tictac-preview");
  const cells = [...(frame?.contentDocument.querySelectorAll("main > section") ?? [])];
  const index = cells.findIndex((cell) => cell.getBoundingClientRect().bottom > BANNER_PIXELS);
  const hadFocus = frame && document.activeElement === frame;
  frame?.remove();
  if (hadFocus)
    Array.from(app.shell.widgets("main"))
      .find((widget) => widget.isVisible)
      ?.activate();
  if (index > 0) await app.shell.currentWidget?.content.scrollToItem?.(index, "start");
}

async function onceShown(app, isAsked) {
  endPreview(app);
  if (!isAsked) app.commands.execute("docmanager:open", { path: lessonToOpen() });
  for (const side of PHONE.matches ? ["left", "right"] : []) {
    if (app.shell.isSideTabBarVisible(side)) app.shell.toggleSideTabBarVisibility(side);
  }
  // The tabs are not brought back, since each would start a Python. The address keeps the one in front, for a reload.
  const follow = () => {
    const path = app.shell.currentWidget?.context?.path;
    if (path) history.replaceState(null, "", `index.html?path=${encodeURIComponent(path)}`);
    if (path && NARROW.matches) app.shell.collapseLeft();
  };
  app.shell.currentChanged.connect(follow);
  // A link to another lesson goes on to open the file list, which would squeeze the lesson.
  app.commands.commandExecuted.connect(
    (_, { id, result }) => id === "docmanager:show-in-file-browser" && result.then(follow),
  );
  addEventListener("tictac:saving", () => new URLSearchParams(location.search).has("path") || follow());
  follow();
  // Fetching the rest of the site can wait until Python has started.
  while (app.shell.currentWidget?.sessionContext?.session?.kernel?.status !== "idle" && performance.now() < 60_000) {
    await pause(500);
  }
  await pause(3000);
  document.body.dataset.worksOffline = await tellServiceWorker({ keepEverything: true });
}
