// Recall against the bill, for every strategy at a range of sizes.

import { button, el, pageWidth, put, section } from "./dom.js";
import { t } from "./labels.js";
import { asked, pointTable, recallPlot } from "./recall_plot.js";
import { recommendation } from "./recommendation.js";
import { state, whenShown } from "./state.js";

const FEW = 8;

export function sweep(editing) {
  const result = el("div.rows");
  const start = editing && button("", () => (running() ? editing.stop() : editing.start()), { class: "primary" });
  const running = () => state.sweep && !state.sweep.done;
  const about = el("p.note", {}, t("Runs every strategy at a range of sizes on this conversation, with the built-in models, so it costs nothing."));
  const node = section("sweep", t("Which memory should I use?"), el("div.line", {}, about, start), result);
  let drawn;

  function draw() {
    if (start) put(start, running() ? t("Stop") : t("Find out"));
    drawn = [state.sweep, pageWidth()];
    if (!state.sweep) return put(result);
    // Only a report on many conversations has `chats`.
    const { points, settings, chats, on_stage: number } = state.sweep;
    if (chats) put(about, t("Totals over {count} conversation(s). The lanes above show number {number}.", { count: chats, number }));
    const progress = running() && el("p.verdict", { role: "status" }, t("Tried {done} of {count} settings…", { done: points.length, count: settings }));
    const caution = !chats && t("That is for this conversation alone. Another may need more, so leave a margin.");
    return put(result, progress || recommendation(state.sweep, caution), frontierView(state.sweep, editing?.open));
  }

  whenShown(node, () => (drawn?.[0] !== state.sweep || drawn?.[1] !== pageWidth()) && draw());
  return node;
}

export function frontierView(result, open) {
  const { points, frontier, pricing = state.conversation.pricing } = result;
  if (points.length === 0 || asked(points[0]) === 0) return null;
  // A report on a few lanes lists them all. A sweep lists its frontier, and the buffer as the yardstick.
  const few = result.chats && result.dropped.length === 0 && points.length <= FEW;
  const front = [...new Set([...frontier, "buffer"])].flatMap((memory) => points.filter((point) => point.memory === memory));
  const name = ({ memory }) => (open ? button(memory, () => open(memory), { class: "link" }) : memory);
  return el(
    "div.pair.recall",
    {},
    recallPlot(result, { open }),
    pointTable(few ? t("Memory") : t("The frontier, and the buffer"), few ? points : front, pricing, name),
  );
}
