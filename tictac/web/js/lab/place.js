// Where the learner stopped. copies.py reads the time from the notebook, and the site listens for the event.

const LESSON = /^(?!play\.|Untitled)[^/]*\.ipynb$/; // An instructor may call theirs anything.
// People go back to this one to run its map, so only an edit counts there. With no work anywhere, it opens anyway.
const HAS_THE_MAP = "00_start_here.ipynb";

// Returns what to call before each save. Opening a lesson changes its file too, and that is not work.
export function workRecorder(context) {
  let ran = false;
  context.sessionContext.iopubMessage.connect((_, message) => {
    ran ||= message.header.msg_type === "execute_input";
  });
  return (edited) => {
    if (LESSON.test(context.path) && (edited || (ran && context.path !== HAS_THE_MAP))) {
      context.model.setMetadata("tictac", { worked: Date.now() / 1000 });
      window.dispatchEvent(new CustomEvent("tictac:worked", { detail: { path: context.path } }));
    }
    ran = false;
  };
}

// Lab opens the notebook in the address too, but it can end up behind another tab, or without the focus.
export async function showWantedLesson(app) {
  const { treePath } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const path = new URLSearchParams(location.search).get("path") ?? treePath;
  await app.restored;
  if (path?.endsWith(".ipynb") && app.shell.currentWidget?.context?.path !== path) {
    app.commands.execute("docmanager:open", { path }).catch(() => {});
  }
}
