// The grid, its search, and the views that open from it: one answer, or one student.
const byId = (id) => document.getElementById(id);
const copyOf = (id) => byId(id).content.firstElementChild.cloneNode(true);
const made = (tag, textContent, className = "") =>
  Object.assign(document.createElement(tag), { textContent, className });
const data = JSON.parse(byId("data").textContent);
const names = data.students.map((student) => student.name);
const rows = [...byId("grid").tBodies[0].rows];
const dialog = byId("work");
const WHOLE = -1; // in place of a column
let matches = [];
// What the dialog goes through: `stops` are functions, each of which gives a title, the parts, and perhaps a row.
let tour = { stops: [], at: 0 };
// review.js puts editors in place of the marks.
const hooks = { marksOn: readOnlyMarks, afterShowing() {} };

const exerciseAt = (column) => data.exercises[column]?.name ?? "";
const worthOf = (column) => data.exercises[column]?.worth ?? data.outOf;
const square = (row, column) =>
  (column === WHOLE ? rows[row].lastElementChild : rows[row].cells[column + 1]).firstChild;
const marksAt = (row, column) => data.marks[row].columns[column] ?? { given: null, comment: "", scopes: {}, old: null };

function cellAt(row, column) {
  if (column === WHOLE) return { work: data.students[row].work };
  const [message, code, file, status, work, right, repair] = data.cells[row][column].map((piece) => data.pieces[piece]);
  return { message, code, file, status, work, right, repair };
}

function drawRow(row) {
  for (const column of [...data.exercises.keys(), WHOLE]) {
    const button = square(row, column);
    const { given, comment } = marksAt(row, column);
    button.dataset.symbol ??= button.textContent;
    button.classList.toggle("adjusted", given !== null || comment !== "");
    button.textContent = column === WHOLE ? (data.marks[row].score ?? "none") : (given ?? button.dataset.symbol);
  }
}

function readOnlyMarks(row, column) {
  const { given, comment } = marksAt(row, column);
  const lines = [given !== null && `Points given: ${given} of ${worthOf(column)}`, comment].filter(Boolean);
  return lines.length ? [made("p", lines.join("\n"), "comment")] : [];
}

function answer(row, column, marks = hooks.marksOn(row, column)) {
  const { message, code, file, right, repair } = cellAt(row, column);
  const section = copyOf("answer");
  section.querySelector(".file").textContent = file;
  section.querySelector(".message").innerHTML = message; // Built by tictac, with the student's text already escaped.
  Object.assign(section.querySelector(".code"), { textContent: code, hidden: !code });
  if (repair) section.append(made("b", "A repair that passes. The student does not see it."), made("pre", repair));
  section.append(...(right ? [made("b", right)] : []), ...marks);
  return section;
}

function wholeStudent(row) {
  const headed = data.exercises.map(
    ({ lesson }, column) => lesson !== data.exercises[column - 1]?.lesson && made("h4", lesson),
  );
  const parts = headed.flatMap((heading, column) => [heading, answer(row, column)]).filter(Boolean);
  const whole = hooks.marksOn(row, WHOLE);
  return [
    made("p", data.students[row].details),
    ...parts,
    ...(whole.length ? [made("h4", "All of it"), ...whole] : []),
  ];
}

function show(stops, at) {
  tour = { stops, at, ...stops[at]() };
  byId("who").textContent = tour.title;
  byId("view").replaceChildren(...tour.parts);
  byId("whole").hidden = !(tour.column >= 0 && tour.among);
  byId("previous").hidden = byId("next").hidden = stops.length < 2;
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  hooks.afterShowing();
}

// Previous and Next go through `among`: those who match the search, or who share a mistake.
function openWork(first, column, among) {
  const stop = (row) => () => {
    const title = column === WHOLE ? names[row] : `${names[row]}: ${exerciseAt(column)}`;
    return {
      title,
      parts: column === WHOLE ? wholeStudent(row) : [answer(row, column)],
      row,
      rows: [row],
      column,
      among,
    };
  };
  show(among.map(stop), among.indexOf(first));
}

const step = (by) => show(tour.stops, (tour.at + by + tour.stops.length) % tour.stops.length);
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const searchable = data.students.map(({ name, details }) => folded(`${name} ${details}`));

function showRows(limit) {
  const words = folded(byId("find").value)
    .split(/[\s,]+/)
    .filter(Boolean);
  matches = [...rows.keys()].filter((row) => words.every((word) => searchable[row].includes(word)));
  const visible = new Set(matches.slice(0, limit));
  rows.forEach((row, number) => (row.hidden = !visible.has(number)));
  byId("everyone").hidden = matches.length <= limit;
  byId("everyone").textContent = `Show all ${matches.length} students`;
  const count = matches.length
    ? `${matches.length} of ${rows.length}`
    : `No student matches “${byId("find").value.trim()}”.`;
  byId("found").textContent = words.length ? count : "";
  // The address keeps the search, for Back.
  history.replaceState(
    null,
    "",
    `#${new URLSearchParams({ find: byId("find").value, ...(limit > ROWS_AT_FIRST && { all: 1 }) })}`,
  );
}

document.addEventListener("click", ({ target }) => {
  if (target.dataset.row) {
    const group = data.mistakes[target.closest(".group")?.dataset.group]?.rows;
    openWork(+target.dataset.row, +target.dataset.column, group ?? [+target.dataset.row]);
  } else if (target.matches("#grid button")) {
    const column = target.closest(".score") ? WHOLE : target.parentNode.cellIndex - 1;
    openWork(target.closest("tr").sectionRowIndex, column, matches);
  }
});
byId("find").oninput = () => showRows(ROWS_AT_FIRST);
byId("find").onkeydown = (event) => {
  if (event.key !== "Enter" || !matches.length) return;
  event.preventDefault();
  openWork(matches[0], WHOLE, matches);
};
byId("everyone").onclick = () => showRows(Infinity);
byId("whole").onclick = () => openWork(tour.row, WHOLE, tour.among);
byId("previous").onclick = () => step(-1);
byId("next").onclick = () => step(1);

const address = new URLSearchParams(location.hash.slice(1));
byId("find").value = address.get("find") ?? "";
showRows(address.has("all") ? Infinity : ROWS_AT_FIRST);
data.marks.forEach(({ columns }, row) => Object.keys(columns).length && drawRow(row));
