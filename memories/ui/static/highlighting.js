// Hovering a turn or a fact lights it up in every view.

import { emit, state } from "./state.js";

let lit = "";

function light(event) {
  const { fact, said, turn = said } = event.target.closest?.("[data-turn], [data-fact]")?.dataset ?? {};
  if (lit === `${fact} ${turn}`) return;
  lit = `${fact} ${turn}`;
  for (const node of document.querySelectorAll("#playground .lit")) node.classList.remove("lit");
  for (const node of document.querySelectorAll(`[data-fact="${fact}"], .stage [data-turn="${turn || "none"}"]`)) node.classList.add("lit");
}

export function linkViews(root) {
  root.addEventListener("mousemove", light);
  root.addEventListener("focusin", light);
  let width = root.clientWidth;
  new ResizeObserver(() => {
    if (width !== root.clientWidth && state.conversation) requestAnimationFrame(() => emit("panels"));
    width = root.clientWidth;
  }).observe(root);
}
