// A control for each kind of setting. Each is {node, read()}; page_texts.py says which to use.

import { button, el, labelled, numberIn, put, select } from "./dom.js";
import { t } from "./labels.js";
import { state } from "./state.js";

export function numberBox(field, value, attributes = {}) {
  const step = field.control === "decimal" ? "any" : 1;
  const placeholder = field.default === null ? t("none") : null;
  return el("input", { type: "number", min: field.min, max: field.max, step, value, placeholder, required: field.default !== null, ...attributes });
}

export function lines(values, rows = 3) {
  const node = el("textarea", { rows }, values.join("\n"));
  return {
    node,
    read: () =>
      node.value
        .split("\n")
        .map((line) => line.trim())
        .filter(Boolean),
  };
}

// Rows that can be added and removed, each a control itself.
function rowsOf(values, makeRow, blank, addLabel) {
  const list = el("div.rows");
  const rows = new Set();
  function add(value) {
    const row = makeRow(value);
    const remove = button("×", () => rows.delete(row) && holder.remove(), { "aria-label": t("Remove") });
    const holder = list.appendChild(el("div.line", {}, row.node, remove));
    rows.add(row);
  }
  values.forEach(add);
  return { node: [list, button(addLabel, () => add(blank))], read: () => [...rows].map((row) => row.read()), grouped: true };
}

function weightRow(entry) {
  const star = entry.lastIndexOf("*");
  const word = el("input", { value: entry.slice(0, star), required: true, "aria-label": t("Word") });
  const weight = el("input", { type: "number", step: "any", value: entry.slice(star + 1).trim(), required: true, "aria-label": t("Weight") });
  return { node: [word, weight], read: () => `${word.value.trim()}*${weight.value}` };
}

function partRow([name, settings]) {
  const names = Object.keys(state.vocabulary.strategies).filter((each) => each !== "combined");
  const holder = el("div.part");
  let form = settingsForm(name, settings);
  function onchange() {
    form = settingsForm(picker.value, {});
    put(holder, form.node);
  }
  const picker = select(
    names.map((each) => [each, state.vocabulary.strategies[each].title]),
    name,
    { "aria-label": t("Memory"), onchange },
  );
  return { node: [picker, put(holder, form.node)], read: () => [picker.value, form.read()] };
}

const simple = (node, read) => ({ node, read: () => read(node) });

const CONTROLS = {
  number: (field, value) => simple(numberBox(field, value), numberIn),
  decimal: (field, value) => simple(numberBox(field, value), numberIn),
  switch: (_, value) => simple(el("input", { type: "checkbox", checked: value }), (box) => box.checked),
  choice: (field, value) =>
    simple(
      select(
        field.choices.map((each) => [each, choiceName(each)]),
        value,
      ),
      (box) => box.value,
    ),
  text: (_, value) => simple(el("input", { value }), (box) => box.value),
  prompt: (_, value) => simple(el("textarea", { rows: 3 }, value), (box) => box.value.trim()),
  list: (_, value) => lines(value),
  weights: (_, value) => rowsOf(value, weightRow, "*1", t("Add a word")),
  parts: (_, value) => rowsOf(value, partRow, ["window", {}], t("Add a part")),
};

function choiceName(choice) {
  const names = { general: t("General"), technical: t("Technical meeting"), customer_service: t("Customer service"), medical: t("Medical"), legal: t("Legal") };
  return names[choice] ?? choice;
}

export function settingsForm(name, settings, budget = null) {
  const { fields } = state.vocabulary.strategies[name];
  const controls = Object.fromEntries(fields.map((field) => [field.key, CONTROLS[field.control](field, settings[field.key] ?? field.default)]));
  const fixed = budget !== null && controls.max_tokens;
  if (fixed) {
    Object.assign(fixed.node, { value: budget, disabled: true });
    fixed.read = () => settings.max_tokens ?? null; // its own limit comes back when the budget is lifted
  }
  const node = fields.map(({ key, label, control }) => {
    if (fixed && key === "max_tokens") return labelled(`${t("Set by “Same budget”")} · ${key}`, fixed.node);
    const text = `${label}${control === "list" ? ` ${t("(one to a line)")}` : ""} · ${key}`;
    return controls[key].grouped ? el("fieldset", {}, el("legend", {}, text), controls[key].node) : labelled(text, controls[key].node);
  });
  // The box shows the preset's own wording, ready to edit. Unedited, it stays the preset.
  const { preset, prompt } = controls;
  const wording = () => state.conversation.presets[preset.read()];
  if (preset && prompt) {
    prompt.node.value ||= wording();
    preset.node.addEventListener("change", () => Object.assign(prompt.node, { value: wording() }));
  }
  function read() {
    const values = Object.fromEntries(Object.entries(controls).map(([key, control]) => [key, control.read()]));
    return preset && prompt && values.prompt === wording() ? { ...values, prompt: "" } : values;
  }
  return { node, read };
}
