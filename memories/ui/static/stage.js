// The stage: the conversation once, and each lane lined up with it row by row. It shows one moment,
// which is what was sent for the current turn's message. `editing` has what only the live page can do.

import { conversationColumn } from "./conversation.js";
import { el, put } from "./dom.js";
import { laneColumn } from "./lane.js";
import { foldRows, placeRows } from "./rows.js";
import { sentAt } from "./sent.js";
import { closestTo, needsAt, on, state, stepAt } from "./state.js";
import { summaryBlock } from "./summary.js";
import { t } from "./words.js";

// In lines of text, so that they follow the size of the type.
const ROW = { lowest: 1.75, folded: 2.1, highest: 3.3 };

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

function layOut(body, laneWidth) {
  const { turn } = state;
  const [room, em] = [body.clientHeight, Number.parseFloat(getComputedStyle(body).fontSize)];
  const sent = state.lineup.map(({ id }) => sentAt(state.lanes[id], turn));
  const known = sent.filter(Boolean);
  const needs = state.lineup.flatMap(({ id }) => needsAt(state.lanes[id], turn)).sort((a, b) => a.met - b.met);
  const needed = [...new Set(needs.map((need) => need.source))];
  const reply = stepAt(turn)?.reply;
  const candidates = reply?.outcome === "unsure" ? closestTo(reply).map((each) => each.turn) : [];
  const labels = Map.groupBy(state.labels, ([number]) => number);
  const best = known.flatMap(({ found }) => [...found.values()].flat()).sort((a, b) => b.score - a.score);
  const alone = { needed: [...needed, ...candidates], retrieved: [...new Set(best.map((piece) => piece.first))], labelled: [...labels.keys()] };

  // Row 0 is for what comes from no turn: reference notes, or a summary of turns that are all sent too.
  const hasRow0 = Boolean(state.conversation.notes) || known.some(({ summaries, states }) => summaries.length && !states.includes(3));
  // Sizes go by the whole conversation, so that rows keep their height while it plays.
  const total = Math.max(state.turns.length - 1, 1) + Number(hasRow0);
  const forSummaries = state.lineup.some(({ id }) => state.lanes[id].summarizes) && laneWidth > 5 * em ? 0.25 * room : 0;
  const capacity = total * ROW.lowest * em <= room ? total : Math.max(Math.floor((room - forSummaries) / (ROW.folded * em)), 3);
  const states = known.map((each) => each.states);
  const rows = [...(hasRow0 ? [{ first: 0, last: 0 }] : []), ...foldRows(Math.max(turn - 1, 0), capacity - Number(hasRow0), states, alone)];
  const usual = Math.min(ROW.highest * em, (total > capacity ? room - forSummaries : room) / Math.min(total, capacity));
  const blocks = state.lineup.map(({ id }, index) => sent[index] && summaryBlock(state.lanes[id], sent[index], rows, laneWidth / em, em));
  const placed = placeRows(rows, usual, room, laneWidth > 5 * em ? blocks.filter(Boolean) : []);
  const within = (row, numbers) => numbers.some((number) => row.first <= number && number <= row.last);
  for (const row of placed) {
    row.light = within(row, needed) ? "needed" : within(row, candidates) ? "candidate" : "";
    row.labels = row.first === row.last ? (labels.get(row.first) ?? []).map(([, text]) => text) : [];
  }
  // All bars share one scale.
  const sizes = placed
    .filter((row) => row.first === row.last)
    .flatMap(({ first }) => state.lineup.map(({ id }) => state.lanes[id].steps[first - 1]?.tokens ?? 0));
  return { rows: placed, sent, blocks, em, longest: Math.max(30, ...sizes) };
}
