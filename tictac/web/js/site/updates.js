// A browser keeps its own copy of each lesson that has been opened, so a rebuilt site does not reach it unaided.
import { inTurn } from "../extensions/tictac/saving.js";
import { about, recall, remember } from "./site.js";
import { isUnchanged, originOf } from "./work.js";

const isOutOfDate = (path, notebook) => path in about.editions && originOf(notebook) !== about.editions[path];

export async function updateUnchanged(work) {
  await inTurn(() =>
    Promise.all(
      Object.keys(about.editions).map(async (path) => {
        const isStored = (await work.read(path, { content: false }))?.format; // The site's own list gives no format.
        const notebook = isStored && (await work.read(path)).content;
        if (notebook && isOutOfDate(path, notebook) && (await isUnchanged(path, notebook)))
          await work.takeSitesCopy(path);
      }),
    ),
  );
}

export function offerNewCopy(work, { path, model }) {
  if (!isOutOfDate(path, model.toJSON()) || recall(`declined ${path}`) === about.editions[path]) return;
  const take = async () => work.tell(`This is the new ${path}. Yours is kept in ${await work.freshCopy(path, false)}.`);
  work.tell(`There is a newer copy of ${path}. If you take it, yours is kept in the folder "old".`, "info", {
    "Take the new copy": take,
    "Keep mine": () => remember(`declined ${path}`, about.editions[path]),
  });
}
