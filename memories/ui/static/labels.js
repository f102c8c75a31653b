// Texts in the visitor's language. The English in the code is the key, as in phrases.py.

import { el } from "./dom.js";
import { state } from "./state.js";

export function t(template, values = {}) {
  const text = state.vocabulary.translations[template] ?? template;
  return text.replace(/\{(\w+)\}(?:([^{}]*?)\(s\))?/g, (_, name, noun) => {
    const value = typeof values[name] === "number" ? number(values[name]) : values[name];
    return noun === undefined ? value : `${value}${noun}${values[name] === 1 ? "" : "s"}`;
  });
}

const grouped = new Intl.NumberFormat("en");
export const number = (value) => grouped.format(value);
export const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
export const brief = (value) => (value < 1e6 ? number(value) : compact.format(value));

// One mark for each state, the same everywhere, so that colour never stands alone.
export const MARKS = { kept: "●", retrieved: "◆", summarized: "≈", shortened: "≈", outdated: "!", lost: "×", unsaid: "·" };

export function stateName(name) {
  return {
    kept: t("kept"),
    retrieved: t("retrieved"),
    summarized: t("summarized"),
    shortened: t("shortened"),
    outdated: t("outdated"),
    lost: t("lost"),
    unsaid: t("not yet said"),
  }[name];
}

export const HELD = ["kept", "retrieved", "summarized"];
export const mark = (name) => el(`span.mark.${name}`, { "aria-hidden": "true" }, MARKS[name]);
export const chip = (name, label = stateName(name)) => el("span.chip", {}, mark(name), label);
export const laneBadge = (index) => el(`span.badge.lane-${index}`, {}, `${index + 1}`);
export const laneLabel = ({ title, spec }, index) => el("span.chip", { title: spec }, laneBadge(index), title);
export const shortName = (model) => model.split("/").at(-1); // without its publisher or folder
export const share = (part, whole) => (whole ? `${part}/${whole}` : "–");
