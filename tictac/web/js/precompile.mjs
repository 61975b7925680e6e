// For Deno: precompile.mjs PYODIDE_FOLDER. Runs the Python on standard input, and writes its zip to standard output.
import { compile, loadPyodide } from "./sandbox/loading.mjs";

const { args, exit, stdin, stdout } = Deno;
const script = await new Response(stdin.readable).text();
const options = { packages: ["tictac"], stdout: console.error };
const pyodide = await loadPyodide(args[0], await compile(args[0]), options);
const globals = pyodide.toPy({});
pyodide.runPython(script, { globals });
const zip = globals.get("compiled_zip")().toJs();
for (let done = 0; done < zip.length; ) done += stdout.writeSync(zip.subarray(done));
exit(0);
