// A worker with a Python of its own, which restores a download by the same code as `tictac restore`.
// It works on a copy of the learner's files, so a failure here changes none of them.
import { loadPyodide } from "../static/pyodide/pyodide.mjs";

const CHOSEN = "/What you chose"; // A message about several files calls them this.
const indexURL = new URL("../static/pyodide/", import.meta.url).href;
const started = loadPyodide({ indexURL, packages: ["tictac"] });

const requests = {
  async start() {
    (await started).pyimport("tictac.web.restoring");
  },
  async restore({ uploads, ours }) {
    const { FS, pyimport, toPy } = await started;
    FS.mkdir(CHOSEN);
    FS.mount(FS.filesystems.WORKERFS, { files: uploads }, CHOSEN); // It reads a file only when asked.
    for (const { name, lastModified } of uploads) FS.utime(`${CHOSEN}/${name}`, lastModified, lastModified);
    return pyimport("tictac.web.restoring").restore(CHOSEN, toPy(ours)).toJs({ dict_converter: Object.fromEntries });
  },
};

self.onmessage = ({ data }) =>
  requests[data.request](data)
    .catch((error) => {
      console.error(error);
      return { problem: "Python could not restore your work. Nothing was changed. Reload the page, and try again." };
    })
    .then((reply) => postMessage(reply ?? {}));
