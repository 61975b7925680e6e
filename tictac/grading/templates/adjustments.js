// The instructor's points and comments: those that this run applied, and over them those typed since.
// Each is [student, exercise, points, comment], all text. The exercise is "" for the whole student.
class Adjustments {
  constructor(applied, exercises, names) {
    this.applied = new Map(applied.map((row) => [JSON.stringify(row.slice(0, 2)), row]));
    this.names = new Set(names);
    this.storageKey = `tictac-report ${location.pathname} ${exercises.join()}`;
    this.drafts = new Map();
    this.isKept = true;
    this.load();
  }

  load() {
    try {
      const stored = JSON.parse(localStorage.getItem(this.storageKey) ?? "[]");
      // A draft lapses when a regrade has changed what it was typed over.
      const isLive = ([key, draft]) => this.names.has(draft.row[0]) && draft.over === this.appliedText(key);
      this.drafts = new Map(stored.filter(isLive));
    } catch {
      this.isKept = false;
    }
  }

  store() {
    try {
      localStorage.setItem(this.storageKey, JSON.stringify([...this.drafts]));
    } catch {
      this.isKept = false;
    }
  }

  appliedText(key) {
    return JSON.stringify(this.applied.get(key)?.slice(2) ?? ["", ""]);
  }

  get(student, exercise) {
    const key = JSON.stringify([student, exercise]);
    const [, , points = "", comment = ""] = this.drafts.get(key)?.row ?? this.applied.get(key) ?? [];
    return { points, comment };
  }

  set(student, exercise, { points, comment }) {
    const key = JSON.stringify([student, exercise]);
    const row = [student, exercise, points, comment.trim()];
    const over = this.appliedText(key);
    if (JSON.stringify(row.slice(2)) === over) this.drafts.delete(key);
    else this.drafts.set(key, { row, over });
  }

  asCsv() {
    const all = new Map([...this.applied, ...[...this.drafts].map(([key, draft]) => [key, draft.row])]);
    const rows = [["student", "exercise", "points", "comment"], ...[...all.values()].filter((row) => row[2] || row[3])];
    // A spreadsheet would run a value that starts like a formula. tictac takes the apostrophe off again.
    const asText = (value) => (/^(\s*[=+@]|\s*-.|[\t\r])/.test(value) ? `'${value}` : value);
    const quoted = (value) => `"${asText(value).replaceAll('"', '""')}"`;
    return `\ufeff${rows.map((row) => `${row.map(quoted).join()}\r\n`).join("")}`;
  }
}
