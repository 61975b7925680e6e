// Python starts while JupyterLab is still loading, in a worker that is handed to the first kernel that asks for one.
if (!crossOriginIsolated) {
  // Where a host sends those headers, the kernel has another kind of worker.
  const UsualWorker = Worker;
  const early = new Worker(new URL("early_worker.mjs", document.currentScript.src), { type: "module" });
  // biome-ignore lint/complexity/useArrowFunction: it is called with `new`, which an arrow function cannot be.
  window.Worker = function (address, options) {
    if (!String(address).includes("comlink.worker")) return new UsualWorker(address, options);
    window.Worker = UsualWorker;
    return early;
  };
}
