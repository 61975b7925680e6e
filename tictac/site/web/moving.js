// All of a learner's work as one zip, and back. workspace/restoring.py reads the same zip, by the same rules.
import { OLD_COPIES, keepOldCopy, text } from "../extensions/tictac/saving.js";
import { about, recall, remember } from "./site.js";
import { isHidden, isUnchanged } from "./work.js";

const RECORD = "tictac-work.json";
const LARGEST = 100 * 2 ** 20; // unpacked
const MOST_FILES = 2000;
const KERNEL = { name: "python", display_name: "Python (Pyodide)", language: "python" };
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

// Old copies are hidden in the zip, so that they are not graded.
const nameInZip = path => (path.startsWith(`${OLD_COPIES}/`) ? `.${path}` : path);
const pathOf = name => (name.startsWith(`.${OLD_COPIES}/`) ? name.slice(1) : name);
const changedAt = file => file.content?.metadata?.tictac?.worked ?? Date.parse(file.last_modified) / 1000;

function bytesOf({ format, content }) {
  if (format === "base64") return Uint8Array.from(atob(content), character => character.charCodeAt(0));
  return encoder.encode(format === "json" ? JSON.stringify(content, null, 1) : content);
}

// From the page where it can be, so that it works even when saving does not.
export async function zipped(work) {
  const { zipSync } = await import("./fflate.js");
  const open = new Map(work.openDocuments().map(({ path, model }) => [path, model]));
  const files = {};
  const record = { format: 1, changed: {}, progress: await work.progress() };
  for await (const path of work.files()) {
    const model = open.get(path);
    const onPage = model?.cells ? { format: "json", content: model.toJSON() } : model?.dirty && { format: "text", content: model.toString() };
    const file = { ...(await work.read(path)), ...onPage };
    if (isHidden(path) || !file.format || (file.content.cells && (await isUnchanged(path, file.content)))) continue;
    files[nameInZip(path)] = bytesOf(file);
    record.changed[nameInZip(path)] = changedAt(file);
  }
  return zipSync({ ...files, [RECORD]: encoder.encode(JSON.stringify(record, null, 1)) });
}

async function unzipped(upload) {
  const { unzipSync } = await import("./fflate.js");
  let [size, count] = [0, 0];
  const isWithinLimits = ({ originalSize }) => (size += originalSize) <= LARGEST && ++count <= MOST_FILES;
  try {
    const bytes = new Uint8Array(await upload.slice(0, LARGEST).arrayBuffer());
    const isOneLesson = upload.name.endsWith(".ipynb");
    const all = isOneLesson ? { [upload.name.replace(/ ?\(\d+\)(?=\.ipynb$)/, "")]: bytes } : unzipSync(bytes, { filter: isWithinLimits });
    const record = isOneLesson ? { format: 1, changed: { [Object.keys(all)[0]]: upload.lastModified / 1000 } } : JSON.parse(decoder.decode(all[RECORD]));
    if (record.format !== 1 || size > LARGEST || count > MOST_FILES) throw new RangeError();
    const names = Object.keys(record.changed).filter(name => !isHidden(pathOf(name)));
    return [names.map(name => fileFrom(pathOf(name), all[name], record.changed[name])), record.progress];
  } catch {
    const isTooBig = Math.max(size, upload.size) > LARGEST || count > MOST_FILES;
    const reason = isTooBig ? "holds more than 100 MB or 2,000 files" : 'is damaged, or is not from "Download all my work"';
    throw new Error(`${upload.name} ${reason}. Nothing was changed.`);
  }
}

function fileFrom(path, bytes, seconds) {
  const file = { path, name: path.split("/").pop(), last_modified: new Date(seconds * 1000).toISOString() };
  if (!path.endsWith(".ipynb")) {
    return { ...file, type: "file", format: "base64", content: btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join("")) };
  }
  const notebook = JSON.parse(decoder.decode(bytes));
  if (!Array.isArray(notebook.cells)) throw new TypeError();
  const tictac = { worked: seconds, ...notebook.metadata?.tictac };
  return { ...file, type: "notebook", format: "json", content: { ...notebook, metadata: { ...notebook.metadata, tictac, kernelspec: KERNEL } } };
}

const written = file => (file.content.cells ? text(file.content) : bytesOf(file).join());

// Of two versions of a file, the newer takes its name and the other is kept. Returns what to tell the learner.
export async function restore(work, upload) {
  const [files, progress] = await unzipped(upload);
  const { contents } = work;
  const [restored, kept] = [[], []];

  async function keep(file) {
    for await (const path of work.files(OLD_COPIES)) if (written(await work.read(path)) === written(file)) return;
    kept.push(await keepOldCopy(contents, file));
  }

  async function put({ path, type, format, content }) {
    const parts = path.split("/");
    for (const folder of parts.slice(0, -1).map((_, depth) => parts.slice(0, depth + 1).join("/"))) {
      if (!(await work.read(folder))) await contents.rename((await contents.newUntitled({ type: "directory" })).path, folder);
    }
    await contents.save(path, { type, format, content });
    restored.push(path);
    dispatchEvent(new CustomEvent("tictac:replaced", { detail: { path } }));
  }

  await work.change(async () => {
    const isOld = ({ path }) => path.startsWith(`${OLD_COPIES}/`); // They go first, while their names are free.
    for (const theirs of files.sort((one, other) => isOld(other) - isOld(one))) {
      const ours = await work.read(theirs.path);
      const isFree = !ours || (ours.content.cells && (await isUnchanged(ours.path, ours.content)));
      if (!isFree && written(ours) === written(theirs)) continue;
      const isNewer = isFree || changedAt(theirs) > changedAt(ours);
      if (!isFree) await keep(isNewer ? ours : theirs);
      if (isNewer) await put(theirs);
    }
    const merged = await work.progress();
    for (const [name, status] of Object.entries(progress?.exercises ?? {})) {
      if (merged.exercises[name] !== "passed") merged.exercises[name] = status;
    }
    await work.saveProgress({ ...merged, last_lesson: merged.last_lesson ?? progress?.last_lesson ?? null });
  });
  const lessons = files.filter(({ path }) => path in about.lessons && restored.includes(path));
  const [latest] = lessons.sort((one, other) => changedAt(other) - changedAt(one));
  if (latest && !recall("")) remember("", latest.path);
  const copies = kept.length ? ` The older of two versions is kept in ${kept.length > 1 ? OLD_COPIES : kept[0]}.` : "";
  return `Restored ${restored.length} ${restored.length === 1 ? "file" : "files"}${progress ? ", and your ticks" : ""}.${copies}`;
}
