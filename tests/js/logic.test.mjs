// The parts of our JavaScript that need no browser. Run with: node --test tests/js/logic.test.mjs
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import vm from "node:vm";

const source = (name) => readFileSync(new URL(`../../tictac/web/js/${name}`, import.meta.url), "utf8");

// Runs a file as a plain script among these globals, and returns what an expression then gives.
function evaluated(name, expression, globals = {}) {
  return vm.runInNewContext(`${source(name).replaceAll(/^export /gm, "")}\n;${expression}`, globals);
}

test("points are read as people type them, and refused where they are unclear", () => {
  const pointsIn = evaluated("report/editor.js", "pointsIn");
  const cases = [
    ["", 1, null],
    [" 1,5 ", 2, 1.5],
    [".5", 1, 0.5],
    ["3/4", 4, 3],
    ["3/4", 1, 0.75],
    ["½", 1, 0.5],
    ["3/4", 2, Number.NaN],
    ["5/4", 1, Number.NaN],
    ["0/0", 1, Number.NaN],
    ["-1", 1, Number.NaN],
    ["half", 1, Number.NaN],
  ];
  for (const [text, worth, points] of cases) assert.equal(pointsIn(text, worth), points, `${text} of ${worth}`);
});

test("a patch changes only what differs, and cuts no character in two", () => {
  const patch = evaluated("lab/patching.js", "patch");
  const cases = [
    ["abc", "abc", []],
    ["abc", "abXc", [[2, 2, "X"]]],
    ["aaa", "aa", [[2, 3, ""]]],
    ["😀b", "😁b", [[0, 2, "😁"]]],
  ];
  for (const [old, wanted, edits] of cases) {
    const made = [];
    patch({ sharedModel: { getSource: () => old, updateSource: (...edit) => made.push(edit) } }, wanted);
    assert.deepEqual(made, edits);
  }
});

test("a flood of printing is joined, and stays in order with other messages", () => {
  const posted = [];
  const self = { postMessage: ({ _kernelMessage: each }) => posted.push(each.bundle?.text ?? each.type) };
  class XMLHttpRequest {
    send() {
      posted.push("request");
    }
  }
  evaluated("site/batching.mjs", "", { self, XMLHttpRequest, performance: { now: () => 1 }, setTimeout() {} });
  const print = (text) =>
    self.postMessage({ _kernelMessage: { type: "stream", parentHeader: {}, bundle: { name: "stdout", text } } });
  for (let count = 0; count < 1000; count++) print("x");
  new XMLHttpRequest().send();
  print("y");
  self.postMessage({ _kernelMessage: { type: "display" } });
  assert.deepEqual(posted, [...Array(20).fill("x"), "x".repeat(980), "request", "y", "display"]);
});

test("a change waits while the server is stopped, and only its newest version is sent", async () => {
  const bodies = [];
  let isUp = false;
  async function fetch(_address, { body }) {
    if (!isUp) throw new Error("refused");
    bodies.push(JSON.parse(body).version);
    return { ok: true, json: async () => ({}) };
  }
  const globals = { fetch, data: {}, setInterval() {}, addEventListener() {} };
  const connection = evaluated("report/saving.js", "new Connection(() => {}, () => {})", globals);
  for (const version of [1, 2]) {
    connection.send({ action: "mark", version }, "edit");
    await new Promise(setImmediate);
  }
  assert.deepEqual([connection.isStopped, connection.waiting.size], [true, 1]);
  isUp = true;
  await connection.flush();
  assert.deepEqual([bodies, connection.isStopped, connection.waiting.size], [[2], false, 0]);
});
