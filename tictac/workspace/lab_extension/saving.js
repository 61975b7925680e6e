// A document is saved a second after it changes. First it is compared with the stored file. If something else has
// changed that, the document takes the stored text, and any edit of its own that was not yet saved goes to a copy.

const TICK_MILLISECONDS = 1000;
const RETRY_MILLISECONDS = 20_000;
export const OLD_COPIES = "old"; // as in copies.py

const kept = new WeakSet(); // Two views of one file share a context.
const unsaved = new Set();
let queue = Promise.resolve();

// `beforeSaving` is told whether the text has been edited since the last save.
export function keepSaved(app, context, beforeSaving = () => {}) {
  if (kept.has(context)) return;
  kept.add(context);
  context.ready.then(() => new Saver(app, context, beforeSaving).start());
}

class Saver {
  constructor(app, context, beforeSaving) {
    Object.assign(this, { app, context, beforeSaving });
    this.contents = app.serviceManager.contents;
    this.labsSave = context.save.bind(context);
    this.agreed = this.content(); // what this tab last loaded or saved
    this.told = false;
  }

  async start() {
    const { context } = this;
    context.save = () => inTurn(() => this.save()); // So Ctrl+S and Lab's autosave are as careful.
    const tick = () => inTurn(() => {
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

  async save() {
    try {
      if (!(await this.catchUp())) {
        const content = this.content();
        const edited = text(content) !== text(this.agreed);
        this.beforeSaving(edited);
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
      this.replaceWith(stored.content);
      this.tell(copy);
    }
    this.agreed = isOtherWork ? this.content() : stored.content;
    context._updateContentsModel?.(stored); // Or Lab would ask which of the two to throw away.
    return isOtherWork;
  }

  async storedIfNewer() {
    const { path, contentsModel: known } = this.context;
    // If the file cannot be read, Lab's own save will make it again, or say why not.
    const get = options => this.contents.get(path, { hash: true, ...options }).catch(() => null);
    const now = await get({ content: false });
    if (!now || (now.last_modified === known.last_modified && now.hash === known.hash)) return null;
    const stored = await get({ content: true, ...(this.context.model.cells ? { type: "notebook" } : { type: "file", format: "text" }) });
    return !this.context.isDisposed && path === this.context.path ? stored : null;
  }

  // Returns the copy's path, or null if all that was done here had been saved.
  async copyOwnEdits({ name, type, format }) {
    let path = null;
    let safe = this.agreed;
    while (text(this.content()) !== text(safe)) { // The learner may still be typing.
      path ??= await unusedPath(this.contents, name);
      safe = this.content();
      await this.contents.save(path, { type, format, content: safe });
    }
    return path;
  }

  replaceWith(content) {
    const { model } = this.context;
    if (model.cells) model.fromJSON(content);
    else model.fromString(content);
    model.sharedModel.clearUndoHistory();
    model.dirty = false;
  }

  tell(copy) {
    const name = this.context.path.split("/").pop();
    const news = `${name} was reset, or changed in another tab.`;
    const notify = (type, message) =>
      this.app.commands.execute("apputils:notify", { type, message, options: { autoClose: false } });
    if (copy) notify("warning", `${news} What you had here is kept in ${copy}.`);
    else if (!this.told) notify("info", `${news} This tab now shows that version.`);
    this.told = true;
  }
}

// Returns the copy's path.
export async function keepOldCopy(contents, { name, type, format, content }) {
  const path = await unusedPath(contents, name);
  await contents.save(path, { type, format, content });
  return path;
}

async function unusedPath(contents, name) {
  const list = async path => (await contents.get(path, { content: true })).content.map(file => file.name);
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
  return JSON.stringify(content.cells.map(cell => [cell.cell_type, [cell.source].flat().join("")]));
}

function hasRun(content) {
  return Boolean(content.cells?.some(cell => cell.execution_count));
}

function report(context, isSaved) {
  if (isSaved) unsaved.delete(context);
  else unsaved.add(context);
  window.dispatchEvent(new CustomEvent("tictac:saving", { detail: { failing: unsaved.size > 0 } }));
}

function pause(milliseconds) {
  return new Promise(resolve => setTimeout(resolve, milliseconds));
}
