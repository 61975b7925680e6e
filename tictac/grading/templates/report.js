// The grid, its search, and the three views that open from it: one answer, one student, and one shared mistake.
const byId = (id) => document.getElementById(id);
const copyOf = (id) => byId(id).content.firstElementChild.cloneNode(true);
const made = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
const data = JSON.parse(byId("data").textContent);
const names = data.students.map((student) => student.name);
const rows = [...byId("grid").tBodies[0].rows];
const dialog = document.querySelector("dialog");
const adjustments = new Adjustments(data.applied, data.exercises.map((each) => each.name), names);
const WHOLE = -1; // in place of a column
let matches = [];
let shown = {};

const exerciseAt = (column) => data.exercises[column]?.name ?? "";
const square = (row, column) => (column === WHOLE ? rows[row].lastElementChild : rows[row].cells[column + 1]).firstChild;
const checkedPoints = (row, column) => (square(row, column).matches(".passed") ? data.exercises[column].worth : 0);

function sumOf(row) {
  const points = data.exercises.map((each, column) => adjustments.get(names[row], each.name).points || checkedPoints(row, column));
  return +points.reduce((sum, each) => sum + +each, 0).toFixed(4);
}

function drawRow(row) {
  let hasPoints = false;
  for (const column of [...data.exercises.keys(), WHOLE]) {
    const button = square(row, column);
    const { points, comment } = adjustments.get(names[row], exerciseAt(column));
    button.dataset.first ??= button.textContent;
    button.classList.toggle("adjusted", Boolean(points || comment));
    hasPoints ||= points !== "";
    const isSummed = column === WHOLE && (hasPoints || button.dataset.first !== "none");
    button.textContent = points || (isSummed ? sumOf(row) : button.dataset.first);
  }
}

function drawChanges(changedRows) {
  changedRows.forEach(drawRow);
  const count = adjustments.drafts.size;
  byId("unsaved").hidden = !count;
  byId("count").textContent = `${count} ${count === 1 ? "change is" : "changes are"} not in the grades yet.`;
}

// `onChange` is given null while the points are not a number.
function editor(pointsLabel, commentLabel, value, most, onChange) {
  const box = copyOf("editor");
  const [points, comment] = box.querySelectorAll("input, textarea");
  [points.previousSibling.textContent, comment.previousSibling.textContent] = [pointsLabel, commentLabel];
  [points.value, comment.value] = [value.points, value.comment];
  box.addEventListener("input", () => {
    const typed = points.value.trim().replace(",", ".");
    const isNumber = /^(\d{1,6}\.?\d*|\.\d+)?$/.test(typed);
    const tooMany = +typed > most ? `That is more than the ${most} that it is worth.` : "";
    box.querySelector(".problem").textContent = isNumber ? tooMany : "Points are a number from 0 up, such as 2 or 1.5.";
    onChange({ points: isNumber ? typed && String(+(+typed).toFixed(4)) : null, comment: comment.value });
  });
  return box;
}

function editorFor(row, column) {
  const [name, exercise] = [names[row], exerciseAt(column)];
  const most = data.exercises[column]?.worth ?? data.outOf;
  const labels = exercise ? [`Points, of ${most}`, `Comment on ${exercise}`] : [`Whole score, of ${most}`, "Comment on it all"];
  const box = editor(...labels, adjustments.get(name, exercise), most, ({ points, comment }) => {
    adjustments.set(name, exercise, { points: points ?? "", comment });
    adjustments.store();
    drawChanges([row]);
    dialog.querySelector(".whole input")?.setAttribute("placeholder", sumOf(row));
  });
  box.classList.toggle("whole", !exercise);
  box.querySelector("input").placeholder = exercise ? checkedPoints(row, column) : sumOf(row);
  return box;
}

function answer(row, column) {
  const [message, code, file] = data.cells[row][column].map((piece) => data.pieces[piece]);
  const section = copyOf("answer");
  section.querySelector(".file").textContent = file;
  section.querySelector(".message").innerHTML = message; // Built by tictac, with the student's text already escaped.
  Object.assign(section.querySelector(".code"), { textContent: code, hidden: !code });
  section.append(editorFor(row, column));
  return section;
}

function wholeStudent(row) {
  const headed = data.exercises.map(({ lesson }, column) => lesson !== data.exercises[column - 1]?.lesson && made("h4", lesson));
  const parts = headed.flatMap((heading, column) => [heading, answer(row, column)]).filter(Boolean);
  return [made("p", data.students[row].details), editorFor(row, WHOLE), ...parts];
}

