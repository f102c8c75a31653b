// The sections under the stage. Their names are on the first screen, and one is shown at a time.

import { button, el } from "./dom.js";
import { chip, t } from "./labels.js";
import { emit } from "./state.js";

// Each section is [id, title, ...content].
export function tabs(sections) {
  const panels = sections.map(([id, , ...content]) => el("div", { id: `${id}-panel`, role: "tabpanel", "aria-labelledby": `${id}-tab` }, content));
  const buttons = sections.map(([id, title], index) => button(title, () => open(index), { id: `${id}-tab`, role: "tab", "aria-controls": `${id}-panel` }));

  function select(chosen) {
    for (const [index, tab] of buttons.entries()) {
      tab.setAttribute("aria-selected", `${index === chosen}`);
      tab.tabIndex = index === chosen ? 0 : -1;
      panels[index].hidden = index !== chosen;
    }
    emit("panels");
  }

  function open(index) {
    select(index);
    list.scrollIntoView();
  }

  function onkeydown(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const next = (buttons.indexOf(event.target) + by + buttons.length) % buttons.length;
    select(next);
    buttons[next].focus();
  }

  const list = el("div", { role: "tablist", "aria-label": t("More views"), onkeydown }, buttons);
  const marks = [
    chip("kept", t("sent in full")),
    chip("summarized", t("summary or digest")),
    chip("retrieved", t("found")),
    chip("lost", t("not sent")),
    chip("needed", t("needed now")),
  ];
  select(0);
  return { bar: el("div.tabs", {}, list, el("div.legend.note", {}, marks)), panels: el("div.panels", {}, panels), select };
}
