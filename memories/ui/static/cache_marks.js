// Prompt caching on the stage: how much of a lane's prompt is cached, and where its cache broke.

import { button, el, setText } from "./dom.js";
import { t } from "./labels.js";
import { state } from "./state.js";

// In a chat that is too short to cache, nothing is said of it.
function cachingMatters() {
  const { caching, minimum } = state.conversation.pricing;
  return caching && state.lineup.some(({ id }) => state.lanes[id].longestPrompt >= minimum);
}

export function cacheLine(open) {
  const [cached, fresh] = [el("span"), el("span")];
  const node = button([cached, " ", fresh], open, { class: "cache", hidden: true });

  function draw(call) {
    node.hidden = !cachingMatters();
    node.disabled = !call;
    if (node.hidden) return;
    const count = call?.cached ?? 0;
    setText(cached, call ? t("{count} cached", { count }) : "–");
    setText(fresh, call ? t("{count} fresh", { count: call.prompt - count }) : "");
    node.title = call ? state.texts[call.cache] : "";
    node.style.setProperty("--share", `${call ? (100 * count) / call.prompt : 0}%`);
  }
  return { node, draw };
}

export function cacheBreak() {
  const label = el("span");
  const node = el("div.cache-break", { hidden: true }, label);

  function draw(step, index, turn, rows) {
    const call = step?.calls[index];
    // Within the turn itself, it broke at the first tool call that is sent otherwise, or no longer.
    const dropped = call?.range && call.range[0] > (step.calls[index - 1].range?.[0] ?? 0);
    const number = call?.broke === turn && call.range ? turn + (dropped ? call.range[0] : call.tools[0][0]) : call?.broke;
    const row = rows.find(({ last }) => last >= number);
    node.hidden = !row;
    if (!row) return;
    node.style.top = `${row.top}px`;
    node.classList.toggle("first", row.top === 0);
    label.title = state.texts[call.cache];
    setText(label, t("cache broke"));
  }
  return { node, draw };
}
