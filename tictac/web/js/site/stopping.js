// ■ cannot reach a busy worker. So the wish is left with the service worker, where learner/help/stopping.py looks for it.
import { tellServiceWorker } from "./site.js";

const BUTTONS_AFTER_MILLISECONDS = 2000;

const running = new WeakMap(); // the id of the request that each notebook's kernel is on

// `lostQuestion` is the kernel's request for an input whose box has gone.
export async function stop(panel, lostQuestion) {
  const waiting = panel?.node.querySelector(".jp-Stdin-input");
  if (running.get(panel)) await tellServiceWorker({ request: running.get(panel), wish: "stop" });
  // Python is held up inside `input` until it has a reply.
  if (lostQuestion)
    panel.sessionContext.session?.kernel?.sendInputReply({ status: "ok", value: "" }, lostQuestion.header);
  else waiting?.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", keyCode: 13 }));
}

export function allowStopping(app) {
  app.docRegistry.addWidgetExtension("Notebook", {
    createNew(panel) {
      panel.sessionContext.iopubMessage.connect((_, { content, parent_header: request }) => {
        const isWork = ["execute_request", "comm_msg"].includes(request.msg_type);
        if (isWork && content.execution_state === "busy") running.set(panel, request.msg_id);
      });
    },
  });
  app.commands.commandExecuted.connect((_, { id }) => id.includes(":interrupt") && stop(app.shell.currentWidget));

  addEventListener("tictac:slow", ({ detail: { sign, request } }) => {
    const button = (textContent, onclick) => Object.assign(document.createElement("button"), { textContent, onclick });
    const goOn = button("Keep going", async () => {
      if (await tellServiceWorker({ request, wish: "go on" })) [goOn, why].forEach((each) => each.remove());
    });
    const why = new Text("A long run is stopped for you, unless you keep it going.");
    const buttons = [button("Stop", () => app.commands.execute("notebook:interrupt-kernel")), goOn, why];
    setTimeout(() => sign.append(...buttons), BUTTONS_AFTER_MILLISECONDS);
  });
}
