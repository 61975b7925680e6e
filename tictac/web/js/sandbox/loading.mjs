// Loads Pyodide under Deno. It is made to see a browser's worker, so that it takes up none of Node's modules.
import { guardImports } from "./imports.mjs";

const { readFileSync, openSync, SeekMode } = Deno;
const readJson = (path) => JSON.parse(new TextDecoder().decode(readFileSync(path)));
const fileUrl = (path) =>
  `file:///${path.replaceAll("\\", "/").replace(/^\//, "").replace(/[%#?]/g, encodeURIComponent)}`;

export const compile = (runtime) => WebAssembly.compile(readFileSync(`${runtime}/pyodide.asm.wasm`));

// `onImports` may change the functions that the WebAssembly is given. `onModule` gets it before Pyodide's API does.
export async function loadPyodide(runtime, module, options, { onImports, onModule } = {}) {
  for (const name of ["Deno", "process"]) delete globalThis[name];
  globalThis.WorkerGlobalScope ??= Object;
  Object.defineProperty(globalThis, "location", { value: new URL("file:///"), configurable: true });
  globalThis.fetch = async (address) => ({
    ok: true,
    arrayBuffer: async () => readFileSync(`${runtime}/${String(address).split("/").pop()}`).buffer,
  });
  WebAssembly.instantiateStreaming = async (_response, imports) => {
    onImports?.(imports.env);
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
  const pyodide = await import(fileUrl(`${runtime}/pyodide.mjs`));
  const { default: create } = await import(fileUrl(`${runtime}/pyodide.asm.mjs`));
  return pyodide.loadPyodide({
    indexURL: "/",
    packageBaseUrl: "file:///",
    lockFileContents: readJson(`${runtime}/pyodide-lock.json`),
    createPyodideModule: (settings) => (onModule ? onModule(create, settings) : create(settings)),
    ...options,
  });
}

// Emscripten's module, with the image's files in its in-memory file system. Python is new, or as in the snapshot.
// Its `seal` takes away the imports that a job may not call. `replaceImports` may change the others.
export async function startPython({ runtime, image, snapshot }, module, { replaceImports, print = () => {} }) {
  let seal;
  // Also where nothing is sealed, since a snapshot holds the places of these functions in a table.
  const onImports = (functions) => {
    replaceImports?.(functions);
    seal = guardImports(functions, new Set(WebAssembly.Module.imports(module).map(({ name }) => name)));
  };
  const env = { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", HOME: "/scratch" };
  const options = { env, jsglobals: {}, stdin: () => null, stdout: print, stderr: print };
  const python = await new Promise((resolve, reject) => {
    // A snapshot needs nothing of Pyodide's API, so there the loading goes no further.
    const onModule = (create, settings) => {
      create({ ...settings, noInitialRun: true }).then(resolve, reject);
      return new Promise(() => {});
    };
    const hooks = { onImports, onModule: snapshot && onModule };
    loadPyodide(runtime, module, options, hooks).then((pyodide) => resolve(pyodide._module), reject);
  });
  if (snapshot) restore(python, snapshot);
  addFiles(python.FS, readJson(`${image}/files.json`), readFileSync(`${image}/files.bin`));
  if (!snapshot) run(python, "import sys; sys.path += ['/app', '/lib/site-packages/packages.zip']");
  return Object.assign(python, { seal });
}

function restore(python, path) {
  using file = openSync(path);
  const size = file.seekSync(0, SeekMode.End);
  file.seekSync(0, SeekMode.Start);
  if (size > python.HEAPU8.length && !python._emscripten_resize_heap(size)) throw new Error("There is no memory.");
  for (let done = 0; done < size; ) done += file.readSync(python.HEAPU8.subarray(done, size));
}

function addFiles(FS, sizes, contents) {
  let [start, folder] = [0, ""];
  for (const [path, size] of Object.entries(sizes)) {
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (parent !== folder) FS.mkdirTree((folder = parent));
    FS.writeFile(path, contents.subarray(start, (start += size)), { canOwn: true });
  }
}

// Calls a function of sandbox/wasm_guest.py. Returns whether it raised nothing.
export function callGuest(python, name, request) {
  python.FS.writeFile("/request.json", request);
  return run(python, `from tictac.sandbox.wasm_guest import ${name}; ${name}()`);
}

const run = (python, code) => python._PyRun_SimpleString(python.stringToNewUTF8(code)) === 0;
