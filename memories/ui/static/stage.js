// The stage: the conversation once, and each lane lined up with it row by row. It shows one moment,
// which is what was sent for the current turn's message. `editing` has what only the live page can do.

import { conversationColumn } from "./conversation_column.js";
import { el, put } from "./dom.js";
import { t } from "./labels.js";
import { laneColumn } from "./lane_column.js";
import { layOut } from "./stage_layout.js";
import { on, state } from "./state.js";
import { isPlaying } from "./timeline.js";

export function stage(editing) {
  const conversation = conversationColumn(editing);
  const lanes = el("div.lanes", { id: "lanes" });
  const node = el("section.stage", { id: "stage", "aria-label": t("The conversation, and what each memory sends") }, conversation.node, lanes);
  let columns = [];

  let size; // of the rows' area
  let steps = []; // what is left to draw of a drag
  let frame = 0;

  function draw() {
    if (!state.conversation || !node.isConnected || !columns.length) return;
    steps = [];
    for (const column of [conversation, ...columns]) column.drawEnds();
    const em = Number.parseFloat(getComputedStyle(node).fontSize);
    size = { room: conversation.body.clientHeight, laneWidth: columns[0].body.clientWidth, em };
    const view = layOut(size);
    for (const column of [conversation, ...columns]) column.drawRows(view);
  }

  // The whole stage takes more than one frame on a slow machine, so a drag draws it a few columns at a time.
  function drawInSteps() {
    if (steps.length || frame) return;
    const view = layOut(size);
    const groups = [[conversation], ...Map.groupBy(columns, (_, index) => Math.floor(index / 2)).values()];
    steps = groups.map((group) => () => {
      for (const column of group) {
        column.drawEnds();
        column.drawRows(view);
      }
    });
    nextStep();
  }

  function nextStep() {
    steps.shift()?.();
    frame = steps.length ? requestAnimationFrame(nextStep) : 0;
  }

  on("data", () => {
    // A column outlives a change of settings, so that its controls keep the focus.
    columns = state.lineup.map((_, index) => columns[index] ?? laneColumn(index, editing));
    if (lanes.children.length !== columns.length) put(lanes, ...columns.map((column) => column.node));
    node.parentElement.style.setProperty("--lanes", `${columns.length}`);
    node.parentElement.classList.toggle("crowded", columns.length > 5);
    for (const column of columns) column.drawSettings();
  });
  on("turn", (dragging) => {
    // During a drag the heads and cards keep their height, so the rows hold still.
    const frozen = Boolean(dragging && size) && size.laneWidth > 5 * size.em;
    if (frozen !== node.classList.contains("dragging")) node.style.gridTemplateRows = frozen ? getComputedStyle(node).gridTemplateRows : "";
    node.classList.toggle("dragging", frozen);
    node.classList.toggle("playing", isPlaying() && !frozen);
    if (frozen) drawInSteps();
    else draw();
  });
  const observer = new ResizeObserver(() => {
    const changed = size?.room !== conversation.body.clientHeight || size.laneWidth !== columns[0]?.body.clientWidth;
    if (changed) requestAnimationFrame(() => draw());
  });
  for (const part of [node, conversation.body]) observer.observe(part);
  return node;
}
