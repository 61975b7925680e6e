// The lesson's text, to read while JupyterLab and Python load. pages.py has made it. lab.js takes it away.
(async () => {
  const path = new URLSearchParams(location.search).get("path") ?? "";
  if (!/^[^/]+\.ipynb$/.test(path)) return;
  const response = await fetch(new URL(`previews/${encodeURIComponent(path)}.txt`, document.currentScript.src));
  const srcdoc = response.ok && (await response.text());
  if (!srcdoc || window.tictacIsShown) return;
  const frame = Object.assign(document.createElement("iframe"), {
    id: "tictac-preview",
    title: "The lesson's text",
    srcdoc,
  });
  frame.sandbox = "allow-same-origin"; // No script runs in it, whatever an instructor's lesson holds.
  frame.style = "position: fixed; inset: 0; width: 100%; height: 100%; border: 0; z-index: 100000; background: white";
  frame.onload = () => frame.focus();
  // The loading animations behind it would only use processor time.
  const textContent = "html:has(> #tictac-preview) :is(#jupyterlite-galaxy, #galaxy) { display: none }";
  document.head.append(Object.assign(document.createElement("style"), { textContent }));
  document.documentElement.append(frame);
})().catch(console.warn);
