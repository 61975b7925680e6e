// Steps through `data`, which stepper.py puts above this. Every piece of HTML in there has been escaped.
const home = document.currentScript?.parentElement;
const make = (tag, style, ...children) => {
  const node = document.createElement(tag);
  node.style.cssText = style;
  node.append(...children);
  return node;
};
const piece = (number) => Object.assign(make("span", ""), { innerHTML: data.pieces[number] });
const MARKED = "background:rgba(255,200,0,0.28);font-weight:bold;";
const COLUMN = "margin:4px 18px 4px 0;max-width:100%;";

const slider = Object.assign(make("input", "flex:1;min-width:6em"), {
  type: "range",
  min: 1,
  max: data.steps.length,
  value: 1,
});
slider.setAttribute("aria-label", "Step");
const button = (words, change) => {
  const node = make(
    "button",
    "font:inherit;color:inherit;cursor:pointer;padding:2px 10px;border:1px solid #888;border-radius:4px;background:none",
    words,
  );
  node.onclick = () => go(change);
  return node;
};
const count = make("span", "min-width:8em"),
  says = make("div", "margin:4px 0;min-height:1.7em");
says.setAttribute("role", "status");
const listing = make("pre", `${COLUMN}line-height:1.45;overflow-x:auto;white-space:pre;word-break:normal`);
const values = make("div", COLUMN);
const panel = make(
  "div",
  "margin:8px 0",
  make(
    "div",
    "display:flex;flex-wrap:wrap;gap:8px;align-items:center;max-width:40em",
    button("◀ Back", -1),
    button("Next ▶", 1),
    slider,
    count,
  ),
  says,
  make("div", "display:flex;flex-wrap:wrap;align-items:flex-start", listing, values),
);
panel.dataset.lmSuppressShortcuts = "true"; // Or JupyterLab would take the arrow keys for its own.
panel.className = "tictac-stepper";

function go(change) {
  slider.value = +slider.value + change;
  const step = data.steps[slider.value - 1];
  const [first, lines] = JSON.parse(data.pieces[step.listing]);
  count.textContent = `Step ${slider.value} of ${data.steps.length}`;
  says.replaceChildren(piece(step.says));
  listing.replaceChildren(
    ...lines.map((text, place) => {
      const isNow = first + place === step.line;
      return make("div", isNow ? MARKED : "", `${isNow ? "▶" : " "}${String(first + place).padStart(3)}  ${text}`);
    }),
  );
  values.replaceChildren(
    ...step.values.map(([name, value, hasChanged]) =>
      make(
        "div",
        `display:flex;gap:8px;align-items:center;padding:1px 4px;max-width:26em;${hasChanged ? MARKED : ""}`,
        make("span", "font-family:monospace;min-width:5em", name),
        piece(value),
        hasChanged ? "new" : "",
      ),
    ),
  );
}

slider.oninput = () => go(0);
panel.onkeydown = (event) => {
  if (event.key !== "Enter" || !event.shiftKey) event.stopPropagation(); // JupyterLab would take the focus back.
  const change = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (change && event.target !== slider) go(change);
};
go(0);
home?.prepend(panel);
