// Marking: going through one exercise or one student, what is left, undoing, and the history.
const NEEDS_A_LOOK = ["not judged", "unreadable", "failed"]; // in this order
const connection = new Connection(takeAnswer, drawStatus);
let server = { isPublished: true, problem: "", canUndo: false, isRegraded: false };
let overviewOf = String(data.revision);
const described = ([points, comment]) =>
  [points, comment && `“${comment}”`].filter((each) => each !== null && each !== "").join(", ") || "no mark";
const someOf = (group) =>
  group
    .slice(0, 12)
    .map((row) => names[row])
    .join("; ") + (group.length > 12 ? `; and ${group.length - 12} more` : "");
const mistakesOf = (row, column) => mistakesByCell.get(`${row} ${column}`) ?? [];
const mistakesByCell = new Map();
for (const mistake of data.mistakes) {
  for (const row of mistake.rows)
    mistakesByCell.set(`${row} ${mistake.column}`, [...mistakesOf(row, mistake.column), mistake]);
}

// For each exercise, its different answers. Each is the rows that gave it. Those with one mistake stand together.
const answers = data.exercises.map((_, column) => {
  const groups = new Map();
  for (const row of rows.keys()) {
    const { status, work } = cellAt(row, column);
    if (![...NEEDS_A_LOOK, "passed"].includes(status)) continue;
    if (!groups.has(status + work)) groups.set(status + work, []);
    groups.get(status + work).push(row);
  }
  const rank = ([row]) => [...NEEDS_A_LOOK, "passed"].indexOf(cellAt(row, column).status);
  const mistake = ([row]) => data.mistakes.indexOf(mistakesOf(row, column)[0]);
  return [...groups.values()].sort(
    (one, other) => rank(one) - rank(other) || mistake(one) - mistake(other) || other.length - one.length,
  );
});

function isLeft(row, column) {
  const { status } = cellAt(row, column);
  const { given, comment, isSeen, old } = marksAt(row, column);
  const hasPoints = given !== null || marksAt(row, WHOLE).given !== null;
  if (status === "not judged") return !hasPoints;
  return Boolean(old) || (NEEDS_A_LOOK.includes(status) && !hasPoints && !comment && !isSeen);
}

const hasAnyLeft = (group, column) => group.some((row) => isLeft(row, column));
const leftIn = (column) => answers[column].filter((group) => hasAnyLeft(group, column)).length;
const isStudentLeft = (row) => [...data.exercises.keys(), WHOLE].some((column) => isLeft(row, column));

function folding(group, column, scope, whom) {
  const editor = new Editor(group, column, scope, whom);
  const fold = made("details", "", "shared");
  fold.open = editor.stored.some(Boolean);
  fold.append(made("summary", `Mark ${whom} at once`), editor.node, made("p", `For ${someOf(group)}.`, "quiet"));
  return fold;
}

// The editors for the wider marks that this answer has, or could have. `shown` are the rows that are in view.
function sharedEditors(shown, column, skipped) {
  const having = (scope) => [...rows.keys()].filter((row) => marksAt(row, column).scopes[scope]);
  const scopes = new Map(shown.flatMap((row) => Object.keys(marksAt(row, column).scopes)).map((scope) => [scope, []]));
  for (const { scope, rows: group } of mistakesOf(shown[0], column))
    if (group.length > shown.length) scopes.set(scope, group);
  const same = answers[column]?.find((group) => group.includes(shown[0])) ?? shown;
  if (same.length > 1) scopes.set(ANSWER, same);
  return [...scopes]
    .filter(([scope]) => scope !== OWN && scope !== skipped)
    .map(([scope, group]) => {
      const all =
        scope === ANSWER ? same : [...new Set([...group, ...having(scope)])].sort((one, other) => one - other);
      return folding(
        all,
        column,
        scope,
        `${all.length > 1 ? `all ${all.length}` : "everyone"} with this ${scope === ANSWER ? "answer" : "mistake"}`,
      );
    });
}

function oldMarks(group, column) {
  return group
    .filter((row) => marksAt(row, column).old)
    .map((row) => {
      const notice = made(
        "p",
        `${names[row]} has changed this since you gave ${described(marksAt(row, column).old)}. `,
        "notice",
      );
      const button = made("button", "Apply it again", "chip");
      Object.assign(button.dataset, { again: row, column });
      notice.append(button);
      return notice;
    });
}

hooks.marksOn = (row, column) => [
  ...oldMarks([row], column),
  new Editor([row], column, OWN).node,
  ...sharedEditors([row], column, OWN),
];

