// The sign is on the page and not among the cell's outputs, so it is never saved. views/working.py sends its words.

const WORDS = "application/vnd.tictac.working+json";
const USUAL_WORDS = "Running...";
const DELAY_MILLISECONDS = 700; // so that a quick cell does not flicker
const DRAWING_MILLISECONDS = 200;

async function showEndOf({ content: notebook }, cell) {
  if (cell.isDisposed) return;
  if (!cell.inViewport) await notebook.scrollToCell(cell, "end");
  cell.node.querySelector(".jp-CellFooter")?.scrollIntoView({ block: "nearest" });
}

export function showSigns(panel) {
  const signs = new Map(); // by the id of the request that is running

  function begin(request) {
    const cell = panel.content.widgets.find((each) => each.outputArea?.future?.msg.header.msg_id === request);
    if (!cell) return;
    const sign = Object.assign(document.createElement("div"), { className: "tictac-working" });
    const label = sign.appendChild(document.createElement("label"));
    label.append(document.createElement("progress"), USUAL_WORDS);
    signs.set(request, label);
    const timer = setTimeout(() => {
      cell.node.append(sign);
      window.dispatchEvent(new CustomEvent("tictac:slow", { detail: { sign, request } })); // The site adds buttons.
    }, DELAY_MILLISECONDS);
    let hasAsked = false;
    const noteQuestion = () => (hasAsked = true);
    cell.outputArea.inputRequested.connect(noteQuestion);
    const end = (reply) => {
      cell.outputArea?.inputRequested.disconnect(noteQuestion);
      // Lab scrolls to each question, but not to what follows the last: who has won, say. Nor to where a loop was stopped.
      if (hasAsked || reply.content?.ename?.includes("KeyboardInterrupt"))
        setTimeout(() => showEndOf(panel, cell), DRAWING_MILLISECONDS);
      clearTimeout(timer);
      sign.remove();
      signs.delete(request);
    };
    cell.outputArea.future.done.then(end, end);
  }

  panel.sessionContext.iopubMessage.connect((_, { header, parent_header: { msg_id: request }, content }) => {
    if (header.msg_type === "execute_input") begin(request);
    const news = header.msg_type === "update_display_data" && content.data[WORDS];
    if (news && signs.has(request)) signs.get(request).lastChild.data = news.words || USUAL_WORDS;
  }, panel);
}
