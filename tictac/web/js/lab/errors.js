// A lesson's first cell does this too. But the commonest error of all is that the first cell has not been run.

export function explainErrors({ context, sessionContext }) {
  let isDone = false;

  function switchOn() {
    const kernel = sessionContext.session?.kernel;
    if (isDone || kernel?.status !== "idle" || !context.isReady) return;
    if (![...context.model.cells].some((cell) => cell.sharedModel.getSource().includes("from tictac import"))) return;
    isDone = true;
    const code = `__import__("tictac").explain_errors(${JSON.stringify(context.path)})`;
    kernel.requestExecute({ code, silent: true, store_history: false, stop_on_error: false });
  }

  sessionContext.kernelChanged.connect(() => (isDone = false));
  sessionContext.statusChanged.connect((_, status) => {
    if (status.endsWith("starting")) isDone = false;
    switchOn();
  });
  context.ready.then(switchOn);
}

const CALLBACK_ERROR = "application/vnd.tictac.callback-error+json"; // from learner/help/cell_errors.py

// No cell is running, so the error goes under the one that was last used. It is on the page, and is never saved.
export function showCallbackErrors({ node, sessionContext }) {
  const box = Object.assign(document.createElement("pre"), { className: "tictac-callback-error", role: "alert" });
  let cell = null;
  for (const type of ["click", "change", "input"]) {
    node.addEventListener(
      type,
      ({ target }) => {
        if (!target.closest(".jupyter-widgets")) return;
        cell = target.closest(".jp-Cell");
        box.remove();
      },
      true,
    );
  }
  sessionContext.iopubMessage.connect((_, { header, parent_header: request, content }) => {
    if (header.msg_type === "execute_input") box.remove();
    const error =
      request.msg_type === "comm_msg" && header.msg_type === "update_display_data" && content.data[CALLBACK_ERROR];
    if (error) cell?.append(Object.assign(box, { textContent: error.text }));
  });
}
