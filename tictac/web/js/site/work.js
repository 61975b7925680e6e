// The learner's files. JupyterLite keeps in the browser those that have been saved, and fetches the rest from the site.
import { inTurn, keepOldCopy } from "../extensions/tictac/saving.js";
import { about, PROGRESS, ROOT } from "./site.js";

// A checksum of what is written in the cells, as in pages.py. Over plain HTTP a browser cannot make one.
export async function editionOf(notebook) {
  const texts = notebook.cells
    .map((cell) => [cell.cell_type, [cell.source].flat().join("")])
    .filter(([, text]) => text);
  const bytes = new TextEncoder().encode(texts.map((pair) => pair.join("\n")).join("\0"));
  const digest = new Uint8Array(await crypto.subtle?.digest("SHA-256", bytes));
  return [...digest.slice(0, 8)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export const isHidden = (path) =>
  path.split("/").some((part) => !part || part.startsWith(".") || part === "__pycache__");

// The edition that this copy started as.
export const originOf = (notebook) => notebook.metadata?.tictac_edition;

export async function isUnchanged(path, notebook) {
  return path in about.editions && [originOf(notebook), about.editions[path]].includes(await editionOf(notebook));
}

export class Work {
  constructor(app) {
    this.app = app;
    this.contents = app.serviceManager.contents;
  }

  openDocuments() {
    return [...this.app.shell.widgets("main")].map((widget) => widget.context).filter((context) => context?.isReady);
  }

  // `job` runs with all that is on the page saved, and with no tab saving meanwhile.
  async change(job) {
    await Promise.all(
      this.openDocuments()
        .filter((context) => context.model.dirty)
        .map((context) => context.save()),
    );
    return inTurn(job);
  }

  // Null if there is none.
  read(path, options = {}) {
    return this.contents
      .get(encodeURIComponent(path).replaceAll("%2F", "/"), { content: true, ...options })
      .catch(() => null);
  }

  async *files(folder = "") {
    for (const { path, type } of (await this.read(folder))?.content ?? []) {
      if (type === "directory") yield* this.files(path);
      else yield path;
    }
  }

  async progress() {
    const stored = (await this.read(PROGRESS, { format: "json" }))?.content;
    return { format: 1, last_lesson: null, ...stored, exercises: { ...stored?.exercises } };
  }

  saveProgress(progress) {
    return this.contents.save(PROGRESS, { type: "file", format: "text", content: JSON.stringify(progress) });
  }

  async takeSitesCopy(path) {
    const content = await (
      await fetch(new URL(`files/${encodeURIComponent(path)}`, ROOT), { cache: "no-cache" })
    ).json();
    await this.contents.save(path, { type: "notebook", format: "json", content });
  }

  // Returns where the old copy is kept. A reset forgets the lesson's ticks too, as `tictac reset` does.
  freshCopy(path, isReset) {
    return this.change(async () => {
      const kept = await keepOldCopy(this.contents, await this.read(path));
      await this.takeSitesCopy(path);
      if (isReset) {
        const progress = await this.progress();
        for (const name of about.lessons[path] ?? []) delete progress.exercises[name];
        await this.saveProgress(progress);
      }
      dispatchEvent(new CustomEvent("tictac:replaced", { detail: { path } }));
      return kept;
    });
  }

  // `choices` has a function for the words on each button.
  tell(message, type = "info", choices = {}) {
    const actions = Object.entries(choices).map(([label, execute]) => {
      const commandId = `tictac:${Math.random()}`;
      this.app.commands.addCommand(commandId, { execute });
      return { label, commandId };
    });
    return this.app.commands.execute("apputils:notify", { type, message, options: { autoClose: false, actions } });
  }
}
