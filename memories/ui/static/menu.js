// A button that opens a list of choices. Unlike a <select>, it can be browsed by keyboard without choosing.

import { button, el, put } from "./dom.js";

// `items` is called at each opening, and gives [label, run, attributes] for a choice, or text for a heading.
export function menu(label, items, attributes = {}) {
  const list = el("div.menu", { popover: true, role: "menu" });
  const opener = button(label, null, { "aria-haspopup": "menu", ...attributes });
  opener.popoverTargetElement = list;

  function entry(item) {
    if (typeof item === "string") return el("p.note", { role: "presentation" }, item);
    const [text, run, more] = item;
    const choose = () => {
      list.hidePopover();
      run();
    };
    return button(text, choose, { role: "menuitem", tabindex: -1, ...more });
  }

  list.addEventListener("beforetoggle", ({ newState }) => {
    if (newState !== "open") return;
    put(list, items().filter(Boolean).map(entry));
    const { left, right, top, bottom } = opener.getBoundingClientRect();
    const across = left < innerWidth / 2 ? `left:${left}px;max-width:${innerWidth - left - 8}px` : `right:${innerWidth - right}px;max-width:${right - 8}px`;
    const down =
      top < innerHeight / 2 ? `top:${bottom + 4}px;max-height:${innerHeight - bottom - 12}px` : `bottom:${innerHeight - top + 4}px;max-height:${top - 12}px`;
    list.style.cssText = `${across};${down}`;
  });
  list.addEventListener("toggle", ({ newState }) => newState === "open" && list.querySelector("button")?.focus());

  function onkeydown(event) {
    const open = list.matches(":popover-open");
    const choices = [...list.querySelectorAll("button")];
    const at = choices.indexOf(document.activeElement);
    const next = { ArrowDown: at + 1, ArrowUp: Math.max(at, 0) - 1, Home: 0, End: -1, ArrowLeft: at, ArrowRight: at }[event.key];
    if (open && event.key === "Tab") list.hidePopover();
    if (next === undefined || (!open && event.key !== "ArrowDown")) return;
    event.preventDefault();
    if (open) choices.at(next % choices.length).focus();
    else list.showPopover();
  }
  return el("span.menu-holder", { onkeydown }, opener, list);
}
