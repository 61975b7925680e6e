// The first page cannot restore work, since that needs JupyterLite. It leaves the chosen files here for the next page.
import { ROOT } from "./site.js";

const NAME = `tictac handover ${ROOT.pathname}`;

function transaction(action) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(NAME);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const work = opening.result.transaction("files", "readwrite");
      const request = action(work.objectStore("files"));
      work.oncomplete = () => resolve(request.result);
      work.onabort = () => reject(work.error);
      opening.result.close();
    };
  });
}

// As bytes, because a private window in Safari cannot store a File.
export async function leave(files) {
  const plain = await Promise.all(files.map(async (file) => [await file.arrayBuffer(), file.name, file.lastModified]));
  await transaction((store) => store.put(plain, "chosen"));
}

export async function take() {
  const plain = await transaction((store) => {
    const request = store.get("chosen");
    store.clear();
    return request;
  });
  return (plain ?? []).map(([bytes, name, lastModified]) => new File([bytes], name, { lastModified }));
}
