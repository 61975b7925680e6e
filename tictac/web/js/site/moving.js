// All of a learner's work as one zip, and back. learner/workspace/ has the rules for reading the zip and restoring it.
import { OLD_COPIES } from "../extensions/tictac/saving.js";
import { about, PROGRESS, remember } from "./site.js";
import { isHidden, isUnchanged } from "./work.js";

const RECORD = "tictac-work.json";
const NO_PYTHON = "Python could not start, so nothing was restored. Check the connection, and try again.";
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

// Old copies are hidden in the zip, so that they are not graded.
const nameInZip = (path) => (path.startsWith(`${OLD_COPIES}/`) ? `.${path}` : path);
const changedAt = (file) => file.content?.metadata?.tictac?.worked ?? Date.parse(file.last_modified) / 1000;

function bytesOf({ format, content }) {
  if (format === "base64") return Uint8Array.from(atob(content), (character) => character.charCodeAt(0));
  return encoder.encode(format === "json" ? JSON.stringify(content, null, 1) : content);
}

// All but the lessons that are untouched. From the page where it can be, so that it works even when saving does not.
async function ownFiles(work) {
  const open = new Map(work.openDocuments().map(({ path, model }) => [path, model]));
  const files = [];
  for await (const path of work.files()) {
    const model = open.get(path);
    const onPage = model?.cells
      ? { format: "json", content: model.toJSON() }
      : model?.dirty && { format: "text", content: model.toString() };
    const file = { ...(await work.read(path)), ...onPage };
    if (isHidden(path) || !file.format || (file.content.cells && (await isUnchanged(path, file.content)))) continue;
    files.push({ path, bytes: bytesOf(file), changed: changedAt(file) });
  }
  return files;
}

export async function zipped(work) {
  const { zipSync } = await import("./fflate.js");
  const files = {};
  const record = { format: 1, changed: {}, progress: await work.progress() };
  for (const { path, bytes, changed } of await ownFiles(work)) {
    files[nameInZip(path)] = bytes;
    record.changed[nameInZip(path)] = changed;
  }
  return zipSync({ ...files, [RECORD]: encoder.encode(JSON.stringify(record, null, 1)) });
}

async function save(work, path, bytes) {
  const { contents } = work;
  const parts = path.split("/");
  for (const folder of parts.slice(0, -1).map((_, depth) => parts.slice(0, depth + 1).join("/"))) {
    if (!(await work.read(folder)))
      await contents.rename((await contents.newUntitled({ type: "directory" })).path, folder);
  }
  const file = path.endsWith(".ipynb")
    ? { type: "notebook", format: "json", content: JSON.parse(decoder.decode(bytes)) }
    : {
        type: "file",
        format: "base64",
        content: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")),
      };
  await contents.save(path, file);
  dispatchEvent(new CustomEvent("tictac:replaced", { detail: { path } }));
}

// Returns what to tell the learner.
export async function restore(work, uploads) {
  const python = new Worker(new URL("restoring.mjs", import.meta.url), { type: "module" });
  const ask = (message) =>
    new Promise((resolve, reject) => {
      python.onmessage = ({ data }) => (data.problem ? reject(new Error(data.problem)) : resolve(data));
      python.onerror = () => reject(new Error(NO_PYTHON));
      python.postMessage(message);
    });
  try {
    await ask({ request: "start" }); // First, since nothing can be saved during the change.
    return await work.change(async () => {
      const ticks = { path: PROGRESS, bytes: encoder.encode(JSON.stringify(await work.progress())), changed: 0 };
      const restored = await ask({ request: "restore", uploads, ours: [...(await ownFiles(work)), ticks] });
      for (const [path, bytes] of restored.files) await save(work, path, bytes);
      await work.saveProgress(JSON.parse(restored.progress));
      const latest = restored.latestFirst.find((path) => path in about.lessons);
      if (latest) remember("", latest);
      return restored.message;
    });
  } finally {
    python.terminate();
  }
}
