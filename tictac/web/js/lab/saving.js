// A document is saved a second after it changes. First it is compared with the stored file. If something else has
// changed that, the document takes the stored text, and any edit of its own that was not yet saved goes to a copy.
import { patch } from "./patching.js";

const TICK_MILLISECONDS = 1000;
const RETRY_MILLISECONDS = 20_000;
const BEFORE_RUNNING_MILLISECONDS = 5000; // A save that takes longer does not hold up the cell.
export const OLD_COPIES = "old"; // as in copies.py

const savers = new WeakMap(); // By context, which two views of one file share.
const unsaved = new Set();
let queue = Promise.resolve();

// `beforeSaving` is told whether the text has been edited since the last save.
export function keepSaved(app, context, beforeSaving = () => {}) {
  if (savers.has(context)) return;
  savers.set(context, null);
  context.ready.then(() =>
    savers
      .set(context, new Saver(app, context, beforeSaving))
      .get(context)
      .start(),
  );
}

// A cell can freeze the page, so edits are saved first. Lab has no hook for that, so its requests are held back.
export function saveBeforeRunning(context) {
  context.sessionContext.kernelChanged.connect((_, { newValue: kernel }) => {
    if (!kernel?._sendMessage || Object.hasOwn(kernel, "_sendMessage")) return;
    const send = kernel._sendMessage.bind(kernel);
    let held = null;
    kernel._sendMessage = (message, mayQueue = true) => {
      if (message.channel !== "shell" || !mayQueue) return send(message, mayQueue);
      if (!held && message.header.msg_type === "execute_request" && savers.get(context)?.isEdited()) {
        held = [];
        Promise.race([context.save().catch(() => {}), pause(BEFORE_RUNNING_MILLISECONDS)]).then(() => {
          const waiting = held;
          held = null;
          if (!kernel.isDisposed) waiting.forEach((each) => send(each));
        });
      }
      if (held) held.push(message);
      else send(message);
    };
  });
}

class Saver {
  constructor(app, context, beforeSaving) {
    Object.assign(this, { app, context, beforeSaving });
    this.contents = app.serviceManager.contents;
    this.labsSave = context.save.bind(context);
    this.agreed = this.content(); // what this tab last loaded or saved
    this.told = false;
    this.notice = this.lastCopy = null;
  }

  async start() {
    const { context } = this;
    context.save = () => inTurn(() => this.save()); // So Ctrl+S and Lab's autosave are as careful.
    const tick = () =>
      inTurn(() => {
        if (context.isDisposed) return;
        if (context.model.dirty) return this.save();
        if (!document.hidden) return this.catchUp();
      });
    // Going from one tab to another is quicker than a tick.
    const atOnce = () => unsaved.has(context) || tick().catch(() => {});
    for (const event of ["focus", "blur"]) window.addEventListener(event, atOnce);
    // The site has replaced the file at the learner's own wish, and has told them so.
    window.addEventListener("tictac:replaced", ({ detail }) => {
      if (detail.path !== context.path) return;
      this.told = true;
      atOnce();
    });
    while (!context.isDisposed) {
      await pause(TICK_MILLISECONDS);
      await tick().catch(() => pause(RETRY_MILLISECONDS));
    }
    for (const event of ["focus", "blur"]) window.removeEventListener(event, atOnce);
    report(context, true);
  }

  content() {
    const { model } = this.context;
    return model.cells ? model.toJSON() : model.toString();
  }

  isEdited() {
    return text(this.content()) !== text(this.agreed);
  }

  async save() {
    try {
      if (!(await this.catchUp())) {
        const content = this.content();
        const edited = this.isEdited();
        this.beforeSaving(edited);
        if (edited) window.dispatchEvent(new CustomEvent("tictac:edited", { detail: { path: this.context.path } }));
        await this.labsSave();
        this.agreed = content;
        this.told &&= !edited;
      }
      report(this.context, true);
    } catch (error) {
      report(this.context, false);
      throw error;
    }
  }

