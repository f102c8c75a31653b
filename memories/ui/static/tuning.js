// The controls on a lane, and those that apply to all lanes.

import { act, request } from "./connection.js";
import { openDialog, showText } from "./dialog.js";
import { button, el, labelled, numberIn, put, select, showValue } from "./dom.js";
import { numberBox, settingsForm } from "./fields.js";
import { on, state } from "./state.js";
import { t } from "./words.js";

const strategyNames = () => Object.keys(state.vocabulary.strategies).map((name) => [name, name]);

function controls(index) {
  const place = () => state.lineup[index];
  const retune = (name, settings) => request("retune", { index, name, settings });
  const label = t("Memory in lane {number}", { number: index + 1 });
  const picker = select(strategyNames(), "", { "aria-label": label, onchange: () => retune(picker.value, {}) });
  const quick = el("label.quick");
  let [name, field, box] = [];

  // The setting that matters most sits on the lane itself.
  function draw() {
    if (name !== place().name) {
      name = picker.value = place().name;
      field = state.vocabulary.strategies[name].fields.find((each) => ["number", "decimal"].includes(each.control));
      const onchange = () => box.reportValidity() && retune(name, { ...place().settings, [field.key]: numberIn(box) });
      const onblur = () => box.checkValidity() || (box.value = place().settings[field.key] ?? "");
      box = field && numberBox(field, null, { onchange, onblur, title: field.label, "aria-label": `${field.key}: ${field.label}` });
      put(quick, field && [field.key === "max_tokens" ? "≤" : field.key, box]);
    }
    if (box) {
      box.disabled = field.key === "max_tokens" && state.conversation.budget !== null;
      showValue(box, box.disabled ? state.conversation.budget : place().settings[field.key]);
    }
  }
  const more = button("⋯", () => showSettings(index), { class: "icon", title: t("Settings"), "aria-label": t("Settings of lane {number}", { number: index + 1 }) });
  const remove = button("×", () => request("remove_lane", { index, of: state.lineup.length }), { class: "icon", title: t("Remove"), "aria-label": t("Remove lane {number}", { number: index + 1 }) });
  return { node: [picker, quick, more, remove], draw };
}

function showSettings(index) {
  const { name, settings, spec } = state.lineup[index];
  const form = settingsForm(name, settings, state.conversation.budget);
  const obeys = t("The built-in summarizer only favours sentences with the words of its instructions. To have them obeyed, connect a model.");
  const standIn = "prompt" in settings && !state.conversation.model && el("p.note", {}, obeys);
  const copy = async () => showText(t("{spec} in your own code", { spec: name }), await act("as_python", { name, settings: form.read() }));
  openDialog(spec, [el("p.note", {}, state.vocabulary.strategies[name].how), form.node, standIn], {
    submit: () => act("retune", { index, name, settings: form.read() }),
    confirm: t("Apply"),
    extra: { label: t("Copy as Python"), run: copy },
  });
}

export const laneEditing = { controls, retry: () => button(t("Retry"), () => request("retry")) };

export function laneAdder() {
  function onchange() {
    request("add_lane", { memory: picker.value });
    picker.value = "";
  }
  const picker = select([["", t("Add a lane…")], ...strategyNames()], "", { id: "add-lane", "aria-label": t("Add a lane…"), onchange });
  on("data", () => (picker.disabled = state.lineup.length >= state.vocabulary.mostLanes));
  return picker;
}

export function budgetSwitch() {
  function send() {
    if (!box.checkValidity()) box.value = state.conversation.budget ?? 100; // what is shown is what is in force
    request("set_budget", { tokens: toggle.checked ? numberIn(box) : null });
  }
  const toggle = el("input", { type: "checkbox", onchange: send });
  const box = el("input", { type: "number", min: 0, max: 1000000, value: 100, required: true, "aria-label": t("Tokens for each lane"), onchange: send });
  let budget;
  on("data", () => {
    if (budget === state.conversation.budget) return;
    budget = state.conversation.budget;
    toggle.checked = budget !== null;
    box.hidden = !toggle.checked;
    showValue(box, budget ?? box.value);
  });
  const title = t("One max_tokens for every lane. The buffer has no limit, and stays as the yardstick.");
  return el("div.budget", { title }, labelled(t("Same budget"), toggle), box);
}

export function contextLimit() {
  const onchange = () => box.reportValidity() && request("set_context_limit", { tokens: numberIn(box) });
  const box = el("input", { type: "number", min: 1, placeholder: t("none"), onchange });
  on("data", () => showValue(box, state.conversation.context_limit));
  return el("label.check", {}, t("Context limit"), box);
}