function sameAnswer(group, column) {
  if (group.length === 1) return hooks.marksOn(group[0], column);
  const own = group
    .filter((row) => marksAt(row, column).scopes[OWN])
    .map((row) => {
      const button = made(
        "button",
        `${names[row]} also has their own: ${described(marksAt(row, column).scopes[OWN])}`,
        "chip",
      );
      Object.assign(button.dataset, { row, column });
      return button;
    });
  const editor = new Editor(group, column, ANSWER, `all ${group.length} with this answer`);
  return [...oldMarks(group, column), editor.node, ...own, ...sharedEditors(group, column, ANSWER)];
}

function markExercise(column) {
  const stop = (group, place) => () => ({
    title: `${exerciseAt(column)}: answer ${place + 1} of ${answers[column].length}`,
    parts: [made("p", someOf(group), "whom"), answer(group[0], column, sameAnswer(group, column))],
    rows: group,
    column,
  });
  show(
    answers[column].map(stop),
    Math.max(
      answers[column].findIndex((group) => hasAnyLeft(group, column)),
      0,
    ),
  );
}

function markMistake({ rows: group, column, scope }) {
  const editor = new Editor(group, column, scope, `all ${group.length} with this mistake`);
  const note = "A student's own points count in place of these, and their own comment comes after this one.";
  const parts = [made("p", `For ${someOf(group)}. ${note}`), editor.node];
  show([() => ({ title: `Everyone with this mistake in ${exerciseAt(column)}`, parts, rows: [], column })], 0);
  editor.comment.focus();
}

const mainEditors = () => editors().filter(({ node }) => !node.closest(".shared"));

hooks.afterShowing = () => {
  dialog.querySelector("header").append(byId("saving"));
  const first = mainEditors().find(({ group, column }) => hasAnyLeft(group, column)) ?? mainEditors()[0];
  enter(first);
  drawStatus();
};

function enter({ points, node }) {
  points.focus({ preventScroll: true });
  points.select();
  (node.closest("section") ?? node).scrollIntoView({ block: "nearest" });
  node.scrollIntoView({ block: "nearest" });
}

// Going on from an answer says that it has been looked at, so the check's verdict can stand.
function goOn(editor, by) {
  if (editor.isRefused) return editor.points.focus();
  const main = mainEditors().find(({ column }) => column === editor.column);
  const left = main.group.filter((row) => by > 0 && isLeft(row, main.column));
  if (left.length)
    connection.send({
      action: "seen",
      exercise: exerciseAt(main.column),
      targets: left.map((row) => targetOf(row, main.column)),
    });
  const ahead = by > 0 ? mainEditors() : mainEditors().reverse();
  const isWorthAStop = ({ group: [row], column }) =>
    column === WHOLE || cellAt(row, column).code || isLeft(row, column);
  const next = ahead.slice(ahead.indexOf(main) + 1).find(isWorthAStop);
  if (next) enter(next);
  else if (tour.stops[tour.at + by]) step(by);
  else if (by > 0) dialog.close();
}

function takeAnswer(reply) {
  server = reply;
  if (reply.marks) {
    const changed = [...rows.keys()].filter(
      (row) => JSON.stringify(reply.marks[row]) !== JSON.stringify(data.marks[row]),
    );
    Object.assign(data, { marks: reply.marks, revision: reply.revision });
    changed.forEach(drawRow);
    drawProgress();
  }
  if (reply.said) {
    byId("said").textContent = reply.said;
    editors().forEach((editor) => editor.draw(true));
    for (const button of dialog.querySelectorAll("[data-again]")) {
      const hadFocus = button === document.activeElement;
      button.parentNode.hidden = !marksAt(+button.dataset.again, +button.dataset.column).old;
      if (hadFocus) enter(mainEditors().find(({ column }) => column === +button.dataset.column));
    }
  }
  if (reply.history) drawHistory(reply.history);
  if (!connection.waiting.size && (reply.mustReload || !document.querySelector("dialog[open]"))) refreshOverview();
}

async function refreshOverview() {
  if (server.isRegraded) return location.reload();
  if (overviewOf === String(data.revision)) return;
  overviewOf = String(data.revision);
  const response = await fetch("overview").catch(() => null);
  if (response?.ok) byId("overview").innerHTML = await response.text(); // Built by tictac, and escaped there.
}

