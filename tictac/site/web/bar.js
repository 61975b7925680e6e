// The bar at the foot of the page: where the work is kept, and what the local course does with commands.
import { restore, zipped } from "./moving.js";
import { ROOT, about, recall, remember } from "./site.js";

const MANY_TICKS = 5; // since the last download
const MANY_LESSONS = 3;
const MARKUP = `
  <span role="status"></span>
  <button class="main" data-action="downloadAll">Download all my work</button>
  <button popovertarget="tictac-more">More</button>
  <div id="tictac-more" popover>
    <a href="${ROOT}">Course map</a>
    <button data-action="downloadOne">Download this lesson</button>
    <button data-action="chooseFile">Restore my work from a file</button>
    <button data-action="reset">Get a fresh copy of this lesson</button>
    <button data-action="exportGame">Export my game</button>
  </div>
  <input type="file" accept=".zip,.ipynb" hidden>`;
const WORDS = {
  usual: ["Saved in this browser only.", "Clearing its data, or closing a private window, deletes your work."],
  much: ["You have a lot that is not downloaded.", "It is saved in this browser only, so download a copy to keep."],
  failing: ["⚠ Your work could not be saved.", "Download it now, so that it is not lost."],
};
const EXPORT = `
import charset_normalizer  # The kernel fetches a package only when a cell names it.
import json, pathlib, tictac.workspace.export as e
try:
    script = e.export(pathlib.Path("/drive"))
    print(json.dumps({"text": script.text, "own": len(script.own), "all": len(e.GAME_EXERCISES)}))
except e.WorkspaceError as error:
    print(json.dumps({"problem": str(error)}))`;

function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

export function addBar(app, work) {
  const bar = Object.assign(document.createElement("aside"), { id: "tictac-notice", innerHTML: MARKUP });
  bar.setAttribute("aria-label", "Where your work is kept");
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL("bar.css", import.meta.url) }));
  document.body.append(bar);
  const [status, chooser, menu] = ["[role=status]", "input", "[popover]"].map(each => bar.querySelector(each));
  const current = () => app.shell.currentWidget?.context;
  const ticks = async () => Object.values((await work.progress()).exercises).filter(each => each === "passed").length;
  const lessonsSince = () => JSON.parse(recall("worked since download") ?? "[]");
  let isFailing = false;

  async function drawStatus() {
    const isMuch = lessonsSince().length >= MANY_LESSONS || (await ticks()) - recall("ticks downloaded") >= MANY_TICKS;
    const state = isFailing ? "failing" : isMuch ? "much" : "usual";
    if (bar.dataset.state !== state) status.innerHTML = `<b>${WORDS[state][0]}</b> <span class="more">${WORDS[state][1]}</span>`;
    bar.dataset.state = state;
  }

  const actions = {
    async downloadAll() {
      download("tictac-work.zip", await zipped(work));
      remember("ticks downloaded", await ticks());
      remember("worked since download", "[]");
      await drawStatus();
    },
    downloadOne: () => download(current().path.split("/").pop(), current().model.toString()),
    chooseFile: () => chooser.click(),
    async reset() {
      const { path } = current();
      work.tell(`${path} is as new, with no ticks. Your old copy is ${await work.freshCopy(path, true)}.`);
    },
    // In a Python of its own, so that the learner's variables are left alone.
    async exportGame() {
      const progress = await work.tell("Gathering your functions, and trying the game...", "in-progress");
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
        work.tell(`${own} of the game's ${all} functions are your own answers. A blank-page project is not in it. To play: python my_game.py`, "success");
      } finally {
        app.commands.execute("apputils:dismiss-notification", { id: progress });
        await kernel.shutdown();
      }
    },
  };
  const explained = job => Promise.resolve().then(job).catch(error => work.tell(error.message, "error"));

  bar.addEventListener("click", ({ target }) => {
    if (!target.dataset.action) return;
    if (menu.contains(target)) menu.hidePopover();
    explained(actions[target.dataset.action]);
  });
  menu.addEventListener("beforetoggle", () => {
    bar.querySelector("[data-action=downloadOne]").disabled = !current();
    bar.querySelector("[data-action=reset]").disabled = !(current()?.path in about.editions);
  });
  chooser.addEventListener("change", () => explained(async () => {
    const [file] = chooser.files;
    chooser.value = "";
    work.tell(await restore(work, file), "success");
  }));
  addEventListener("tictac:worked", ({ detail }) => {
    remember("worked since download", JSON.stringify([...new Set([...lessonsSince(), detail.path])]));
  });
  addEventListener("tictac:saving", ({ detail }) => {
    isFailing = detail.failing;
    drawStatus();
  });
  drawStatus();
}
