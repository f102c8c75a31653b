// The log of a memory that keeps facts: what each turn added, updated or retired.

import { openDialog } from "./dialog.js";
import { el } from "./dom.js";
import { t } from "./labels.js";
import { state } from "./state.js";

const SHOWN = 500;

export const actionName = (action) => ({ added: t("Added"), updated: t("Updated"), retired: t("Retired") })[action];

export const writtenBy = (step) => (step.logBy ? t("Written by {model}", { model: step.logBy }) : t("The user's own words, picked without a model"));

export function showLog({ id, title }) {
  const steps = [...state.lanes[id].steps.slice(0, state.turn).entries()].filter(([, step]) => step.log).slice(-SHOWN);
  const entries = steps.flatMap(([index, step]) =>
    step.log.map(([action, text, before]) => [
      el("dt", {}, t("Turn {turn}", { turn: index + 1 }), " ", el("time.note", {}, state.turns[index].at?.slice(0, 10))),
      el("dd", {}, el("b", {}, actionName(action)), " ", before && [el("del", {}, before), " → "], el(action === "retired" ? "del" : "span", {}, text)),
    ]),
  );
  const writers = [...new Set(steps.map(([, step]) => writtenBy(step)))].join(" · ");
  openDialog(t("{title}: the log up to turn {turn}", { title, turn: state.turn }), [
    el("p.note", {}, writers || t("Nothing is held.")),
    el("dl.log", {}, entries),
  ]);
}
