// The controls on a lane, and those that apply to all lanes.

import { act, request } from "./connection.js";
import { openDialog, showText } from "./dialog.js";
import { button, el, labelled, numberIn, put, showValue } from "./dom.js";
import { t } from "./labels.js";
import { numberBox, settingsForm } from "./setting_fields.js";
import { on, state } from "./state.js";

const retune = (index, name, settings, run = request) => run("retune", { index, name, settings });

// The setting that matters most sits on the lane itself.
export function stepper(index) {
  const place = () => state.lineup[index];
  const node = el("span.quick");
  let name, field, box;

  const send = () => box.reportValidity() && retune(index, name, { ...place().settings, [field.key]: numberIn(box) });

  function step(sign) {
    const value = numberIn(box) ?? 100;
    const by = field.key === "max_tokens" ? Math.max(20, 10 ** Math.floor(Math.log10(value + sign)) / 5 || 0) : 1;
    box.value = Math.min(Math.max(value + sign * by, field.min ?? 0), field.max ?? Infinity);
    send();
  }

  function draw() {
    if (name !== place().name) {
      name = place().name;
      // An optional limit is in the lane's settings.
      field = state.vocabulary.strategies[name].fields.find((each) => ["number", "decimal"].includes(each.control) && each.default !== null);
      const onblur = () => box.checkValidity() || draw();
      box = field && numberBox(field, null, { onchange: send, onblur, title: field.label, "aria-label": `${field.key}: ${field.label}` });
      const stepButton = (sign, text, label) => button(text, () => step(sign), { class: "step", "aria-label": `${label}: ${field.label}` });
      put(node, field && [stepButton(-1, "−", t("Less")), box, unitOf(field), stepButton(1, "+", t("More"))]);
    }
    if (!box) return;
    const fixed = field.key === "max_tokens" && state.conversation.budget !== null;
    for (const control of node.children) control.disabled = fixed;
    showValue(box, fixed ? state.conversation.budget : place().settings[field.key]);
  }
  return { node, draw };
}

function unitOf({ key }) {
  const unit = { k: t("turns"), keep: t("results"), max_tokens: t("tokens"), days: t("days") }[key];
  return unit && el("span.unit", {}, unit);
}

export function laneMenu(index) {
  const count = state.lineup.length;
  return [
    [t("Settings"), () => showSettings(index)],
    [t("Change the memory"), () => showMemories(t("Change the memory"), (name) => retune(index, name, {}, act))],
    [t("Remove"), () => request("remove_lane", { index, of: count })],
  ];
}

function showMemories(title, choose) {
  const groups = Map.groupBy(Object.entries(state.vocabulary.strategies), ([, guide]) => guide.group);
  const choice = ([name, guide]) =>
    button([el("b", {}, guide.title), " ", el("code", {}, name), el("span.note", {}, guide.how)], () => attempt(() => choose(name)), { "data-name": name });
  const lists = [...groups].map(([group, members]) => el("section", {}, el("h3", {}, group), members.map(choice)));
  const { attempt } = openDialog(title, el("div.memories", {}, lists), { wide: true });
}

function showSettings(index) {
  const { name, settings, title } = state.lineup[index];
  const form = settingsForm(name, settings, state.conversation.budget);
  const obeys = t("The built-in summarizer only favours sentences with the words of its instructions. To have them obeyed, connect a model.");
  const standIn = "prompt" in settings && !state.conversation.model && el("p.note", {}, obeys);
  const copy = async () => showText(t("{spec} in your own code", { spec: name }), await act("as_python", { name, settings: form.read() }));
  openDialog(title, [el("p.note", {}, state.vocabulary.strategies[name].how), form.node, standIn], {
    submit: () => retune(index, name, form.read(), act),
    confirm: t("Apply"),
    extra: { label: t("Copy as Python"), run: copy },
  });
}

export function laneAdder() {
  const open = () => showMemories(t("Add a memory"), (memory) => act("add_lane", { memory }));
  const adder = button(`+ ${t("Add a memory")}`, open, { id: "add-lane", class: "pill" });
  on("data", () => {
    adder.disabled = state.lineup.length >= state.vocabulary.mostLanes;
  });
  return adder;
}

export function showBudget() {
  const box = el("input", { type: "number", min: 0, max: 1000000, value: state.conversation.budget, placeholder: t("none") });
  const about = t("One max_tokens for every lane. The buffer has no limit, and stays as the yardstick.");
  const body = [el("p.note", {}, about), labelled(t("Tokens for each lane (leave it empty for no budget)"), box)];
  openDialog(t("Same budget for every lane"), body, { submit: () => act("set_budget", { tokens: numberIn(box) }), confirm: t("Apply") });
}

export function contextLimit() {
  const onchange = () => box.reportValidity() && request("set_context_limit", { tokens: numberIn(box) });
  const box = el("input", { type: "number", min: 1, placeholder: t("none"), onchange });
  on("data", () => showValue(box, state.conversation.context_limit));
  return el("label.check", {}, t("Context limit"), box);
}
