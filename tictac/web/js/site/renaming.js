// JupyterLite renames a file over another without asking, and has the site's copy of a renamed lesson come back.
import { keepOldCopy } from "../extensions/tictac/saving.js";
import { about } from "./site.js";
import { isHidden, isUnchanged } from "./work.js";

export function renameWithCare(work) {
  const { contents } = work;
  const rename = contents.rename.bind(contents);

  async function keepWhatIsAt(path) {
    const file = await work.read(path);
    if (file.type === "directory") throw new Error(`There is already a folder called ${path}.`);
    if (file.content.cells && (await isUnchanged(path, file.content))) return;
    work.tell(`There was already a ${path}. It is kept as ${await keepOldCopy(contents, file)}.`, "warning");
  }

  contents.rename = async (from, to) => {
    // Python saves the ticks, and its own caches, by renaming too.
    if (from !== to && !isHidden(to) && (await work.read(to))) await work.change(() => keepWhatIsAt(to));
    const renamed = await rename(from, to);
    if (from in about.lessons)
      work.tell(`The course map and Export use ${from}, which is now a blank copy. To undo that, rename yours back.`);
    return renamed;
  };
}