function drawProgress() {
  let total = 0;
  for (const button of document.querySelectorAll("[data-exercise]")) {
    const [left, all] = [leftIn(+button.dataset.exercise), answers[button.dataset.exercise].length];
    button.lastElementChild.textContent = left ? `${left} left` : all ? "✓" : "no answers";
    button.classList.toggle("main", left > 0);
    button.disabled = !all;
    total += left;
  }
  const counts = `${total} different ${total === 1 ? "answer is" : "answers are"} left to look at.`;
  setText(byId("left"), total ? counts : "Nothing is left to look at.");
}

function drawStatus() {
  const count = connection.waiting.size;
  const kept = count ? "What you typed is kept in this tab, so leave it open." : "All that you typed is saved.";
  const trouble = connection.isStopped
    ? `tictac review has stopped. ${kept} Start it again to go on.`
    : connection.problem
      ? `Not saved: ${connection.problem} ${count ? kept : ""}`
      : server.problem
        ? `Your marks are saved, but the files are not up to date. ${server.problem}`
        : server.isRegraded
          ? "The class has been graded again. Close this to see the new work."
          : "";
  const files = server.isPublished ? "The files are up to date." : "Writing the files…";
  setText(byId("status"), trouble || (count ? "Saving…" : `Saved. ${files}`));
  byId("saving").classList.toggle("trouble", Boolean(trouble));
  byId("undo").disabled = connection.isStopped || !(server.canUndo || count);
  const left = tour.column >= 0 ? leftIn(tour.column) : dialog.open && matches.filter(isStudentLeft).length;
  setText(
    byId("here"),
    dialog.open ? `${left} ${tour.column >= 0 ? "left" : left === 1 ? "student left" : "students left"}` : "",
  );
  editors().forEach((editor) => editor.draw());
}

function drawHistory({ changes, hasMore, isFirst }) {
  const list = byId("changes");
  if (isFirst) list.replaceChildren(...(changes.length ? [] : [made("li", "Nothing has been changed yet.")]));
  list.append(
    ...changes.map(({ id, at, text }) => {
      const item = made("li", ` ${text} `);
      const button = made("button", "Undo this", "chip");
      button.onclick = () => {
        connection.send({ action: "undo", change: id });
        connection.send({ action: "history" });
      };
      item.prepend(made("span", new Date(at).toLocaleString(), "quiet"));
      item.append(button);
      return item;
    }),
  );
  if (isFirst && document.activeElement === document.body) list.querySelector("button")?.focus();
  byId("older").hidden = !hasMore;
  byId("older").onclick = () => connection.send({ action: "history", before: changes.at(-1).id });
}

document.addEventListener("click", ({ target }) => {
  const { exercise, mistake, again, column } = target.closest("button")?.dataset ?? {};
  if (exercise) markExercise(+exercise);
  if (mistake) markMistake(data.mistakes[mistake]);
  if (again) connection.send({ action: "again", exercise: exerciseAt(+column), targets: [targetOf(+again, +column)] });
});
document.addEventListener("keydown", (event) => {
  const editor = event.target.closest(".editor")?.editor;
  const withAlt = event.altKey && !event.ctrlKey ? event.code : ""; // With Ctrl it is AltGr, which types a letter.
  const isEnter = event.key === "Enter" && !event.isComposing;
  const shared = () =>
    editors().find((each) => each.node.closest(".shared") && each.column === editor.column && each !== editor);
  if (withAlt === "KeyZ") byId("undo").click();
  else if (dialog.open && ["ArrowDown", "ArrowUp"].includes(withAlt)) step(withAlt === "ArrowDown" ? 1 : -1);
  else if (editor?.offered[withAlt.replace("Digit", "") - 1]) editor.reuse(withAlt.at(-1) - 1);
  else if (editor && withAlt === "KeyM" && shared()) {
    shared().node.closest("details").open = true;
    enter(shared());
  } else if (editor && isEnter && (event.target === editor.points || event.ctrlKey || event.metaKey))
    goOn(editor, event.shiftKey ? -1 : 1);
  else return;
  event.preventDefault();
});
dialog.addEventListener("input", () => (byId("said").textContent = ""));
dialog.addEventListener("close", () => {
  if (dialog.open) return; // It has been opened again since.
  byId("bar").append(byId("saving"));
  byId("view").replaceChildren();
  connection.flush(true);
});
byId("students").onclick = () => matches.length && openWork(matches.find(isStudentLeft) ?? matches[0], WHOLE, matches);
byId("undo").onclick = () => connection.send({ action: "undo" });
byId("show-history").onclick = () => {
  connection.send({ action: "history" });
  byId("history").showModal();
};
drawProgress();
document.querySelector("[data-exercise].main")?.focus({ preventScroll: true });
connection.flush(true);
