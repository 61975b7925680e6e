// The bar at the foot of the page: where the work is kept, and what the local course does with commands.
import { take } from "./handover.js";
import { restore, zipped } from "./moving.js";
import { about, ROOT, recall, remember } from "./site.js";
import { askToKeepStorage, changedSinceDownload, isAtRisk, noteChange, noteDownload } from "./storage.js";

const MANY_TICKS = 5; // since the last download
const MANY_LESSONS = 3;
const MARKUP = `
  <span role="status"></span>
  <button class="when-new" data-action="chooseFile">Continue from a file</button>
  <button class="main" data-action="downloadAll">Download all my work</button>
  <button popovertarget="tictac-more">More</button>
  <div id="tictac-more" popover>
    <a href="${ROOT}">Course map</a>
    <button data-action="downloadOne">Download this lesson</button>
    <button data-action="chooseFile">Restore my work from a file</button>
    <button data-action="reset">Get a fresh copy of this lesson</button>
    <button data-action="exportGame">Export my game</button>
  </div>
  <input type="file" multiple hidden>`;
const WORDS = {
  new: ["Work is saved in this browser only.", "If yours is not here, bring back the file that you downloaded."],
  usual: ["Saved in this browser only.", "Clearing its data, or closing a private window, deletes your work."],
  much: ["You have a lot that is not downloaded.", "It is saved in this browser only, so download a copy to keep."],
  risky: ["⚠ Your latest work is not in a file, and this browser may delete it.", "Download it before you stop."],
  failing: ["⚠ Your work could not be saved.", "Download it now, so that it is not lost."],
};
// The kernel fetches a package only when a cell names it.
const EXPORT = "import charset_normalizer, tictac.web.kernel; tictac.web.kernel.print_export()";

function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

export function addBar(app, work) {
  const bar = Object.assign(document.createElement("aside"), { id: "tictac-notice", innerHTML: MARKUP });
  bar.setAttribute("aria-label", "Where your work is kept");
  document.head.append(
    Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL("bar.css", import.meta.url) }),
  );
  document.body.append(bar);
  const [status, chooser, menu] = ["[role=status]", "input", "[popover]"].map((each) => bar.querySelector(each));
  const current = () => app.shell.currentWidget?.context;
  const ticks = async () => Object.values((await work.progress()).exercises).filter((each) => each === "passed").length;
  let [isFailing, isStaying, hasAsked, warning] = [false, false, false, null];

  async function drawStatus() {
    const isMuch =
      changedSinceDownload().length >= MANY_LESSONS || (await ticks()) - recall("ticks downloaded") >= MANY_TICKS;
    const state = isFailing ? "failing" : isAtRisk() ? "risky" : isMuch ? "much" : recall("") ? "usual" : "new";
    if (bar.dataset.state !== state)
      status.innerHTML = `<b>${WORDS[state][0]}</b> <span class="more">${WORDS[state][1]}</span>`;
    bar.dataset.state = state;
  }

  const dismissWarning = () => warning?.then((id) => app.commands.execute("apputils:dismiss-notification", { id }));

  async function whileSaying(words, job) {
    const id = await work.tell(words, "in-progress");
    return job().finally(() => app.commands.execute("apputils:dismiss-notification", { id }));
  }

  async function restoreFrom(files) {
    work.tell(await whileSaying("Restoring your work...", () => restore(work, files)), "success");
    await drawStatus();
  }

  // In a Python of its own, so that the learner's variables are left alone.
  async function exportGame() {
    const kernel = await app.serviceManager.kernels.startNew({ name: "python" });
    try {
      await work.change(() => {});
      let printed = "";
      const job = kernel.requestExecute({ code: EXPORT });
      job.onIOPub = ({ content }) => (printed += content.name === "stdout" ? content.text : "");
      await job.done;
      const { text, own, all, problem } = JSON.parse(printed.trim().split("\n").pop() || "{}");
      if (!text) throw new Error(problem ?? "The game could not be exported.");
      download("my_game.py", text);
      work.tell(
        `${own} of the game's ${all} functions are your own answers. A blank-page project is not in it. To play: python my_game.py`,
        "success",
      );
    } finally {
      await kernel.shutdown();
    }
  }

  const actions = {
    async downloadAll() {
      await work.change(() => {}).catch(() => {}); // Or the next save would count as work that is not in the file.
      download("tictac-work.zip", await zipped(work));
      remember("ticks downloaded", await ticks());
      noteDownload();
      dismissWarning();
      await drawStatus();
    },
    downloadOne: () => download(current().path.split("/").pop(), current().model.toString()),
    chooseFile: () => chooser.click(),
    async reset() {
      const { path } = current();
      work.tell(`${path} is as new, with no ticks. Your old copy is ${await work.freshCopy(path, true)}.`);
    },
    exportGame: () => whileSaying("Gathering your functions, and trying the game...", exportGame),
  };
  const explained = (job) =>
    Promise.resolve()
      .then(job)
      .catch((error) => work.tell(error.message, "error"));

  bar.addEventListener("click", ({ target }) => {
    isStaying = target.matches("a"); // The first page gives the warning too.
    if (!target.dataset.action) return;
    if (menu.contains(target)) menu.hidePopover();
    explained(actions[target.dataset.action]);
  });
  menu.addEventListener("beforetoggle", () => {
    bar.querySelector("[data-action=downloadOne]").disabled = !current();
    bar.querySelector("[data-action=reset]").disabled = !(current()?.path in about.editions);
  });
  chooser.addEventListener("change", () => {
    const files = [...chooser.files];
    chooser.value = "";
    if (files.length) explained(() => restoreFrom(files));
  });
  for (const type of ["tictac:worked", "tictac:edited"]) {
    addEventListener(type, ({ detail }) => {
      noteChange(detail.path);
      if (!hasAsked) askToKeepStorage().then(drawStatus); // Not sooner, since Firefox puts the question to the learner.
      hasAsked = true;
    });
  }
  // A browser asks "Leave site?" in words of its own, so the reason waits on the page. An iPad does not ask at all.
  addEventListener("beforeunload", (event) => {
    if (isAtRisk() && !isStaying) {
      event.preventDefault();
      dismissWarning();
      warning = work.tell(WORDS.risky.join(" "), "warning", { "Download it": () => explained(actions.downloadAll) });
    }
    isStaying = false;
  });
  addEventListener("storage", drawStatus); // Another tab has saved or downloaded.
  addEventListener("tictac:saving", ({ detail }) => {
    isFailing = detail.failing;
    drawStatus();
  });
  drawStatus();

  async function restoreFromFirstPage() {
    const files = await take().catch(() => []);
    if (files.length) await explained(() => restoreFrom(files));
    else work.tell("Choose the file that you downloaded.", "info", { "Choose it": actions.chooseFile });
  }
  return { restoreFromFirstPage };
}
