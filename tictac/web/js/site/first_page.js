// The learner's ticks, and the button that takes them back to where they stopped.
import { leave } from "./handover.js";
import { lessonToOpen, PROGRESS, ROOT, recall, tellServiceWorker } from "./site.js";
import { isAtRisk } from "./storage.js";

const SYMBOLS = { passed: "✓", failed: "✗" };

// Straight from where JupyterLite keeps it. This must not make the database, if it is not there yet.
function storedProgress() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(`JupyterLite Storage - ${ROOT.pathname}`);
    opening.onupgradeneeded = () => opening.transaction.abort();
    opening.onerror = (event) => reject(event.preventDefault());
    opening.onsuccess = () => resolve(opening.result);
  })
    .then(
      (database) =>
        new Promise((resolve) => {
          try {
            database.transaction("files").objectStore("files").get(PROGRESS).onsuccess = ({ target }) =>
              resolve(target.result);
          } finally {
            database.close();
          }
        }),
    )
    .then(({ format, content }) =>
      format === "json" ? content : JSON.parse(format === "base64" ? atob(content) : content),
    );
}

async function draw() {
  const link = document.querySelector(`[data-path="${CSS.escape(lessonToOpen())}"]`);
  if (recall(""))
    Object.assign(document.getElementById("start"), { href: link.href, textContent: `Carry on: ${link.textContent}` });
  document.getElementById("at-risk").hidden = !isAtRisk();
  const statuses = (await storedProgress().catch(() => null))?.exercises ?? {};
  const chips = [...document.querySelectorAll("[data-exercise]")];
  for (const chip of chips) {
    const status = statuses[chip.dataset.exercise];
    Object.assign(chip, {
      className: status in SYMBOLS ? status : "",
      textContent: `${SYMBOLS[status] ?? "○"} ${chip.dataset.exercise}`,
    });
  }
  document.getElementById("count").textContent =
    `${document.querySelectorAll(".passed").length} of ${chips.length} exercises passed`;
}

const chooser = document.querySelector("input[type=file]");
document.getElementById("restore").onclick = () => chooser.click();
chooser.onchange = async () => {
  if (!chooser.files.length) return;
  await leave([...chooser.files]).catch(console.warn); // Then the next page asks for the file again.
  location.assign("lab/index.html?restore");
};
addEventListener("pageshow", draw); // After Back, too.
await draw();
document.body.dataset.worksOffline = await tellServiceWorker({ keepEverything: true });
