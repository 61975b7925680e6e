// All of a learner's work as one zip, and back. learner/workspace/restoring.py reads the same zip, by the same rules.
import { keepOldCopy, OLD_COPIES, text } from "../extensions/tictac/saving.js";
import { about, remember } from "./site.js";
import { isHidden, isUnchanged } from "./work.js";

const RECORD = "tictac-work.json";
const LARGEST = 100 * 2 ** 20; // unpacked
const MOST_FILES = 2000;
const KERNEL = { name: "python", display_name: "Python (Pyodide)", language: "python" };
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

// Old copies are hidden in the zip, so that they are not graded.
const nameInZip = (path) => (path.startsWith(`${OLD_COPIES}/`) ? `.${path}` : path);
const pathOf = (name) => (name.startsWith(`.${OLD_COPIES}/`) ? name.slice(1) : name);
const changedAt = (file) => file.content?.metadata?.tictac?.worked ?? Date.parse(file.last_modified) / 1000;

function bytesOf({ format, content }) {
  if (format === "base64") return Uint8Array.from(atob(content), (character) => character.charCodeAt(0));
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
    const onPage = model?.cells
      ? { format: "json", content: model.toJSON() }
      : model?.dirty && { format: "text", content: model.toString() };
    const file = { ...(await work.read(path)), ...onPage };
    if (isHidden(path) || !file.format || (file.content.cells && (await isUnchanged(path, file.content)))) continue;
    files[nameInZip(path)] = bytesOf(file);
    record.changed[nameInZip(path)] = changedAt(file);
  }
  return zipSync({ ...files, [RECORD]: encoder.encode(JSON.stringify(record, null, 1)) });
}

// A zip, or loose files: one lesson, or all that was in the zip. Safari on a Mac unpacks a download by itself.
async function unpacked(uploads) {
  const { unzipSync } = await import("./fflate.js");
  const isZip = uploads.length === 1 && /\.zip$/i.test(uploads[0].name);
  let [size, count] = [0, 0];
  const isWithinLimits = (bytes) => (size += bytes) <= LARGEST && ++count <= MOST_FILES;
  const bytesIn = async (upload) => new Uint8Array(await upload.slice(0, LARGEST).arrayBuffer());
  try {
    const loose = async (upload) => [
      upload.name.replace(/ ?\(\d+\)(?=\.ipynb$)/, ""),
      await bytesIn(upload),
      upload.lastModified / 1000,
    ];
    const entries = isZip
      ? Object.entries(unzipSync(await bytesIn(uploads[0]), { filter: (each) => isWithinLimits(each.originalSize) }))
      : await Promise.all(uploads.filter((each) => isWithinLimits(each.size)).map(loose));
    if (size > LARGEST || count > MOST_FILES) throw new RangeError();
    return workIn(
      entries.map(([name, ...rest]) => [name.replaceAll("\\", "/"), ...rest]),
      isZip,
    );
  } catch {
    const isTooBig = Math.max(size, uploads[0].size) > LARGEST || count > MOST_FILES;
    const reason = isTooBig
      ? "holds more than 100 MB or 2,000 files"
      : 'is damaged, or is not from "Download all my work"';
    throw new Error(`${uploads.length > 1 ? "What you chose" : uploads[0].name} ${reason}. Nothing was changed.`);
  }
}

// A folder that was zipped again has the record one level down, and may have gained or lost files.
function workIn(entries, isZip) {
  const records = entries
    .filter(([name]) => name.split("/").pop() === RECORD)
    .sort(([one], [other]) => one.length - other.length);
  const isJustLessons = !isZip && entries.every(([name]) => name.endsWith(".ipynb"));
  const record = isJustLessons ? { format: 1, changed: {} } : JSON.parse(decoder.decode(records[0][1]));
  if (record.format !== 1) throw new RangeError();
  const folder = isJustLessons ? "" : records[0][0].slice(0, -RECORD.length);
  const inside = entries
    .filter(([name]) => name.startsWith(folder))
    .map(([name, ...rest]) => [name.slice(folder.length), ...rest]);
  const files = inside.filter(([name]) => name !== RECORD && !isHidden(pathOf(name)));
  return [
    files.map(([name, bytes, seconds = 0]) => fileFrom(pathOf(name), bytes, record.changed[name] ?? seconds)),
    record.progress,
  ];
}

function fileFrom(path, bytes, seconds) {
  const file = { path, name: path.split("/").pop(), last_modified: new Date(seconds * 1000).toISOString() };
  if (!path.endsWith(".ipynb")) {
    return {
      ...file,
      type: "file",
      format: "base64",
      content: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")),
    };
  }
  const notebook = JSON.parse(decoder.decode(bytes));
  if (!Array.isArray(notebook.cells)) throw new TypeError();
  const tictac = { worked: seconds, ...notebook.metadata?.tictac };
  return {
    ...file,
    type: "notebook",
    format: "json",
    content: { ...notebook, metadata: { ...notebook.metadata, tictac, kernelspec: KERNEL } },
  };
}

const written = (file) => (file.content.cells ? text(file.content) : bytesOf(file).join());

// Of two versions of a file, the newer takes its name and the other is kept. Returns what to tell the learner.
export async function restore(work, uploads) {
  const [files, progress] = await unpacked(uploads);
  const { contents } = work;
  const [restored, kept] = [[], []];

  async function keep(file) {
    for await (const path of work.files(OLD_COPIES)) if (written(await work.read(path)) === written(file)) return;
    kept.push(await keepOldCopy(contents, file));
  }

  async function put({ path, type, format, content }) {
    const parts = path.split("/");
    for (const folder of parts.slice(0, -1).map((_, depth) => parts.slice(0, depth + 1).join("/"))) {
      if (!(await work.read(folder)))
        await contents.rename((await contents.newUntitled({ type: "directory" })).path, folder);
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
  const lessons = files.filter(({ path }) => path in about.lessons);
  const [latest] = lessons.sort((one, other) => changedAt(other) - changedAt(one));
  if (latest && restored.length) remember("", latest.path);
  const copies = kept.length ? ` The older of two versions is kept in ${kept.length > 1 ? OLD_COPIES : kept[0]}.` : "";
  return `Restored ${restored.length} ${restored.length === 1 ? "file" : "files"}${progress ? ", and your ticks" : ""}.${copies}`;
}
