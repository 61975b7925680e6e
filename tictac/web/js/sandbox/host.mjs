// Reads a job from each line of standard input, and runs it in a new worker, within its limits. For each job it writes
// one line when the untrusted code starts, and one with the reply. The workers share only the compiled WebAssembly.
import process from "node:process";
import { createInterface } from "node:readline";
import { compile } from "./loading.mjs";
import { HEARTBEAT, OUTPUT_LENGTH, TIMER_STARTS } from "./signals.mjs";

const WATCH_MILLISECONDS = 50;
const WORKERS_OWN_MEMORY = 128 * 2 ** 20;

function write(message) {
  const bytes = new TextEncoder().encode(`${JSON.stringify(message)}\n`);
  for (let done = 0; done < bytes.length; ) done += Deno.stdout.writeSync(bytes.subarray(done));
}

function clocks() {
  const { user, system } = process.cpuUsage();
  return { cpu: (user + system) / 1e6, wall: performance.now() / 1e3 };
}

// Returns a function that gives how the job has ended, once it is past a limit.
function watcher({ seconds, memory }, signals, memoryBefore) {
  const start = clocks();
  let [timer, heartbeat] = [start, start];
  return () => {
    const now = clocks();
    if (Atomics.exchange(signals, TIMER_STARTS, 0)) timer = now;
    if (Atomics.exchange(signals, HEARTBEAT, 0)) heartbeat = now;
    const used = {
      cpu: now.cpu - timer.cpu,
      stall: now.cpu - heartbeat.cpu,
      wait: now.wall - timer.wall,
      total: now.wall - start.wall,
    };
    if (Object.keys(used).some((name) => used[name] > seconds[name])) return "time";
    // Python's own memory is limited where it grows. This is for its files, which are in memory too.
    return Deno.memoryUsage().rss > memoryBefore + memory + WORKERS_OWN_MEMORY ? "stopped" : null;
  };
}

function run(job, module) {
  const signals = new Int32Array(new SharedArrayBuffer(16));
  const output = new Uint8Array(new SharedArrayBuffer(job.mostOutput));
  const memoryBefore = Deno.memoryUsage().rss;
  const permissions = { read: [import.meta.dirname, job.runtime, job.image, job.snapshot] }; // until it has loaded
  const worker = new Worker(new URL("worker.mjs", import.meta.url), { type: "module", deno: { permissions } });
  worker.postMessage({ job, module, signals, output });
  return new Promise((resolve) => {
    let watching;
    function end(ending, goesOn) {
      clearInterval(watching);
      worker.terminate();
      const text = new TextDecoder().decode(output.slice(0, Atomics.load(signals, OUTPUT_LENGTH)));
      resolve({ text, ending, goesOn });
    }
    worker.onmessage = ({ data }) => {
      if (!data.hasStarted) return end(data.ending, true);
      write(data);
      const endingSoFar = watcher(job, signals, memoryBefore);
      watching = setInterval(() => {
        const ending = endingSoFar();
        if (ending) end(ending, false); // Only the end of this process is sure to stop the worker at once.
      }, WATCH_MILLISECONDS);
    };
  });
}

let module;
for await (const line of createInterface({ input: process.stdin })) {
  const job = JSON.parse(line);
  module ??= await compile(job.runtime);
  const reply = await run(job, module);
  write(reply);
  if (!reply.goesOn) break;
}
Deno.exit(0);
