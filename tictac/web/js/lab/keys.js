// Outside a cell's editor, Lab takes a plain key as a command: x cuts the cell out, and m turns it into text.

const CONTROLS = ".jupyter-widgets :is(button, select, [type=checkbox]), button.jupyter-widgets, .jp-Cell summary";

// These listen on the window, so as to come before Lab and ipywidgets. The browser's own use of a key is unchanged.
export function keepKeysInWidgets() {
  const stopIf = (test) => (event) => test(event) && event.stopPropagation();
  window.addEventListener(
    "keydown",
    stopIf((event) => event.target.matches?.(CONTROLS) && !isMeantForLab(event)),
    true,
  );
  // A busy kernel cannot refuse a click: it would get it later, and take it for the next move.
  window.addEventListener(
    "click",
    stopIf((event) => event.target.matches?.(".tictac-grid.thinking *")),
    true,
  );
}

function isMeantForLab(event) {
  return event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Enter");
}

// Lab shows a text cell's source on a double click, but does not put the cursor in it.
export function editOnDoubleClick(notebook) {
  notebook.node.addEventListener("dblclick", (event) => {
    const cell = notebook.activeCell;
    if (cell?.model.type !== "markdown" || !event.composedPath().includes(cell.node)) return;
    if (notebook.mode === "edit" || event.target.matches(".jp-collapseHeadingButton")) return;
    notebook.mode = "edit";
    cell.editor?.focus();
  });
}
