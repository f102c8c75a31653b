// The stage: the conversation once, and each lane lined up with it row by row. It shows one moment,
// which is what was sent for the current turn's message. `editing` has what only the live page can do.

import { conversationColumn } from "./conversation_column.js";
import { el, put } from "./dom.js";
import { t } from "./labels.js";
import { laneColumn } from "./lane_column.js";
import { layOut } from "./stage_layout.js";
import { on, state } from "./state.js";

export function stage(editing) {
  const conversation = conversationColumn(editing);
  const lanes = el("div.lanes", { id: "lanes" });
  const node = el("section.stage", { id: "stage", "aria-label": t("The conversation, and what each memory sends") }, conversation.node, lanes);
  let columns = [];

  function draw() {
    if (!state.conversation || !node.isConnected || !columns.length) return;
    for (const column of columns) column.drawEnds();
    conversation.drawEnds();
    const view = layOut(conversation.body, columns[0].body.clientWidth);
    conversation.drawRows(view);
    for (const column of columns) column.drawRows(view);
  }

  on("data", () => {
    // A column outlives a change of settings, so that its controls keep the focus.
    columns = state.lineup.map((_, index) => columns[index] ?? laneColumn(index, editing));
    if (lanes.children.length !== columns.length) put(lanes, ...columns.map((column) => column.node));
    node.parentElement.style.setProperty("--lanes", `${columns.length}`);
    node.classList.toggle("crowded", columns.length > 5);
    for (const column of columns) column.drawSettings();
  });
  on("turn", (dragging) => {
    node.classList.toggle("dragging", Boolean(dragging));
    draw();
  });
  let size = "";
  new ResizeObserver(() => {
    const now = `${node.clientWidth} ${conversation.body.clientHeight}`;
    if (now !== size) requestAnimationFrame(draw);
    size = now;
  }).observe(conversation.body);
  return node;
}
