// Building elements. Strings always become text nodes, so nothing that a user wrote is ever markup.

export const pageWidth = () => document.getElementById("playground").clientWidth;
export const onPhone = () => pageWidth() < 700;

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on") && value) node.addEventListener(name.slice(2), value);
    else if (value !== null && value !== undefined && value !== false) {
      node.setAttribute(name, value === true ? "" : value);
    }
  }
  return put(node, children);
}

const shown = (child) => child !== null && child !== undefined && child !== false && child !== "";

export function put(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(shown));
  return node;
}

/** As in el("button.small", {onclick}, "Text"). @returns {any} */
export function el(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  return fill(node, attributes, children);
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(label, onclick, attributes = {}) {
  return el("button", { type: "button", onclick, ...attributes }, label);
}

// For an element that acts on a press and holds text. Selecting that text is no press, and neither is a second click.
export function onPress(node, run) {
  node.addEventListener("click", (event) => event.detail < 2 && getSelection().isCollapsed && run());
  node.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    run();
  });
  return node;
}

// Whether a key press is for the page as a whole, and not for one of `controls` or for a page that embeds it.
export function isOurs(event, controls) {
  const { target } = event;
  return !event.defaultPrevented && (target === document.body || (target.closest("#playground") && !target.closest(controls)));
}

// The element's children, made up to `count`. Those that stay keep their focus, and are quick to draw again.
export function childrenOf(parent, count, create) {
  while (parent.children.length > count) parent.lastChild.remove();
  while (parent.children.length < count) parent.append(create());
  return [...parent.children];
}

// Setting the same text again would still make the browser lay it out.
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// A row of the stage, in any of its columns.
export function placeRow(node, { first, last, top, height, light, ownTurn }, look) {
  node.className = `row ${light} ${look} ${first < last ? "fold" : ""} ${ownTurn ? "own" : ""}`;
  node.dataset.turn = first === last && !ownTurn ? first : "";
  Object.assign(node.style, { top: `${top}px`, height: `${height}px` });
}

// The text, with the first of these words that it has in bold.
export function emphasized(text, words) {
  const word = words.find((each) => text.includes(each));
  const at = text.indexOf(word);
  return word ? [text.slice(0, at), el("b", {}, word), text.slice(at + word.length)] : text;
}

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function labelled(text, control) {
  const box = control.type === "checkbox";
  return el(box ? "label.check" : "label.field", {}, box ? [control, text] : [el("span", {}, text), control]);
}

export function select(options, value, attributes = {}) {
  const choices = options.map(([key, label]) => el("option", { value: key, selected: key === value }, label));
  return el("select", attributes, choices);
}

export function section(id, title, ...children) {
  return el("section.panel", { id, "aria-labelledby": `${id}-title` }, el("h2", { id: `${id}-title` }, title), children);
}

export function table(label, headings, rows) {
  const head = el(
    "thead",
    {},
    el(
      "tr",
      {},
      headings.map((text) => el("th", { scope: "col" }, text)),
    ),
  );
  const body = rows.map(([first, ...cells]) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, first),
      cells.map((cell, at) => el("td", { "data-heading": headings[at + 1] }, el("div", {}, cell))),
    ),
  );
  const frame = { tabindex: 0, role: "region", "aria-label": label };
  return el("div.scrolls", frame, el("table", {}, head, el("tbody", {}, body)));
}

export function numberIn(input) {
  return input.value === "" ? null : Number(input.value);
}

// Leaves a box alone while someone is typing in it.
export function showValue(input, value) {
  if (document.activeElement !== input) input.value = value ?? "";
}

// Neighbours that are alike become one element, so a row of 10,000 turns stays small.
export function runs(values, merge) {
  const found = [];
  values.forEach((value, index) => {
    const last = found.at(-1);
    if (merge && last?.value === value) last.length += 1;
    else found.push({ value, index, length: 1 });
  });
  return found;
}

// Which of `count` equal columns of an element the pointer is over.
export function columnAt(node, event, count) {
  const box = node.getBoundingClientRect();
  return Math.max(0, Math.min(count - 1, Math.floor(((event.clientX - box.left) / box.width) * count)));
}

// A double click, or a held key, acts once. By the second time the button under the pointer can be another one.
export function ignoreRepeats(root) {
  function ignore(event) {
    const repeated = event.type === "click" ? event.detail > 1 : event.repeat && event.key === "Enter";
    if (!repeated || !event.target.closest("button:not(.step), [role=button], label.check, circle")) return;
    event.preventDefault();
    event.stopPropagation();
  }
  for (const type of ["click", "keydown"]) root.addEventListener(type, ignore, { capture: true });
}
