// Hovering a turn or a fact lights it up in every lane.

import { columnAt } from "./dom.js";
import { emit, state } from "./state.js";

let lit = "";

function light(event) {
  const target = event.target.closest?.("[data-turn], [data-fact], .lane .strip");
  const { fact, said } = target?.dataset ?? {};
  const pointed = target?.matches(".lane .strip") && event.clientX && columnAt(target, event, state.turns.length) + 1;
  const turn = Number(target?.dataset.turn ?? said ?? pointed) || 0;
  if (lit === `${fact} ${turn}`) return;
  lit = `${fact} ${turn}`;
  for (const node of document.querySelectorAll("#playground .lit")) node.classList.remove("lit");
  for (const node of document.querySelectorAll(`[data-fact="${fact}"], .lane [data-turn="${turn}"]`)) node.classList.add("lit");
  // A long strip has no cell for each turn, so a pointer marks the place.
  for (const pointer of document.querySelectorAll(".strip:not(.apart) .pointer")) {
    pointer.style.cssText = turn ? `display:block;left:${(100 * (turn - 0.5)) / state.turns.length}%` : "";
  }
}

export function linkViews(root) {
  root.addEventListener("mousemove", light);
  root.addEventListener("focusin", light);
  let width = root.clientWidth;
  new ResizeObserver(() => {
    if (width !== root.clientWidth && state.conversation) requestAnimationFrame(() => emit("resize"));
    width = root.clientWidth;
  }).observe(root);
}
