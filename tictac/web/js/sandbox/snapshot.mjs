// Runs trusted Python, and writes its memory to standard output. The request is JSON, on standard input.
import { callGuest, compile, startPython } from "./loading.mjs";

const { exit, stdin, stdout } = Deno;
const job = await new Response(stdin.readable).json();
const python = await startPython(job, await compile(job.runtime), { print: console.error });
if (!callGuest(python, job.action, job.request)) exit(1);
const used = python.HEAPU8.subarray(0, python._sbrk(0));
for (let done = 0; done < used.length; ) done += stdout.writeSync(used.subarray(done));
exit(0);
