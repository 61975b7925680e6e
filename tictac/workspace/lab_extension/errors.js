// A lesson's first cell does this too. But the commonest error of all is that the first cell has not been run.

export function explainErrors({ context, sessionContext }) {
  let isDone = false;

  function switchOn() {
    const kernel = sessionContext.session?.kernel;
    if (isDone || kernel?.status !== "idle" || !context.isReady) return;
    if (![...context.model.cells].some(cell => cell.sharedModel.getSource().includes("from tictac import"))) return;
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
