// Makes an open document match another version by changing only what differs, so that the cursor stays.

export function patch(model, content) {
  if (!model.cells) return patchText(model.sharedModel, content);
  const notebook = model.sharedModel;
  content.cells.forEach((cell, index) => {
    const isTheSame = (each, place) => place >= index && each.id === cell.id && each.cell_type === cell.cell_type;
    const found = notebook.cells.findIndex(isTheSame);
    if (found < 0) return notebook.insertCell(index, cell);
    if (found > index) notebook.deleteCellRange(index, found);
    patchCell(model.cells.get(index), cell);
  });
  if (notebook.cells.length > content.cells.length)
    notebook.deleteCellRange(content.cells.length, notebook.cells.length);
  notebook.setMetadata(content.metadata);
}

function patchCell(model, { source, metadata, outputs, execution_count, attachments }) {
  const cell = model.sharedModel;
  patchText(cell, [source].flat().join(""));
  cell.setMetadata(metadata);
  if (attachments) cell.setAttachments(attachments);
  if (outputs && JSON.stringify(outputs) !== JSON.stringify(model.outputs.toJSON())) {
    model.trusted = Boolean(metadata.trusted); // Having run this cell here says nothing of outputs from elsewhere.
    cell.setOutputs(outputs);
  }
  if (outputs) cell.execution_count = execution_count;
}

function patchText(shared, wanted) {
  const [old, fresh] = [[...shared.getSource()], [...wanted]]; // By whole characters, so that no emoji is cut in two.
  const most = Math.min(old.length, fresh.length);
  let [start, end] = [0, 0];
  while (start < most && old[start] === fresh[start]) start++;
  while (start + end < most && old.at(-1 - end) === fresh.at(-1 - end)) end++;
  const offset = (count) => old.slice(0, count).join("").length;
  const inserted = fresh.slice(start, fresh.length - end).join("");
  if (inserted || start + end < old.length) shared.updateSource(offset(start), offset(old.length - end), inserted);
}
