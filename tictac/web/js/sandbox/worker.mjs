// One job, in a JavaScript isolate of its own. Three things confine it, and each would be enough for files and network:
// its imports are sealed; Deno's permissions are revoked; and no JavaScript can be made from text.
import { callGuest, startPython } from "./loading.mjs";
import { HEARTBEAT, OUTPUT_LENGTH, TIMER_STARTS } from "./signals.mjs";

const { permissions } = Deno;
const [post, close] = [postMessage.bind(self), self.close.bind(self)];
const { job, module, signals, output } = await new Promise((resolve) => (self.onmessage = ({ data }) => resolve(data)));

// Code that works for a set time then gets as far as it would outside WebAssembly.
const now = performance.now.bind(performance);
performance.now = () => now() / job.slowdown;

function replaceImports(functions) {
  const grow = functions.emscripten_resize_heap;
  functions.emscripten_resize_heap = (size) => size >>> 0 <= job.memory && grow(size);
  // Python asks this between steps, so it is silent during a loop in C.
  functions._Py_CheckEmscriptenSignals_Helper = () => {
    signals[HEARTBEAT] = 1;
    return 0;
  };
}
const python = await startPython(job, module, { replaceImports });
python.HEAP8[python._Py_EMSCRIPTEN_SIGNAL_HANDLING] = 1;

let ending = "stopped";
addDevice("/dev/timer", () => Atomics.add(signals, TIMER_STARTS, 1));
addDevice("/dev/results", (bytes) => {
  if (signals[OUTPUT_LENGTH] + bytes.length > output.length) throw new Error((ending = "output"));
  output.set(bytes, signals[OUTPUT_LENGTH]);
  Atomics.add(signals, OUTPUT_LENGTH, bytes.length);
});

function addDevice(path, take) {
  const { FS } = python;
  const device = FS.makedev(FS.createDevice.major++, 0);
  FS.registerDevice(device, {
    write(_stream, heap, start, length) {
      take(heap.subarray(start, start + length));
      return length;
    },
  });
  FS.mkdev(path, device);
}

permissions.revokeSync({ name: "read" });
python.seal();
post({ hasStarted: true });
try {
  callGuest(python, "run", job.request);
} catch {
  // It has exited, overflowed the stack, or made a call that is not allowed.
}
post({ ending });
close();