function present(title, parts, place = {}) {
  shown = place;
  byId("who").textContent = title;
  byId("view").replaceChildren(...parts);
  byId("whole").hidden = !(place.column >= 0);
  byId("previous").hidden = byId("next").hidden = !(place.among?.length > 1);
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}

// Previous and Next go round `among`: those who match the search, or who share a mistake.
function openWork(row, column, among) {
  const title = column === WHOLE ? names[row] : `${names[row]}: ${exerciseAt(column)}`;
  present(title, column === WHOLE ? wholeStudent(row) : [answer(row, column)], { row, column, among });
}

function openGroup(group, column) {
  const { name: exercise, worth } = data.exercises[column];
  const before = group.map((row) => adjustments.get(names[row], exercise));
  const box = editor(`Points, of ${worth}`, "Comment to them all", { points: "", comment: "" }, worth, ({ points, comment }) => {
    group.forEach((row, place) => {
      const own = before[place];
      adjustments.set(names[row], exercise, { points: points || own.points, comment: `${own.comment}\n${comment}` });
    });
    adjustments.store();
    drawChanges(group);
  });
  const note = made("p", "It is added to any comment that a student has on this exercise. Leave the points empty to keep theirs.");
  const whom = made("p", `For ${group.map((row) => names[row]).join("; ")}.`);
  present(`Everyone with this mistake in ${exercise}`, [box, note, whom]);
  box.querySelector("textarea").focus();
}

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const searchable = data.students.map(({ name, details }) => folded(`${name} ${details}`));

function showRows(limit) {
  const words = folded(byId("find").value).split(/[\s,]+/).filter(Boolean);
  matches = [...rows.keys()].filter((row) => words.every((word) => searchable[row].includes(word)));
  const visible = new Set(matches.slice(0, limit));
  rows.forEach((row, number) => (row.hidden = !visible.has(number)));
  byId("everyone").hidden = matches.length <= limit;
  byId("everyone").textContent = `Show all ${matches.length} students`;
  const count = matches.length ? `${matches.length} of ${rows.length}` : `No student matches “${byId("find").value.trim()}”.`;
  byId("found").textContent = words.length ? count : "";
  // The address keeps the search, for Back.
  history.replaceState(null, "", `#${new URLSearchParams({ find: byId("find").value, ...(limit > ROWS_AT_FIRST && { all: 1 }) })}`);
}

function step(by) {
  const { row, column, among } = shown;
  openWork(among.at((among.indexOf(row) + by) % among.length), column, among);
}

function save() {
  const href = URL.createObjectURL(new Blob([adjustments.asCsv()], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: "adjustments.csv" }).click();
}

function reload() {
  const rowsOfDrafts = () => [...adjustments.drafts.values()].map((draft) => names.indexOf(draft.row[0]));
  const before = rowsOfDrafts();
  adjustments.load();
  drawChanges(new Set([...before, ...rowsOfDrafts()]));
}

function discard() {
  if (!confirm("Discard all that you have typed since this report was made?")) return;
  adjustments.drafts.clear();
  adjustments.store();
  drawChanges([...rows.keys()]);
}

document.addEventListener("click", ({ target }) => {
  const group = target.closest(".group")?.querySelector("[data-rows]").dataset.rows.trim().split(" ").map(Number);
  if (target.dataset.rows) openGroup(group, +target.dataset.column);
  else if (target.dataset.row) openWork(+target.dataset.row, +target.dataset.column, group);
  else if (target.matches("#grid button")) {
    const column = target.closest(".score") ? WHOLE : target.parentNode.cellIndex - 1;
    openWork(target.closest("tr").sectionRowIndex, column, matches);
  }
});
byId("find").oninput = () => showRows(ROWS_AT_FIRST);
byId("everyone").onclick = () => showRows(Infinity);
byId("whole").onclick = () => openWork(shown.row, WHOLE, shown.among);
byId("previous").onclick = () => step(-1);
byId("next").onclick = () => step(1);
byId("save").onclick = save;
byId("discard").onclick = discard;
addEventListener("storage", reload); // The report is open in another tab too.
addEventListener("beforeunload", (event) => adjustments.isKept || !adjustments.drafts.size || event.preventDefault());

const address = new URLSearchParams(location.hash.slice(1));
byId("find").value = address.get("find") ?? "";
showRows(address.has("all") ? Infinity : ROWS_AT_FIRST);
drawChanges(new Set(data.applied.map(([name]) => names.indexOf(name))));
reload();