  // Returns whether the document was replaced by the stored one.
  async catchUp() {
    const { context } = this;
    const stored = await this.storedIfNewer();
    if (!stored) return false;
    const wasReset = hasRun(this.agreed) && !hasRun(stored.content);
    const isOtherWork = wasReset || ![this.agreed, this.content()].map(text).includes(text(stored.content));
    if (isOtherWork) {
      const copy = await this.copyOwnEdits(stored);
      this.replaceWith(stored.content, wasReset);
      this.tell(copy);
    }
    this.agreed = isOtherWork ? this.content() : stored.content;
    context._updateContentsModel?.(stored); // Or Lab would ask which of the two to throw away.
    return isOtherWork;
  }

  async storedIfNewer() {
    const { path, contentsModel: known } = this.context;
    // If the file cannot be read, Lab's own save will make it again, or say why not.
    const get = (options) => this.contents.get(path, { hash: true, ...options }).catch(() => null);
    const now = await get({ content: false });
    if (!now || (now.last_modified === known.last_modified && now.hash === known.hash)) return null;
    const stored = await get({
      content: true,
      ...(this.context.model.cells ? { type: "notebook" } : { type: "file", format: "text" }),
    });
    return !this.context.isDisposed && path === this.context.path ? stored : null;
  }

  // Returns the copy's path, or null if all that was done here had been saved.
  async copyOwnEdits({ name, type, format }) {
    let path = null;
    let safe = this.agreed;
    while (text(this.content()) !== text(safe)) {
      // The learner may still be typing.
      path ??= await unusedPath(this.contents, name);
      safe = this.content();
      await this.contents.save(path, { type, format, content: safe });
    }
    return path;
  }

  replaceWith(content, wasReset) {
    const { model } = this.context;
    if (wasReset)
      model.fromJSON(content); // A cell that is still running must not write in the fresh copy.
    else patch(model, content);
    model.sharedModel.clearUndoHistory();
    model.dirty = false;
  }

  // Each notice takes the place of the last, so it goes on naming the latest copy.
  tell(copy) {
    if (this.told && !copy) return;
    this.told = true;
    this.lastCopy = copy ?? this.lastCopy;
    const { commands } = this.app;
    // Lab cuts a notice at 140 characters.
    const news = `${this.context.path.split("/").pop()} was reset, or changed in another tab.`;
    const what = copy ? "What you had here is" : "Your earlier edits are";
    const kept = this.lastCopy ? ` ${what} kept in ${this.lastCopy}.` : " This tab now shows that version.";
    this.notice?.then((id) => commands.execute("apputils:dismiss-notification", { id }));
    const options = { autoClose: false };
    this.notice = commands.execute("apputils:notify", {
      type: copy ? "warning" : "info",
      message: news + kept,
      options,
    });
  }
}

// Returns the copy's path.
export async function keepOldCopy(contents, { name, type, format, content }) {
  const path = await unusedPath(contents, name);
  await contents.save(path, { type, format, content });
  return path;
}

async function unusedPath(contents, name) {
  const list = async (path) => (await contents.get(path, { content: true })).content.map((file) => file.name);
  if (!(await list("")).includes(OLD_COPIES)) {
    await contents.rename((await contents.newUntitled({ type: "directory" })).path, OLD_COPIES);
  }
  const taken = await list(OLD_COPIES);
  let free = name;
  for (let number = 2; taken.includes(free); number++) free = name.replace(/(\.[^.]*)?$/, `_${number}$1`);
  return `${OLD_COPIES}/${free}`;
}

// One job at a time, across all tabs. Over plain HTTP a browser has no locks, and then it is only within this one.
export function inTurn(job) {
  const turn = queue.then(() => (navigator.locks ? navigator.locks.request("tictac saving", job) : job()));
  queue = turn.catch(() => {});
  return turn;
}

// What a person wrote. Outputs are left out, since running the cells brings them back.
export function text(content) {
  if (!content.cells) return content.replace(/\r\n?/g, "\n");
  return JSON.stringify(content.cells.map((cell) => [cell.cell_type, [cell.source].flat().join("")]));
}

function hasRun(content) {
  return Boolean(content.cells?.some((cell) => cell.execution_count));
}

function report(context, isSaved) {
  if (isSaved) unsaved.delete(context);
  else unsaved.add(context);
  window.dispatchEvent(new CustomEvent("tictac:saving", { detail: { failing: unsaved.size > 0 } }));
}

function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
