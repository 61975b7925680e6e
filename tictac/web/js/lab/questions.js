// `input` waits for its box. If the box goes with its cell, as in a fresh copy of the lesson, the wait is ended.

const LOOK_MILLISECONDS = 500;

// `stop` is given the panel, and the message in which the kernel asked.
export function endLostQuestions(app, panel, stop) {
  const { sessionContext } = panel;
  let timer = null;

  function watch(kernel, question) {
    const views = [...app.shell.widgets("main")].filter((each) => each.sessionContext === sessionContext);
    const areas = views.flatMap((view) => view.content.widgets ?? []).map((cell) => cell.outputArea);
    const area = areas.find((each) => each?.future?.msg.header.msg_id === question.parent_header.msg_id);
    let box = null; // Lab makes it a little later.
    const note = (_, made) => area.inputRequested.disconnect(note) && (box = made);
    area?.inputRequested.connect(note);
    timer = setInterval(() => {
      if (area && !area.isDisposed && !box?.isDisposed) return;
      clearInterval(timer);
      if (kernel.isDisposed) return;
      stop(panel, question);
      kernel.removeInputGuard(); // Or Lab would refuse to run a cell, "due to pending input".
    }, LOOK_MILLISECONDS);
  }

  sessionContext.kernelChanged.connect(
    (_, { newValue: kernel }) =>
      kernel?.anyMessage.connect((_, { msg }) => {
        const isOver = msg.header.msg_type === "execute_reply" || msg.content.execution_state?.endsWith("starting");
        if (msg.channel === "stdin" || isOver) clearInterval(timer);
        if (msg.header.msg_type === "input_request" && msg.parent_header.msg_type === "execute_request")
          watch(kernel, msg);
      }, panel),
    panel,
  );
}
