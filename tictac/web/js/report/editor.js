// The two boxes for one mark, which may be for many students at once.
const [OWN, ANSWER] = ["", "answer"]; // scopes, as in gradebook.py
const MOST_SUGGESTIONS = 5;
const editors = () => [...dialog.querySelectorAll(".editor")].map((node) => node.editor);
const targetOf = (row, column) => [data.students[row].person, cellAt(row, column).work];

// Null for none, and NaN if it is not clear. 3/4 is read as in marks/adjustments.py.
function pointsIn(text, worth) {
  const typed = text.normalize("NFKC").trim().replaceAll(",", ".").replace("\u2044", "/");
  const [found, top, bottom] = /^(\d{1,6}\.?\d*|\.\d+)(?: *\/ *(\d+\.?\d*))?$/.exec(typed) ?? [];
  if (!found) return typed ? NaN : null;
  const points = bottom === undefined || +bottom === worth ? +top : worth === 1 && +top <= +bottom ? top / bottom : NaN;
  return +points.toFixed(4);
}

// Earlier comments that have every word typed so far: this exercise's first, and then the most used.
function suggestions(column, typed) {
  const found = new Map();
  for (const { columns } of data.marks) {
    for (const [place, { scopes }] of Object.entries(columns)) {
      for (const [points, comment] of Object.values(scopes).filter(([, text]) => text)) {
        const entry = found.get(comment) ?? { comment, points: null, weight: 0 };
        if (+place === column) entry.points ??= points;
        found.set(comment, { ...entry, weight: entry.weight + (+place === column ? 1000 : 1) });
      }
    }
  }
  const words = folded(typed).split(/\s+/).filter(Boolean);
  const fits = ({ comment }) =>
    !typed.trim().startsWith(comment) && words.every((word) => folded(comment).includes(word));
  return [...found.values()]
    .filter(fits)
    .sort((one, other) => other.weight - one.weight)
    .slice(0, MOST_SUGGESTIONS);
}

class Editor {
  constructor(group, column, scope, whom = "") {
    Object.assign(this, { group, column, scope, node: copyOf("editor"), offered: [] });
    this.node.editor = this;
    this.key = JSON.stringify([group, column, scope]);
    [this.points, this.comment] = this.node.querySelectorAll("input, textarea");
    this.points.previousSibling.textContent = `${column === WHOLE ? "Whole score" : "Points"}, of ${worthOf(column)}`;
    this.comment.previousSibling.textContent = whom
      ? `Comment to ${whom}`
      : `Comment on ${exerciseAt(column) || "it all"}`;
    this.node.addEventListener("input", ({ target }) => this.save(target));
    this.node.addEventListener("focusin", ({ relatedTarget }) => this.node.contains(relatedTarget) || this.begin());
    this.node.querySelector(".to-all").onclick = () => this.save(this.comment);
    this.draw(true);
  }

  // All that is typed in one visit is undone as one.
  begin() {
    Object.assign(this, { edit: crypto.randomUUID(), version: 0, sent: {}, pointsBefore: this.values().points });
    this.suggest();
  }

  get stored() {
    return this.group.map((row) => marksAt(row, this.column).scopes[this.scope]);
  }

  get unsaved() {
    return [...connection.waiting.values()].filter((body) => body.key === this.key);
  }

  values() {
    const [points = null, comment = ""] = this.stored.find(Boolean) ?? [];
    return Object.assign({ points, comment }, ...this.unsaved.map((body) => body.values));
  }

  get isRefused() {
    return Number.isNaN(pointsIn(this.points.value, worthOf(this.column)));
  }

  draw(isForced = false) {
    const { points, comment } = this.values();
    // Another tab may have changed it. What is being typed here stays, since `values` has that too.
    const hasNewPoints = isForced || (!this.isRefused && pointsIn(this.points.value, worthOf(this.column)) !== points);
    const hasNewComment = isForced || this.comment.value.trim() !== comment.trim();
    if (hasNewPoints) this.points.value = points ?? "";
    if (hasNewComment) this.comment.value = comment;
    if (this.edit && (hasNewPoints || hasNewComment)) this.begin();
    const [row, worth] = [this.group[0], worthOf(this.column)];
    const { status } = cellAt(row, this.column);
    const checked = status === "not judged" ? "" : worth * (status === "passed");
    this.points.placeholder =
      this.column === WHOLE ? (data.marks[row].score ?? "") : (marksAt(row, this.column).given ?? checked);
    const problem = this.isRefused
      ? `Not saved. Points are a number from 0 up, such as 1.5 or ${worth}/${worth}. ${points === null ? "None are given" : `They stay at ${points}`}.`
      : points > worth
        ? `That is more than the ${worth} that it is worth.`
        : "";
    setText(this.node.querySelector(".problem"), problem);
    this.points.setAttribute("aria-invalid", this.isRefused);
    const having = this.stored.filter(Boolean).length;
    const state = this.unsaved.length
      ? connection.isStopped || connection.problem
        ? "Not saved yet"
        : "Saving…"
      : having || this.version
        ? "Saved ✓"
        : "";
    setText(this.node.querySelector(".saved"), this.isRefused ? "" : state);
    const toAll = this.node.querySelector(".to-all");
    toAll.hidden = !having || having === this.group.length || this.unsaved.length > 0;
    toAll.textContent = `${having} of ${this.group.length} have this. Give it to the rest`;
  }

  save(...boxes) {
    if (!this.edit) this.begin();
    // While the points are unclear they go back to what they were, and not to what was typed on the way.
    const points = this.isRefused ? this.pointsBefore : pointsIn(this.points.value, worthOf(this.column));
    const isUneven = new Set(this.stored.map(String)).size > 1; // Then all get the whole of it.
    if (boxes.includes(this.points) || isUneven) this.sent.points = points;
    if (boxes.includes(this.comment) || isUneven) this.sent.comment = this.comment.value;
    const { edit, scope, key, column } = this;
    const targets = this.group.map((row) => targetOf(row, column));
    connection.send(
      {
        action: "mark",
        edit,
        version: ++this.version,
        exercise: exerciseAt(column),
        scope,
        targets,
        values: { ...this.sent },
        key,
      },
      edit,
    );
    this.suggest();
  }

  suggest() {
    this.offered = suggestions(this.column, this.comment.value);
    this.node.querySelector(".earlier").replaceChildren(
      ...this.offered.map(({ comment, points }, place) => {
        const button = made("button", `${points === null ? "" : `${points} · `}${comment}`, "chip");
        button.prepend(made("kbd", `Alt+${place + 1}`));
        button.onmousedown = (event) => event.preventDefault(); // The list goes when the editor loses the focus.
        return Object.assign(button, { tabIndex: -1, onclick: () => this.reuse(place) });
      }),
    );
  }

  reuse(place) {
    const { comment, points } = this.offered[place] ?? {};
    if (!comment) return;
    const takesPoints = points !== null && !this.points.value;
    if (takesPoints) this.points.value = points;
    this.comment.value = comment;
    this.comment.focus();
    this.save(this.comment, takesPoints && this.points);
  }
}

// A screen reader says a status again whenever its text is set.
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}
